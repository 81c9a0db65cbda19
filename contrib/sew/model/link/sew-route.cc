// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-route.h"

#include "ns3/bridge-net-device.h"
#include "ns3/channel.h"
#include "ns3/inet-socket-address.h"
#include "ns3/inet6-socket-address.h"
#include "ns3/ipv4-route.h"
#include "ns3/ipv4-routing-protocol.h"
#include "ns3/ipv4.h"
#include "ns3/ipv6-route.h"
#include "ns3/ipv6-routing-protocol.h"
#include "ns3/ipv6.h"
#include "ns3/log.h"

#include <algorithm>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewRoute");

namespace
{
template <typename Stack, typename IpAddress>
Ptr<NetDevice>
FindDeviceIn(const Ptr<Node>& node, const IpAddress& address)
{
    const auto stack = node->GetObject<Stack>();
    const int32_t interface = stack ? stack->GetInterfaceForAddress(address) : -1;
    return interface < 0 ? nullptr : stack->GetNetDevice(interface);
}

/// A step without its far end, or without either if there is no route.
template <typename Stack, typename Header, typename IpAddress>
RouteStep
AskRouting(const Ptr<Node>& node, const IpAddress& address)
{
    Header header;
    header.SetDestination(address);
    const auto stack = node->GetObject<Stack>();
    Socket::SocketErrno error{};
    const auto route =
        stack && stack->GetRoutingProtocol()
            ? stack->GetRoutingProtocol()->RouteOutput(Create<Packet>(), header, nullptr, error)
            : nullptr;
    return route ? RouteStep{route->GetOutputDevice(),
                             nullptr,
                             route->GetGateway().IsAny() ? address : route->GetGateway()}
                 : RouteStep();
}

/// The ports of the bridge that has this device as one.
std::vector<Ptr<NetDevice>>
ListBridgedPorts(const Ptr<NetDevice>& device)
{
    for (uint32_t i = 0; i < device->GetNode()->GetNDevices(); ++i)
    {
        const auto bridge = DynamicCast<BridgeNetDevice>(device->GetNode()->GetDevice(i));
        std::vector<Ptr<NetDevice>> ports;
        for (uint32_t port = 0; bridge && port < bridge->GetNBridgePorts(); ++port)
        {
            ports.push_back(bridge->GetBridgePort(port));
        }
        if (std::count(ports.begin(), ports.end(), device) > 0)
        {
            return ports;
        }
    }
    return {};
}

/// Adds the steps from a device to the one with the address `next`, through at most so many
/// bridges.
bool
Cross(std::vector<RouteStep>& route, const Ptr<NetDevice>& from, const Address& next, int bridges)
{
    const Ptr<Channel> channel = from ? from->GetChannel() : nullptr;
    for (size_t i = 0; channel && i < channel->GetNDevices(); ++i)
    {
        const Ptr<NetDevice> to = channel->GetDevice(i);
        const auto ports = ListBridgedPorts(to);
        const Ptr<NetDevice> owner = FindDevice(to->GetNode(), next);
        route.push_back({from, to, next});
        const auto leads = [&](const Ptr<NetDevice>& port) {
            return port != to && Cross(route, port, next, bridges - 1);
        };
        if (to != from && (to->IsPointToPoint() || owner == to ||
                           (owner && owner->IsBridge() && !ports.empty()) ||
                           (bridges > 0 && std::any_of(ports.begin(), ports.end(), leads))))
        {
            return true;
        }
        route.pop_back();
    }
    return false;
}
} // namespace

Ptr<NetDevice>
FindDevice(const Ptr<Node>& node, const Address& address)
{
    return Ipv6Address::IsMatchingType(address)
               ? FindDeviceIn<Ipv6>(node, Ipv6Address::ConvertFrom(address))
               : FindDeviceIn<Ipv4>(node, Ipv4Address::ConvertFrom(address));
}

std::vector<RouteStep>
FindRoute(Ptr<Node> node, const Address& address)
{
    std::vector<RouteStep> route;
    while (!FindDevice(node, address))
    {
        const RouteStep way =
            Ipv6Address::IsMatchingType(address)
                ? AskRouting<Ipv6, Ipv6Header>(node, Ipv6Address::ConvertFrom(address))
                : AskRouting<Ipv4, Ipv4Header>(node, Ipv4Address::ConvertFrom(address));
        const size_t first = route.size();
        if (!Cross(route, way.from, way.next, 3) || route.size() > 64)
        {
            NS_LOG_WARN("the route cannot be followed from node " << node->GetId());
            return {};
        }
        node = route.back().to->GetNode();
        route[first].neighbour = FindDevice(node, way.next);
    }
    return route;
}

Time
GetRouteDelay(const std::vector<RouteStep>& route)
{
    Time total;
    for (const RouteStep& step : route)
    {
        TimeValue delay;
        total +=
            step.from->GetChannel()->GetAttributeFailSafe("Delay", delay) ? delay.Get() : Time();
    }
    return total;
}

Address
ToSocketAddress(const Address& address, uint16_t port)
{
    return Ipv6Address::IsMatchingType(address)
               ? Address(Inet6SocketAddress(Ipv6Address::ConvertFrom(address), port))
               : Address(InetSocketAddress(Ipv4Address::ConvertFrom(address), port));
}

uint16_t
GetPort(const Address& socketAddress)
{
    return Inet6SocketAddress::IsMatchingType(socketAddress)
               ? Inet6SocketAddress::ConvertFrom(socketAddress).GetPort()
               : InetSocketAddress::ConvertFrom(socketAddress).GetPort();
}

} // namespace ns3::sew
