// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-fluid-channel.h"

#include "ns3/log.h"
#include "ns3/simulator.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewFluidChannel");

FluidChannel::FluidChannel(Ptr<RateSource> source, Ptr<FluidChannel> up)
    : m_source(source),
      m_up(up),
      m_alarm([this](const Time& now) { Wake(now); })
{
    m_source->Watch(this, [this](bool changed) {
        const Time now = Simulator::Now();
        Serve(now.GetTimeStep());
        if (changed)
        {
            NS_LOG_INFO(this << " has a new rate for its " << m_byFinish.size() << " flows");
            m_cursor = {};
            m_source->Advance(m_cursor);
            Plan(now);
        }
    });
}

FluidChannel::~FluidChannel()
{
    m_source->Forget(this);
}

double
FluidChannel::GetLeft(const Flow& flow, const Time& now)
{
    Serve(now.GetTimeStep());
    return flow.m_finish > m_service ? (flow.m_finish - m_service) / flow.m_bits : 0;
}

void
FluidChannel::Add(Flow& flow, uint32_t bytes, const Time& now, const Time& expiry)
{
    Serve(now.GetTimeStep());
    flow.m_bits = GetBits(bytes, now.GetTimeStep());
    flow.m_finish = m_service + flow.m_bits;
    flow.m_expiry = expiry.GetTimeStep();
    m_byFinish.insert(m_byFinish.end(), flow);
    m_byExpiry.insert(m_byExpiry.end(), flow);
    Plan(now);
}

double
FluidChannel::Remove(Flow& flow, const Time& now)
{
    const double left = GetLeft(flow, now);
    m_byFinish.erase(m_byFinish.iterator_to(flow));
    m_byExpiry.erase(m_byExpiry.iterator_to(flow));

    Plan(now);
    return left;
}

void
FluidChannel::Clear()
{
    m_byFinish.clear();
    m_byExpiry.clear();
    m_alarm.Cancel();
}

double
FluidChannel::GetBits(uint32_t bytes, int64_t now)
{
    const RateTrace* recording = m_source->GetRecording();
    if (recording == nullptr)
    {
        return 8.0 * bytes;
    }
    if (!m_up)
    {
        return recording->GetBits(m_cursor.row, bytes);
    }
    m_up->Serve(now);
    const double bitsUp =
        m_up->m_byFinish.empty() ? 0 : m_up->m_byFinish.rbegin()->m_finish - m_up->m_service;
    return recording->GetBackBits(m_cursor.row, bytes, std::max(0.0, bitsUp));
}

void
FluidChannel::Serve(int64_t now)
{
    if (m_byFinish.empty())
    {
        m_service = 0;
        m_servedUntil = now;
    }
    m_source->Seek(m_cursor, m_servedUntil);
    while (m_servedUntil < now)
    {
        const int64_t until = std::min(now, m_cursor.end);
        m_service += m_cursor.rate * static_cast<double>(until - m_servedUntil) /
                     (StepsPerSecond() * static_cast<double>(m_byFinish.size()));
        m_servedUntil = until;
        m_source->Seek(m_cursor, until);
    }
}

void
FluidChannel::Plan(const Time& now)
{
    if (m_byFinish.empty())
    {
        m_alarm.Cancel();
        return;
    }
    // Looking only so far ahead bounds the work that the next arrival throws away.
    constexpr int LOOK_AHEAD_ROWS = 32;
    const int64_t expiry = m_byExpiry.begin()->m_expiry;
    double bits =
        (m_byFinish.begin()->m_finish - m_service) * static_cast<double>(m_byFinish.size());
    RateSource::Cursor ahead = m_cursor;
    int64_t when = now.GetTimeStep();
    m_finishing = bits <= 0;
    for (int row = 0; !m_finishing && when < expiry && row < LOOK_AHEAD_ROWS; ++row)
    {
        m_source->Seek(ahead, when);
        const int64_t span = std::min(ahead.end, expiry) - when;
        const double steps = bits * StepsPerSecond() / ahead.rate;
        m_finishing = steps < std::min(static_cast<double>(span) + 0.5, 1e18);
        when += m_finishing ? std::min(span, RoundSteps(steps)) : span;
        bits -= ahead.rate * static_cast<double>(span) / StepsPerSecond();
    }
    m_alarm.Set(now, Time(when));
}

void
FluidChannel::Wake(const Time& now)
{
    Serve(now.GetTimeStep());
    Flow& flow = m_finishing ? *m_byFinish.begin() : *m_byExpiry.begin();
    if (m_finishing)
    {
        m_service = std::max(m_service, flow.m_finish); // the time was rounded to a step
    }
    else if (flow.m_expiry > now.GetTimeStep())
    {
        Plan(now);
        return;
    }
    flow.ended(now, Remove(flow, now));
}

} // namespace ns3::sew
