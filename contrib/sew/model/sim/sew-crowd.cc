// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-crowd.h"

#include "ns3/log.h"
#include "ns3/sew-attributes.h"

#include <algorithm>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewCrowd");
NS_OBJECT_ENSURE_REGISTERED(Crowd);

TypeId
Crowd::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::Crowd").SetParent<Object>().SetGroupName("Sew");
    return tid;
}

Ptr<Crowd>
Crowd::Of(const Ptr<Object>& shared)
{
    if (!shared->GetObject<Crowd>())
    {
        shared->AggregateObject(CreateObject<Crowd>());
    }
    return shared->GetObject<Crowd>();
}

void
Crowd::Add(int wearers)
{
    m_size += wearers;
    SetupChanges::Note();
    NS_LOG_INFO(this << " has " << m_size << " wearers");
}

uint32_t
Crowd::GetSize() const
{
    return std::max(1, m_size);
}

} // namespace ns3::sew
