// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

// Questions about the IPv4 network that a script has built.

#include "ns3/ipv4-address.h"
#include "ns3/node.h"
#include "ns3/nstime.h"

#include <optional>

namespace ns3::sew
{

/// The node's device that has this address, or null.
Ptr<NetDevice> FindDevice(const Ptr<Node>& node, Ipv4Address address);

/// The delays of the channels from the node to the address, added up. Nothing if the route cannot
/// be followed, as through a cellular core's tunnels.
std::optional<Time> GetRouteDelay(Ptr<Node> node, Ipv4Address address);

} // namespace ns3::sew
