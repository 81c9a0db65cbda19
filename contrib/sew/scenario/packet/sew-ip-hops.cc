// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-ip-hops.h"

#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/sew-tcp-settings.h"

#include <algorithm>

namespace ns3::sew
{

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

std::vector<Hop>
ConnectDevices(const NetDeviceContainer& devices,
               const HopRequest& request,
               uint32_t user,
               const ObjectFactory& links)
{
    // 10.101.user.0 for Wi-Fi and 10.102.user.0 for 5G, clear of the subnets that scripts favour.
    const uint32_t subnet = 10U << 24 | (request.name == "wifi" ? 101U : 102U) << 16 | user << 8;
    const auto interfaces = Ipv4AddressHelper(Ipv4Address(subnet), "255.255.255.0").Assign(devices);
    const uint32_t last = devices.GetN() - 1;
    std::vector<Hop> hops;
    for (uint32_t i = 0; i < last; ++i)
    {
        hops.push_back(ConnectHop(devices.Get(i)->GetNode(),
                                  interfaces.GetAddress(i),
                                  devices.Get(last)->GetNode(),
                                  interfaces.GetAddress(last),
                                  links));
    }
    return hops;
}

ObjectFactory
SocketLinkFactory(Options& options, const HopRequest& request, double bytes)
{
    const double window = std::clamp(std::round(bytes), 1.0, 0x1p26);
    return options.MakeFactory(
        request.name + "_link",
        SocketLink::GetTypeId(),
        {{"BufferSize", "", ToText(ChooseTcpBuffer(bytes))}, {"FirstWindow", "", ToText(window)}});
}

} // namespace ns3::sew
