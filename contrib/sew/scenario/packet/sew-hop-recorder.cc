// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-hop-recorder.h"

#include "ns3/log.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/sew-alarm.h"
#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"
#include "ns3/sew-hop-set.h"
#include "ns3/sew-run-observer.h"
#include "ns3/sew-run-options.h"
#include "ns3/sew-socket-link.h"
#include "ns3/sew-trace-file.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <iomanip>
#include <utility>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewHopRecorder");

namespace
{
constexpr uint32_t SMALLEST = 1000;

std::vector<OptionSpec>
RecorderOptions(const std::string& hop)
{
    auto specs = HopOptions(hop);
    specs.insert(specs.end(),
                 {{"out", "the recording, a CSV file"},
                  {"duration", "how long to record (default: 60s)"},
                  {"size", "the largest tensor to send (default: 2.4MB)"},
                  {"settle", "time for radios to connect first (default: 1s)", "a radio"}});
    return specs;
}

/// Sends a ladder of sizes again and again, with a reply after each round, and writes the rows.
class Sounder
{
  public:
    Sounder(const Hop& hop, uint32_t largest, const Time& origin, AtomicFile& file)
        : m_hop(hop),
          m_file(file),
          m_digits(hop.up->GetDelay().IsZero() ? 4 : 6),
          m_next([this](const Time& now) { SendNext(now); }),
          m_meanwhile([this](const Time& now) { Reply(BUSY, now); }),
          m_watch([this](const Time& now) { Watch(now); })
    {
        for (uint32_t bytes = largest; bytes >= 8 * SMALLEST; bytes /= bytes > 100'000 ? 2 : 3)
        {
            m_sizes.push_back(bytes);
        }
        m_sizes.push_back(SMALLEST);
        std::reverse(m_sizes.begin(), m_sizes.end());
        m_file.Write("time_s,rate_mbps,ms_back,ms_back_busy");
        for (const uint32_t bytes : m_sizes)
        {
            m_file.Write(Concat(",ms_for_", bytes));
        }
        m_file.Write("\n");
        HearOnArrival(*hop.up, &Sounder::TensorEnded);
        HearOnArrival(*hop.down, &Sounder::ReplyEnded);
        m_next.Set(Time(), origin);
    }

    size_t GetRows() const
    {
        return std::max(0, m_rows);
    }

    /// Called after each row with the time that has been recorded.
    std::function<void(const Time&)> written;

  private:
    enum ReplyKind
    {
        IDLE,
        BUSY, ///< sent while the largest tensor is on its way
    };

    /// A recording's times run to the arrival, so that they hold the hop's delay.
    void HearOnArrival(Link& link, void (Sounder::*handler)(const Transfer&))
    {
        link.SetSender(nullptr, [this, handler, delay = link.GetDelay()](Transfer transfer) {
            transfer.end += delay;
            Simulator::Schedule(delay, handler, this, transfer);
        });
    }

    void Reply(ReplyKind kind, const Time& now) const
    {
        m_hop.down->Send({Message::RESULT, SMALLEST, kind, now + Seconds(1)});
    }

    /// Between transfers, so that each finds the hop idle, as a frame would.
    static Time Gap()
    {
        return MilliSeconds(6);
    }

    /// Looks every millisecond for a stall: a long time in which nothing arrives.
    void Watch(const Time& now)
    {
        if (const uint32_t arrived = DynamicCast<SocketLink>(m_hop.up)->GetArrivedBytes();
            std::exchange(m_arrived, arrived) != arrived)
        {
            NoteProgress(now);
        }
        m_watch.Set(now, now + MilliSeconds(1));
    }

    /// A stall holds up messages of every size. So it becomes a row of rate zero, and is no part of
    /// the time of the one size that met it.
    void NoteProgress(const Time& now)
    {
        if (m_rows >= 0 && now - m_progressed > MilliSeconds(100) + 4 * m_quickest)
        {
            m_stalls.emplace_back(m_progressed, now - m_quickest);
            m_stalled += now - m_quickest - m_progressed;
        }
        m_progressed = now;
    }

    /// The transfer's time without its stalls, in ms.
    double TimeOf(const Transfer& transfer)
    {
        m_watch.Cancel();
        NoteProgress(transfer.end);
        const Time time =
            std::max(Time(1), transfer.end - transfer.start - std::exchange(m_stalled, Time()));
        m_quickest =
            transfer.whole && (m_quickest.IsZero() || time < m_quickest) ? time : m_quickest;
        return 1e3 * ToSeconds(time);
    }

    void WriteRow(const Time& time, double mbps, double back)
    {
        std::string row = Concat(ToText(ToSeconds(time - m_origin)),
                                 std::setprecision(m_digits),
                                 ',',
                                 mbps,
                                 ',',
                                 back,
                                 ',',
                                 m_stalls.empty() ? m_busyMs : back);
        for (const double ms : m_ms)
        {
            row += Concat(',', std::setprecision(m_digits), ms);
        }
        m_file.Write(row + '\n');
        NS_LOG_LOGIC(row);
        ++m_rows;
    }

    void SendNext(const Time& now)
    {
        m_progressed = now;
        m_arrived = 0;
        m_watch.Set(now, now + MilliSeconds(1));
        m_start = m_ms.empty() ? now : m_start;
        if (m_ms.size() < m_sizes.size())
        {
            m_hop.up->Send({Message::TENSOR, m_sizes[m_ms.size()], 0, now + Seconds(1)});
        }
        else
        {
            Reply(IDLE, now);
        }
        if (m_ms.size() + 1 == m_sizes.size())
        {
            m_meanwhile.Set(
                now,
                now + FromSeconds(
                          std::max(0.0, m_ms.back() / 1e3 - ToSeconds(m_hop.up->GetDelay())) / 10));
        }
    }

    void TensorEnded(const Transfer& transfer)
    {
        const double ms = TimeOf(transfer);
        m_mbps = 8e-3 * transfer.bytesSent / ms;
        if (transfer.whole)
        {
            m_ms.push_back(ms);
        }
        while (!transfer.whole && m_ms.size() < m_sizes.size()) // larger ones would go at that rate
        {
            m_ms.push_back(m_mbps > 0 ? 8e-3 * m_sizes[m_ms.size()] / m_mbps : 0);
        }
        m_next.Set(transfer.end, transfer.end + Gap());
    }

    void ReplyEnded(const Transfer& reply)
    {
        if (reply.message.id == BUSY)
        {
            m_busyMs = 1e3 * ToSeconds(reply.end - reply.start);
            return;
        }
        const double back = TimeOf(reply);
        m_origin = m_rows == 0 ? m_start : m_origin;
        if (m_rows < 0)
        {
            m_rows = 0;
        }
        else
        {
            Time from = m_start;
            for (const auto& [begin, end] : m_stalls)
            {
                if (begin > from)
                {
                    WriteRow(from, m_mbps, back);
                }
                WriteRow(begin, 0, back);
                from = end;
            }
            WriteRow(from, m_mbps, back);
        }
        m_stalls.clear();
        m_ms.clear();
        m_busyMs = 0;
        const Time next =
            m_start + MilliSeconds(50) * ((reply.end + Gap() - m_start).GetMilliSeconds() / 50 + 1);
        m_next.Set(reply.end, next);
        if (m_rows > 0)
        {
            written(next - m_origin);
        }
    }

    Hop m_hop;
    AtomicFile& m_file;
    int m_digits; ///< of a time; more beside a delay, which the replay takes off
    std::vector<uint32_t> m_sizes;
    std::vector<double> m_ms; ///< what the sizes took in this round
    double m_mbps = 0;        ///< of the largest
    double m_busyMs = 0;
    Time m_origin;
    Time m_start;
    int m_rows = -1; ///< the first round is left out, since the radios find their rates in it
    Alarm m_next;
    Alarm m_meanwhile;
    Alarm m_watch;
    uint32_t m_arrived = 0;
    Time m_progressed;
    Time m_quickest; ///< of all transfers: the hop's own delay
    Time m_stalled;  ///< in the transfer under way
    std::vector<std::pair<Time, Time>> m_stalls;
};

struct SimulatorOwner
{
    ~SimulatorOwner()
    {
        Simulator::Destroy();
    }
};
} // namespace

HopRecorder::HopRecorder(const std::string& hop)
    : m_hop(hop),
      m_options(RecorderOptions(hop))
{
    if (hop != "wifi" && hop != "cell")
    {
        Fail("the hop to record is wifi or cell, not ", Quote(hop));
    }
    m_options.SetDefault(hop, hop == "wifi" ? "80211ax" : "nr");
    m_options.SetDefault(hop + "Link", "packet");
    Temporary::CatchSignals();
}

size_t
HopRecorder::Run(const std::function<void(double)>& progress)
{
    const SimulatorOwner owner;
    m_options.ReadEnvironment();
    const std::string path = m_options.GetText("out");
    const double seconds = *m_options.GetQuantity("duration", Dimension::TIME, "60s");
    const double size = *m_options.GetQuantity("size", Dimension::SIZE, "2.4MB");

    const auto kind = ChooseHopKind(m_options, m_hop);
    if (path.empty())
    {
        Fail("a recording needs --out=FILE");
    }
    if (std::error_code ignored;
        std::filesystem::equivalent(path, m_options.GetText(m_hop), ignored))
    {
        Fail("--out would replace the trace");
    }
    if (AreWithoutPackets({kind}))
    {
        Fail("--", m_hop, "Link: only a packet-level hop can be recorded");
    }
    if (size < 1e4 || size > 1e8 || seconds <= 0 || seconds > 1e6)
    {
        Fail("a recording takes a --size of 10kB to 100MB, and a --duration of up to 1000000s");
    }
    const auto request =
        HopRequest::ForOne(m_hop, m_options, GetSettlingTime(m_options, {kind}), 1'000'000);
    const HopSet set = BuildHops(m_options, request);
    m_options.RefuseUnused();
    RefuseUnused(ListDefaultsOutside(m_options, {kind}));

    AtomicFile file(path);
    std::string heading = Concat(RECORDING_MARK,
                                 " ns-",
                                 GetNs3Version(),
                                 " RngSeed=",
                                 RngSeedManager::GetSeed(),
                                 " RngRun=",
                                 RngSeedManager::GetRun());
    for (const auto& [name, value] : m_options.GetInEffect())
    {
        heading += name == "out" ? "" : Concat(' ', name, '=', value);
    }
    std::replace_if(
        heading.begin(),
        heading.end(),
        [](unsigned char c) { return c < ' ' || c == ',' || c == ';' || c == '"'; },
        '|');
    file.Write(heading + '\n');
    Sounder sounder(set.hops[0], std::lround(size), request.origin, file);
    sounder.written = [&](const Time& recorded) {
        if (progress)
        {
            progress(recorded.GetSeconds() / seconds);
        }
        if (recorded >= FromSeconds(seconds))
        {
            Simulator::Stop();
        }
    };
    Simulator::Run();
    if (set.hops[0].up->GetTotals().bytes == 0)
    {
        Fail("the hop never came up, so there is nothing to record");
    }
    set.hops[0].up->Dispose();
    set.hops[0].down->Dispose();
    file.Commit();
    return sounder.GetRows();
}

} // namespace ns3::sew
