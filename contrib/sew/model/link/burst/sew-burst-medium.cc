// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-burst-medium.h"

#include "ns3/log.h"
#include "ns3/sew-error.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewBurstMedium");
NS_OBJECT_ENSURE_REGISTERED(BurstMedium);

TypeId
BurstMedium::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::BurstMedium").SetParent<Object>().SetGroupName("Sew");
    return tid;
}

BurstMedium::BurstMedium()
    : m_alarm([this](const Time& now) { Wake(now); })
{
    if (StepsPerSecond() < 1e9)
    {
        Fail("burst-level radios need a time resolution of nanoseconds or finer");
    }
}

void
BurstMedium::AssignStreams(int64_t stream)
{
    m_stream = stream;
    m_random.AssignStreams(stream + 1);
}

Ptr<MobilityModel>
BurstMedium::RequireMobility(const Ptr<Node>& node)
{
    auto mobility = node->GetObject<MobilityModel>();
    if (!mobility)
    {
        Fail("node ", node->GetId(), " needs a MobilityModel before it gets a burst-level radio");
    }
    return mobility;
}

void
BurstMedium::Write(BurstFlow& flow, uint32_t bytes, const Time& now)
{
    const int64_t time = ToNanoseconds(now);
    Advance(time);
    if (flow.ends.empty())
    {
        m_busy.push_back(&flow);
    }
    flow.written += bytes;
    flow.ends.Push(flow.written);
    DoWrite(flow, time);
    Plan(now);
}

void
BurstMedium::Reset(BurstFlow& flow, double pace, const Time& now)
{
    NS_LOG_INFO(this << " resets a connection with " << flow.ends.size() << " messages");
    const int64_t time = ToNanoseconds(now);
    Advance(time);
    m_arrivals.erase(std::remove_if(m_arrivals.begin(),
                                    m_arrivals.end(),
                                    [&flow](const Arrival& each) { return each.flow == &flow; }),
                     m_arrivals.end());
    if (flow.ends.empty())
    {
        m_busy.push_back(&flow);
    }
    flow.ends.clear();
    DoReset(flow, pace, time);
    flow.ends.Push(flow.written);
    Plan(now);
}

void
BurstMedium::CatchUp(const Time& now)
{
    Advance(ToNanoseconds(now));
    Plan(now);
}

void
BurstMedium::Deliver(BurstFlow& flow, uint64_t place, int64_t when)
{
    flow.delivered = place;
    while (!flow.ends.empty() && flow.ends.front() <= place)
    {
        m_arrivals.insert(std::find_if(m_arrivals.begin(),
                                       m_arrivals.end(),
                                       [when](const Arrival& each) { return each.when <= when; }),
                          {when, &flow});
        flow.ends.pop_front();
        if (flow.ends.empty())
        {
            m_busy.erase(std::find(m_busy.begin(), m_busy.end(), &flow));
        }
    }
}

void
BurstMedium::Plan(const Time& now)
{
    if (m_waking)
    {
        return;
    }
    int64_t next = m_arrivals.empty() ? NEVER : m_arrivals.back().when;
    if (!m_busy.empty())
    {
        const int64_t time = ToNanoseconds(now);
        next = std::min(next, std::max(time + 1, GetEarliestDelivery()));
    }
    next == NEVER ? m_alarm.Cancel() : m_alarm.Set(now, std::max(now, FromNanoseconds(next)));
}

void
BurstMedium::Wake(const Time& now)
{
    const int64_t time = ToNanoseconds(now);
    Advance(time);
    m_waking = true; // receivers may write
    while (!m_arrivals.empty() && m_arrivals.back().when <= time)
    {
        const BurstFlow& flow = *m_arrivals.back().flow;
        m_arrivals.pop_back();
        if (flow.arrived)
        {
            flow.arrived(now);
        }
    }
    m_waking = false;
    Plan(now);
}

} // namespace ns3::sew
