// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

// What the built-in packet-level hops share.

#include "ns3/sew-hop-set.h"
#include "ns3/sew-socket-hop.h"

namespace ns3::sew
{

/// Gives the node an IPv4 stack if it has none. It takes up to 16 streams.
void NeedInternet(const Ptr<Node>& node, int64_t stream);

/// Gives the devices a subnet of their own, and joins the node of each to that of the last. `user`
/// is the first one's wearer.
std::vector<Hop> ConnectDevices(const NetDeviceContainer& devices,
                                const HopRequest& request,
                                uint32_t user,
                                const ObjectFactory& links);

/// Makes socket links whose buffers and first window suit this much data in a round trip.
ObjectFactory SocketLinkFactory(Options& options, const HopRequest& request, double bytes);

} // namespace ns3::sew
