// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/ipv4-address.h"
#include "ns3/sew-hop-set.h"
#include "ns3/sew-socket-link.h"

namespace ns3::sew
{

/// Joins two nodes, which have an internet stack and a route to each other, with a socket link in
/// each direction. `near` is the one towards the glasses. `links` may make SocketLinks with
/// attributes.
Hop ConnectHop(const Ptr<Node>& near,
               Ipv4Address nearAddress,
               const Ptr<Node>& far,
               Ipv4Address farAddress,
               const ObjectFactory& links = ObjectFactory("ns3::sew::SocketLink"));

/// Gives the node an IPv4 stack if it has none. It takes up to 16 streams.
void NeedInternet(const Ptr<Node>& node, int64_t stream);

/// Gives a user's two devices a subnet of their own, and joins their nodes.
Hop ConnectDevices(const NetDeviceContainer& pair,
                   const HopRequest& request,
                   uint32_t user,
                   const ObjectFactory& links);

/// Makes socket links whose buffers and first window suit this much data in a round trip.
ObjectFactory SocketLinkFactory(Options& options, const HopRequest& request, double bytes);

} // namespace ns3::sew
