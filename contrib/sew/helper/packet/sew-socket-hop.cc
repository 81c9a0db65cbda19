// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-socket-hop.h"

#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/ipv4.h"
#include "ns3/neighbor-cache-helper.h"

#include <algorithm>

namespace ns3::sew
{

Hop
ConnectHop(const Ptr<Node>& near,
           Ipv4Address nearAddress,
           const Ptr<Node>& far,
           Ipv4Address farAddress,
           const ObjectFactory& links)
{
    const auto up = links.Create<SocketLink>();
    const auto down = links.Create<SocketLink>();
    up->Connect(near, far, farAddress);
    down->Connect(far, near, nearAddress);
    return {up, down};
}

void
NeedInternet(const Ptr<Node>& node, int64_t stream)
{
    if (!node->GetObject<Ipv4>())
    {
        InternetStackHelper stack;
        stack.SetIpv6StackInstall(false);
        stack.Install(node);
        stack.AssignStreams(node, stream);
    }
}

Hop
ConnectDevices(const NetDeviceContainer& pair,
               const NetworkRequest& request,
               uint32_t user,
               const ObjectFactory& links)
{
    // 10.101.user.0 for Wi-Fi and 10.102.user.0 for 5G, clear of the subnets that scripts favour.
    const uint32_t subnet = 10U << 24 | (request.name == "wifi" ? 101U : 102U) << 16 | user << 8;
    const auto interfaces = Ipv4AddressHelper(Ipv4Address(subnet), "255.255.255.0").Assign(pair);
    if (pair.Get(0)->NeedsArp())
    {
        // ARP would give an address up for 100 s if an outage swallowed its requests.
        NeighborCacheHelper().PopulateNeighborCache(interfaces);
    }
    return ConnectHop(pair.Get(0)->GetNode(),
                      interfaces.GetAddress(0),
                      pair.Get(1)->GetNode(),
                      interfaces.GetAddress(1),
                      links);
}

ObjectFactory
SocketLinkFactory(Options& options, const NetworkRequest& request, double bytes)
{
    const double buffer = std::clamp(std::round(bytes), 0x1p18, 0x1p26);
    return options.MakeFactory(request.name + "_link",
                               SocketLink::GetTypeId(),
                               {{"BufferSize", "", ToText(buffer)}});
}

} // namespace ns3::sew
