// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-hop-recorder.h"

#include "ns3/rng-seed-manager.h"
#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"
#include "ns3/sew-network.h"
#include "ns3/sew-run-options.h"
#include "ns3/sew-socket-link.h"
#include "ns3/sew-trace-file.h"
#include "ns3/simulator.h"

#include <iomanip>

namespace ns3::sew
{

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
                  {"size", "the tensor to send; replay is best up to this size (default: 2.4MB)"},
                  {"fps", "tensors a second, if the hop keeps up (default: 20)"},
                  {"settle", "time for radios to connect first (default: 1s)", "a radio"}});
    return specs;
}

/// Sends the tensors and writes a row for each.
class Sounder
{
  public:
    Sounder(const Hop& hop, uint32_t size, Time origin, Time interval, AtomicFile& file)
        : m_hop(hop),
          m_origin(origin),
          m_interval(interval),
          m_file(file),
          m_next([this](const Time& now) { SendTensor(now); }),
          m_reply([this](const Time& now) {
              m_hop.down->Send({Message::RESULT, SMALLEST, 0, now + Seconds(1)});
          })
    {
        for (uint32_t bytes = SMALLEST; bytes < 0.9 * size;
             bytes = bytes < 64'000 ? 4 * bytes : bytes / 1000 * 1400)
        {
            m_sizes.push_back(bytes);
        }
        m_sizes.push_back(size);
        m_file.Write("time_s,rate_mbps,ms_back");
        for (const uint32_t bytes : m_sizes)
        {
            m_file.Write(Concat(",ms_for_", bytes));
        }
        m_file.Write("\n");
        hop.up->TraceConnectWithoutContext("Progress", MakeCallback(&Sounder::NoteProgress, this));
        hop.up->SetSender(nullptr, [this](const Transfer& transfer) { TensorEnded(transfer); });
        hop.down->SetSender(nullptr, [this](const Transfer& transfer) { WriteRow(transfer); });
        // Two tensors go unrecorded, as TCP's slow start is no part of the hop.
        m_next.Set(Time(), origin);
    }

    size_t GetRows() const
    {
        return std::max(0, m_rows);
    }

    /// Called after each row with the time that has been recorded.
    std::function<void(const Time&)> written;

  private:
    void SendTensor(const Time& now)
    {
        m_start = now;
        m_origin = m_rows == 0 ? now : m_origin;
        m_ms.clear();
        m_hop.up->Send({Message::TENSOR, m_sizes.back(), 0, now + Seconds(2)});
    }

    void NoteProgress(uint32_t bytes)
    {
        while (m_ms.size() < m_sizes.size() && bytes >= m_sizes[m_ms.size()])
        {
            m_ms.push_back(1e3 * ToSeconds(Simulator::Now() - m_start));
        }
    }

    void TensorEnded(const Transfer& transfer)
    {
        m_mbps = 8e-6 * transfer.bytesSent / ToSeconds(transfer.end - m_start);
        while (m_ms.size() < m_sizes.size()) // it expired: the rest would go at the same rate
        {
            m_ms.push_back(m_mbps > 0 ? 8e-3 * m_sizes[m_ms.size()] / m_mbps : 0);
        }
        m_reply.Set(transfer.end, transfer.end + MilliSeconds(6)); // once the last ACK has gone
    }

    void WriteRow(const Transfer& reply)
    {
        if (m_rows++ >= 0)
        {
            std::string row = Concat(ToText(ToSeconds(m_start - m_origin)),
                                     ',',
                                     std::setprecision(5),
                                     m_mbps,
                                     ',',
                                     std::setprecision(4),
                                     1e3 * ToSeconds(reply.end - reply.start));
            for (const double ms : m_ms)
            {
                row += Concat(',', std::setprecision(4), ms);
            }
            m_file.Write(row + '\n');
        }
        const Time next =
            m_start +
            m_interval * ((reply.end - m_start).GetTimeStep() / m_interval.GetTimeStep() + 1);
        m_next.Set(reply.end, next);
        if (m_rows > 0)
        {
            written(next - m_origin);
        }
    }

    Hop m_hop;
    Time m_origin;
    Time m_interval;
    AtomicFile& m_file;
    std::vector<uint32_t> m_sizes;
    std::vector<double> m_ms; ///< when each of the sizes had arrived
    double m_mbps = 0;
    Time m_start;
    int m_rows = -2;
    Alarm m_next;
    Alarm m_reply;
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
}

size_t
HopRecorder::Run(const std::function<void(double)>& progress)
{
    const SimulatorOwner owner;
    const std::string path = m_options.GetText("out");
    const double seconds = *m_options.GetQuantity("duration", Dimension::TIME, "60s");
    const double size = *m_options.GetQuantity("size", Dimension::SIZE, "2.4MB");
    const double fps = *m_options.GetQuantity("fps", Dimension::NUMBER, "20");
    const auto kind = ChooseNetworkKind(m_options, m_hop);
    if (path.empty())
    {
        Fail("a recording needs --out=FILE");
    }
    if (kind == Network::FLUID)
    {
        Fail("--", m_hop, "Link: only a packet-level hop can be recorded");
    }
    if (size < 1e4 || size > 1e8 || fps < 0.01 || fps > 1000 || seconds <= 0 || seconds > 1e6)
    {
        Fail("a recording takes a --size of 10kB to 100MB, an --fps of 0.01 to 1000, and a "
             "--duration of up to 1000000s");
    }
    NetworkRequest request{m_hop, {}, false, fps, GetSettlingTime(m_options, {kind}), 1'000'000};
    request.nodes.glasses.Create(1);
    request.nodes.phones.Create(1);
    request.nodes.cloud = CreateObject<Node>();
    const Network network = BuildNetwork(m_options, request);
    m_options.RefuseUnused();
    RefuseDefaultsOutside(m_options, {kind});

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
    Sounder sounder(network.hops[0], std::lround(size), request.origin, FromSeconds(1 / fps), file);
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
    network.hops[0].up->Dispose();
    network.hops[0].down->Dispose();
    file.Commit();
    return sounder.GetRows();
}

} // namespace ns3::sew
