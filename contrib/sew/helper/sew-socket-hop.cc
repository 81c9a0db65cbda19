// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-socket-hop.h"

#include "ns3/channel.h"
#include "ns3/ipv6-address.h"
#include "ns3/log.h"
#include "ns3/sew-error.h"
#include "ns3/sew-neighbour-entries.h"
#include "ns3/sew-wifi-guards.h"
#include "ns3/simulator.h"

#include <array>
#include <cmath>
#include <utility>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewSocketHop");

namespace
{
/// Connects once a station has associated. Stations do that all at once, and handshakes that are in
/// step collide, so each then waits for its turn.
void
AwaitLink(const Ptr<NetDevice>& device, const Ptr<SocketLink>& up, const Ptr<SocketLink>& down)
{
    up->Hold();
    down->Hold();
    const Time turn = MilliSeconds(20 + 3 * (device->GetNode()->GetId() % 200));
    device->AddLinkChangeCallback(Callback<void>([links = std::pair(up, down), turn]() mutable {
        if (const auto [first, second] = std::exchange(links, {}); first)
        {
            first->Release(turn);
            second->Release(turn + MicroSeconds(1500));
        }
    }));
}

/// In bit/s; infinite if it does not say.
double
GetTopRate(const Ptr<NetDevice>& device)
{
    DataRateValue rate(DataRate(0));
    if (!device->GetAttributeFailSafe("DataRate", rate) && device->GetChannel())
    {
        device->GetChannel()->GetAttributeFailSafe("DataRate", rate);
    }
    return rate.Get().GetBitRate() > 0 ? static_cast<double>(rate.Get().GetBitRate())
                                       : GetTopWifiRate(device);
}

/// Follows a link's route, which the script has filled in by now. `own` is the sender's device.
void
Survey(Ptr<SocketLink> link, Ptr<NetDevice> own)
{
    constexpr double UNKNOWN_PEAK = 1e9;
    const auto route = FindRoute(link->GetSenderNode(), link->GetAddress());
    Ptr<NetDevice> slowest = own;
    for (const RouteStep& step : route)
    {
        slowest = GetTopRate(step.from) < GetTopRate(slowest) ? step.from : slowest;
        GuardWifi(step.from);
        if (route.size() > 1 && step.neighbour)
        {
            Introduce(step.from, step.neighbour->GetAddress(), step.next);
        }
    }
    if (link->GetPeakRate() == 0)
    {
        link->SetPeakRate(std::isinf(GetTopRate(slowest)) ? UNKNOWN_PEAK : GetTopRate(slowest));
    }
    link->SetRoute(route);
    link->Release(Time());
    // Cellular devices name no channel. Those with the same server are taken to share a cell.
    link->SetCrowd(slowest->GetChannel() ? Crowd::Of(slowest->GetChannel())
                                         : Crowd::Of(link->GetReceiverNode()));
    NS_LOG_INFO(link << " crosses " << route.size() << " channels, at up to " << link->GetPeakRate()
                     << " bit/s");
}

Ptr<NetDevice>
RequireDevice(const Ptr<Node>& node, const Address& address)
{
    const bool six = Ipv6Address::IsMatchingType(address);
    if (!six && !Ipv4Address::IsMatchingType(address))
    {
        Fail("a hop takes an Ipv4Address or an Ipv6Address for each node, without a port");
    }
    const std::string text =
        six ? Concat(Ipv6Address::ConvertFrom(address)) : Concat(Ipv4Address::ConvertFrom(address));
    if (six && Ipv6Address::ConvertFrom(address).IsLinkLocal())
    {
        Fail(text, " is link-local; give a global address, such as GetAddress(i, 1)");
    }
    Ptr<NetDevice> device = FindDevice(node, address);
    if (!device)
    {
        Fail("node ", node->GetId(), " does not have the address ", text);
    }
    return device;
}
} // namespace

Hop
ConnectHop(const Ptr<Node>& near,
           const Address& nearAddress,
           const Ptr<Node>& far,
           const Address& farAddress,
           const ObjectFactory& links)
{
    const auto up = links.Create<SocketLink>();
    const auto down = links.Create<SocketLink>();
    up->Connect(near, far, farAddress);
    down->Connect(far, near, nearAddress);
    SocketLink::ShareAcks(up, down);
    const std::array devices{FindDevice(near, nearAddress), FindDevice(far, farAddress)};
    if (devices[0] && devices[1] && devices[0]->GetChannel() &&
        devices[0]->GetChannel() == devices[1]->GetChannel())
    {
        Introduce(devices[0], devices[1]->GetAddress(), farAddress);
        Introduce(devices[1], devices[0]->GetAddress(), nearAddress);
    }
    for (const auto& device : devices)
    {
        GuardWifi(device);
        if (IsUnassociated(PeekPointer(device)))
        {
            AwaitLink(device, up, down);
        }
    }
    return {up, down};
}

void
SocketHopHelper::SetLinkAttribute(const std::string& name, const AttributeValue& value)
{
    m_links.Set(name, value);
}

void
SocketHopHelper::SetPeakRate(const DataRate& rate)
{
    m_peak = static_cast<double>(rate.GetBitRate());
}

Hop
SocketHopHelper::Install(const Ptr<Node>& near,
                         const Address& nearAddress,
                         const Ptr<Node>& far,
                         const Address& farAddress) const
{
    const std::array devices{RequireDevice(near, nearAddress), RequireDevice(far, farAddress)};
    if (near == far ||
        Ipv6Address::IsMatchingType(nearAddress) != Ipv6Address::IsMatchingType(farAddress))
    {
        Fail("a hop joins two nodes, by two addresses of the same IP version");
    }
    Hop hop = ConnectHop(near, nearAddress, far, farAddress, m_links);
    for (const auto& [link, device] :
         {std::pair(hop.up, devices[0]), std::pair(hop.down, devices[1])})
    {
        link->SetPeakRate(m_peak);
        DynamicCast<SocketLink>(link)->Hold();
        Simulator::ScheduleNow(&Survey, DynamicCast<SocketLink>(link), device);
    }
    return hop;
}

} // namespace ns3::sew
