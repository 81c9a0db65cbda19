// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-burst-wifi-helper.h"

#include "ns3/log.h"
#include "ns3/pointer.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewBurstWifiHelper");

BurstWifiHelper::BurstWifiHelper()
    : BurstHelper(BurstWifiChannel::GetTypeId())
{
}

void
BurstWifiHelper::SetChannelAttribute(const std::string& name, const AttributeValue& value)
{
    SetMediumAttribute(name, value);
}

void
BurstWifiHelper::SetPropagationLossModel(Ptr<PropagationLossModel> loss)
{
    SetMediumAttribute("Loss", PointerValue(loss));
}

Ptr<BurstWifiChannel>
BurstWifiHelper::GetChannel()
{
    return DynamicCast<BurstWifiChannel>(GetMedium());
}

Hop
BurstWifiHelper::Install(const Ptr<Node>& station, const Ptr<Node>& accessPoint)
{
    NS_LOG_INFO("a hop from node " << station->GetId() << " to " << accessPoint->GetId());
    return MakeHop(station,
                   accessPoint,
                   GetChannel()->Connect(station, accessPoint),
                   GetChannel()->GetKind().GetBuffer(),
                   Time());
}

void
BurstWifiHelper::AddNetwork(const Ptr<Node>& accessPoint,
                            const NodeContainer& stations,
                            const DataRate& load)
{
    std::vector<std::pair<Ptr<Node>, Ptr<Node>>> pairs;
    for (auto station = stations.Begin(); station != stations.End(); ++station)
    {
        pairs.emplace_back(accessPoint, *station);
        pairs.emplace_back(*station, accessPoint);
    }
    GetChannel()->AddAccessPoint(accessPoint);
    GetChannel()->AddTraffic(pairs, static_cast<double>(load.GetBitRate()));
}

} // namespace ns3::sew
