// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

// Questions about the network that a script has built. An address is an Ipv4Address or an
// Ipv6Address.

#include "ns3/node.h"
#include "ns3/nstime.h"

#include <vector>

namespace ns3::sew
{

/// The crossing of one channel.
struct RouteStep
{
    Ptr<NetDevice> from;
    Ptr<NetDevice> to;
    Address next; ///< of the next router or the end, which may lie beyond a bridge
    Ptr<NetDevice>
        neighbour{}; ///< the device that has that address; null if `from` is a bridge's port
};

/// The node's device that has this address, or null.
Ptr<NetDevice> FindDevice(const Ptr<Node>& node, const Address& address);

/// The way from the node to the address. It is empty if it cannot be followed, as through a
/// cellular core's tunnels.
std::vector<RouteStep> FindRoute(Ptr<Node> node, const Address& address);

/// The delays of its channels, added up.
Time GetRouteDelay(const std::vector<RouteStep>& route);

/// An IP address and a port, as a socket takes them.
Address ToSocketAddress(const Address& address, uint16_t port);

/// The port of such an address.
uint16_t GetPort(const Address& socketAddress);

} // namespace ns3::sew
