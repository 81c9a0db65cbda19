// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-burst-nr-helper.h"

#include "ns3/log.h"
#include "ns3/pointer.h"
#include "ns3/sew-error.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewBurstNrHelper");

BurstNrHelper::BurstNrHelper()
    : BurstHelper(BurstNrCell::GetTypeId())
{
}

void
BurstNrHelper::SetCellAttribute(const std::string& name, const AttributeValue& value)
{
    SetMediumAttribute(name, value);
}

void
BurstNrHelper::SetGnb(const Ptr<Node>& gnb)
{
    SetMediumAttribute("Gnb", PointerValue(gnb));
}

void
BurstNrHelper::SetPropagationLossModel(Ptr<PropagationLossModel> loss)
{
    SetMediumAttribute("Loss", PointerValue(loss));
}

void
BurstNrHelper::SetDelay(const Time& delay)
{
    if (delay.IsStrictlyNegative())
    {
        Fail("a cell's delay cannot be negative");
    }
    m_delay = delay;
}

Hop
BurstNrHelper::Install(const Ptr<Node>& phone, const Ptr<Node>& server)
{
    NS_LOG_INFO("a hop from node " << phone->GetId() << " to " << server->GetId());
    const auto cell = DynamicCast<BurstNrCell>(GetMedium());
    return MakeHop(phone,
                   server,
                   cell->Connect(phone, m_delay),
                   cell->GetKind().GetBuffer(ToSeconds(m_delay)),
                   m_delay);
}

} // namespace ns3::sew
