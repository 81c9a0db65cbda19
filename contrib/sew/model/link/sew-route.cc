// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-route.h"

#include "ns3/channel.h"
#include "ns3/ipv4-route.h"
#include "ns3/ipv4-routing-protocol.h"
#include "ns3/ipv4.h"

namespace ns3::sew
{

namespace
{
Ptr<Node>
FindNextNode(const Channel& channel, const Ipv4Route& route)
{
    const Ipv4Address next =
        route.GetGateway().IsAny() ? route.GetDestination() : route.GetGateway();
    for (size_t i = 0; i < channel.GetNDevices(); ++i)
    {
        const Ptr<NetDevice> device = channel.GetDevice(i);
        const bool peer = device->IsPointToPoint() && device != route.GetOutputDevice();
        if (peer || FindDevice(device->GetNode(), next) == device)
        {
            return device->GetNode();
        }
    }
    return nullptr;
}
} // namespace

Ptr<NetDevice>
FindDevice(const Ptr<Node>& node, Ipv4Address address)
{
    const auto stack = node->GetObject<Ipv4>();
    const int32_t interface = stack ? stack->GetInterfaceForAddress(address) : -1;
    return interface < 0 ? nullptr : stack->GetNetDevice(interface);
}

std::optional<Time>
GetRouteDelay(Ptr<Node> node, Ipv4Address address)
{
    Ipv4Header header;
    header.SetDestination(address);
    Time total;
    for (int hops = 0; node && hops < 64; ++hops)
    {
        if (FindDevice(node, address))
        {
            return total;
        }
        const auto stack = node->GetObject<Ipv4>();
        Socket::SocketErrno error{};
        const auto route =
            stack && stack->GetRoutingProtocol()
                ? stack->GetRoutingProtocol()->RouteOutput(Create<Packet>(), header, nullptr, error)
                : nullptr;
        const Ptr<Channel> channel = route ? route->GetOutputDevice()->GetChannel() : nullptr;
        if (!channel)
        {
            break;
        }
        TimeValue delay;
        total += channel->GetAttributeFailSafe("Delay", delay) ? delay.Get() : Time();
        route->SetDestination(address);
        node = FindNextNode(*channel, *route);
    }
    return std::nullopt;
}

} // namespace ns3::sew
