// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-rate-source.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/sew-compat.h"

namespace ns3::sew
{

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
                          EnumAccessor(&RateSource::m_replay),
                          MakeEnumChecker(LOOP, "loop", PERTURB, "perturb"))
            .AddAttribute("RandomStart",
                          "Start the trace at a random row.",
                          BooleanValue(false),
                          MakeBooleanAccessor(&RateSource::m_randomStart),
                          MakeBooleanChecker())
            .AddAttribute("RowRate",
                          "Rows a second. At 0, rows follow their time stamps, or last a second "
                          "without them.",
                          DoubleValue(0),
                          MakeDoubleAccessor(&RateSource::m_rowRate),
                          MakeDoubleChecker<double>(0, 1e6))
            .AddAttribute("Origin",
                          "When the trace starts. Until then its first rate holds.",
                          TimeValue(Time()),
                          MakeTimeAccessor(&RateSource::m_origin),
                          MakeTimeChecker(Time()));
    return tid;
}

void
RateSource::SetConstant(double bitsPerSecond)
{
    m_constant = bitsPerSecond;
    m_trace = nullptr;
}

void
RateSource::SetTrace(std::shared_ptr<const RateTrace> trace)
{
    m_trace = std::move(trace);
}

double
RateSource::GetPeak() const
{
    return m_trace ? m_trace->GetPeak() : m_constant;
}

void
RateSource::Advance(Cursor& cursor)
{
    if (!m_trace)
    {
        cursor.rate = m_constant;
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
