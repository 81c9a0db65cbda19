// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-fluid-link.h"

#include "ns3/log.h"
#include "ns3/sew-attributes.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewFluidLink");
NS_OBJECT_ENSURE_REGISTERED(FluidLink);

TypeId
FluidLink::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::FluidLink")
                            .SetParent<Link>()
                            .SetGroupName("Sew")
                            .AddConstructor<FluidLink>()
                            .AddAttribute("Delay",
                                          "From the end of a transfer to its arrival.",
                                          TimeValue(Time()),
                                          AnyTime(MakeTimeAccessor(&FluidLink::m_delay)),
                                          MakeTimeChecker(Time()));
    return tid;
}

FluidLink::FluidLink()
    : m_line([this](const Message& message, const Time& now) { Deliver(message, now); })
{
    m_flow.ended = [this](const Time& now, double left) { FlowEnded(now, left); };
}

void
FluidLink::SetChannel(Ptr<FluidChannel> channel)
{
    m_channel = channel;
    SetRateSource(channel->GetSource());
}

bool
FluidLink::IsFluid() const
{
    return true;
}

double
FluidLink::GetTrueRate(const Time& now)
{
    return m_channel->GetSource()->Before(now).rate;
}

void
FluidLink::DoDispose()
{
    if (m_channel)
    {
        m_channel->Clear();
    }
    m_line.Stop();
    Link::DoDispose();
}

void
FluidLink::DoStart(const Transfer& head)
{
    m_message = head.message;
    m_channel->Add(m_flow, m_message.bytes, head.start, m_message.expiry);
}

uint32_t
FluidLink::DoAbort(const Time& now)
{
    return BytesSent(m_channel->Remove(m_flow, now));
}

uint32_t
FluidLink::GetBytesSent(const Time& now)
{
    return BytesSent(m_channel->GetLeft(m_flow, now));
}

uint32_t
FluidLink::BytesSent(double left) const
{
    return m_message.bytes -
           static_cast<uint32_t>(
               std::min<int64_t>(m_message.bytes, RoundSteps(left * m_message.bytes)));
}

void
FluidLink::FlowEnded(const Time& now, double left)
{
    const Message message = m_message;
    const bool whole = left == 0;
    End(now, BytesSent(left), whole);
    if (whole)
    {
        m_line.Add(message, now, m_delay);
    }
    else
    {
        NS_LOG_LOGIC(this << " gives up a message of " << message.bytes << " bytes");
    }
}

} // namespace ns3::sew
