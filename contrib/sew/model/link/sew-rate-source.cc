// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-rate-source.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/sew-attributes.h"
#include "ns3/sew-compat.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewRateSource");
NS_OBJECT_ENSURE_REGISTERED(RateSource);

TypeId
RateSource::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::sew::RateSource")
            .SetParent<Object>()
            .SetGroupName("Sew")
            .AddConstructor<RateSource>()
            .AddAttribute("Replay",
                          "What follows a trace's end: the same again, or the trace rotated, "
                          "reversed half the time, and with 10% noise.",
                          EnumValue(LOOP),
                          BeforeRun(EnumAccessor(&RateSource::m_replay)),
                          MakeEnumChecker(LOOP, "loop", PERTURB, "perturb"))
            .AddAttribute("RandomStart",
                          "Start the trace at a random row.",
                          BooleanValue(false),
                          BeforeRun(MakeBooleanAccessor(&RateSource::m_randomStart)),
                          MakeBooleanChecker())
            .AddAttribute("RowRate",
                          "Rows a second. At 0, rows follow their time stamps, or last a second "
                          "without them.",
                          DoubleValue(0),
                          BeforeRun(MakeDoubleAccessor(&RateSource::m_rowRate)),
                          MakeDoubleChecker<double>(0, 1e6))
            .AddAttribute("Origin",
                          "When the trace starts. Until then its first rate holds.",
                          TimeValue(Time()),
                          BeforeRun(MakeTimeAccessor(&RateSource::m_origin)),
                          MakeTimeChecker(Time()))
            .AddAttribute("Rate",
                          "A constant rate, which takes the place of any trace. Transfers under "
                          "way go on at it. A trace reads as its peak.",
                          TypeId::ATTR_GET | TypeId::ATTR_SET,
                          DataRateValue(),
                          AnyTime(MakeDataRateAccessor(&RateSource::SetRate, &RateSource::GetRate)),
                          MakeDataRateChecker());
    return tid;
}

void
RateSource::SetConstant(double bitsPerSecond)
{
    NS_LOG_INFO(this << " is constant at " << bitsPerSecond << " bit/s");
    Tell(false);
    m_peak = bitsPerSecond;
    m_trace = nullptr;
    m_past.end = 0;
    Tell(true);
}

void
RateSource::SetTrace(std::shared_ptr<const RateTrace> trace)
{
    NS_LOG_INFO(this << " replays " << trace->rates.size() << " rows");
    m_trace = std::move(trace);
    m_peak = m_trace->GetPeak();
}

void
RateSource::SetRate(DataRate rate)
{
    if (rate != GetRate()) // as when a ConfigStore writes back what it has read
    {
        SetConstant(static_cast<double>(rate.GetBitRate()));
    }
}

DataRate
RateSource::GetRate() const
{
    return {static_cast<uint64_t>(m_peak)};
}

void
RateSource::Watch(const void* reader, Watcher watcher)
{
    m_watchers.emplace_back(reader, std::move(watcher));
}

void
RateSource::Forget(const void* reader)
{
    m_watchers.remove_if([reader](const auto& entry) { return entry.first == reader; });
}

void
RateSource::Tell(bool changed) const
{
    for (const auto& [reader, watcher] : m_watchers)
    {
        watcher(changed);
    }
}

bool
RateSource::HasHadRate(const Time& now)
{
    Cursor cursor;
    const size_t rows = m_trace ? m_trace->rates.size() : 1;
    while (cursor.rate == 0 && cursor.end < now.GetTimeStep() && cursor.count < rows)
    {
        Advance(cursor);
    }
    return cursor.rate > 0;
}

void
RateSource::Advance(Cursor& cursor)
{
    if (!m_trace)
    {
        cursor.rate = m_peak;
        cursor.end = NEVER;
        return;
    }
    const size_t last = m_trace->rates.size() - 1;
    if (cursor.left == 0)
    {
        StartPass(cursor);
    }
    else if (cursor.reversed)
    {
        cursor.row = cursor.row == 0 ? last : cursor.row - 1;
    }
    else
    {
        cursor.row = cursor.row == last ? 0 : cursor.row + 1;
    }
    --cursor.left;
    ++cursor.count;
    cursor.rate = m_trace->rates[cursor.row];
    if (m_replay == PERTURB && cursor.pass > 0)
    {
        cursor.rate *= 0.9 + 0.2 * m_rowRandom.Uniform(cursor.count);
    }
    if (m_rowRate > 0)
    {
        // From the count, as the glasses time their frames, so that rounding never parts the two.
        cursor.end = m_origin.GetTimeStep() +
                     RoundSteps(static_cast<double>(cursor.count) * StepsPerSecond() / m_rowRate);
    }
    else
    {
        const double seconds = m_trace->seconds.empty() ? 1 : m_trace->seconds[cursor.row];
        cursor.end += RoundSteps(seconds * StepsPerSecond());
    }
}

void
RateSource::StartPass(Cursor& cursor)
{
    cursor.left = m_trace->rates.size();
    if (cursor.count == 0)
    {
        cursor.end = m_origin.GetTimeStep();
    }
    else
    {
        ++cursor.pass;
    }
    if (m_replay == PERTURB && cursor.pass > 0)
    {
        cursor.row = m_passRandom.Below(cursor.left, 2 * cursor.pass);
        cursor.reversed = m_passRandom.Uniform(2 * cursor.pass + 1) < 0.5;
    }
    else
    {
        cursor.row = m_randomStart ? m_passRandom.Below(cursor.left, 0) : 0;
    }
}

int64_t
RateSource::AssignStreams(int64_t stream)
{
    return m_passRandom.AssignStreams(stream) + m_rowRandom.AssignStreams(stream + 1);
}

bool
RateSource::WasRandom() const
{
    return m_passRandom.WasUsed() || (m_trace && m_trace->format == "synthetic");
}

} // namespace ns3::sew
