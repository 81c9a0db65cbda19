// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-burst-helper.h"

#include "ns3/log.h"
#include "ns3/sew-error.h"
#include "ns3/sew-roster.h"
#include "ns3/sew-tcp-settings.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewBurstHelper");

BurstHelper::BurstHelper(TypeId medium)
{
    m_media.SetTypeId(medium);
}

void
BurstHelper::SetLinkAttribute(const std::string& name, const AttributeValue& value)
{
    m_links.Set(name, value);
}

bool
BurstHelper::HasMedium() const
{
    return m_medium && m_simulation == Roster::Get().GetSimulation();
}

int64_t
BurstHelper::AssignStreams(int64_t stream)
{
    if (HasMedium())
    {
        Fail("a radio's streams must be assigned before its helper's first Install");
    }
    m_stream = stream;
    return BurstMedium::STREAMS;
}

void
BurstHelper::SetMediumAttribute(const std::string& name, const AttributeValue& value)
{
    if (HasMedium())
    {
        Fail("a radio's ", name, " must be set before its helper's first Install");
    }
    m_media.Set(name, value);
}

const Ptr<BurstMedium>&
BurstHelper::GetMedium()
{
    if (!HasMedium())
    {
        NS_LOG_INFO("a new " << m_media.GetTypeId());
        m_simulation = Roster::Get().GetSimulation();
        m_medium = m_media.Create<BurstMedium>();
        m_medium->AssignStreams(m_stream ? *m_stream : Roster::Get().AddRateSource());
    }
    return m_medium;
}

Hop
BurstHelper::MakeHop(const Ptr<Node>& near,
                     const Ptr<Node>& far,
                     const std::pair<BurstFlow*, BurstFlow*>& flows,
                     double bytes,
                     const Time& delay)
{
    const auto up = m_links.Create<BurstLink>();
    const auto down = m_links.Create<BurstLink>();
    up->Attach(m_medium, *flows.first, {ChooseTcpBuffer(bytes), Time(), delay});
    down->Attach(m_medium, *flows.second, {ChooseTcpBuffer(bytes), delay, Time()});
    up->SetNodes(near, far);
    down->SetNodes(far, near);
    return {up, down};
}

} // namespace ns3::sew
