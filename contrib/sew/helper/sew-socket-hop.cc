// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-socket-hop.h"

#include "ns3/arp-cache.h"
#include "ns3/channel.h"
#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/ipv4-interface.h"
#include "ns3/ipv4-l3-protocol.h"
#include "ns3/sew-route.h"
#include "ns3/sew-wifi-guards.h"

#include <algorithm>
#include <array>
#include <utility>

namespace ns3::sew
{

namespace
{
void
AddArpEntry(NetDevice* device, const Address& hardware, Ipv4Address address)
{
    const auto stack = device->GetNode()->GetObject<Ipv4L3Protocol>();
    const auto cache = stack->GetInterface(stack->GetInterfaceForDevice(device))->GetArpCache();
    ArpCache::Entry* entry = cache->Lookup(address);
    entry = entry != nullptr ? entry : cache->Add(address);
    entry->SetMacAddress(hardware);
    entry->MarkPermanent();
}

/// Gives a device its peer's address for good. ARP would give it up for 100 s if an outage
/// swallowed its requests, and forgets even permanent entries whenever a station associates.
void
Introduce(NetDevice* device, const Address& hardware, Ipv4Address address)
{
    AddArpEntry(device, hardware, address);
    device->AddLinkChangeCallback(MakeBoundCallback(&AddArpEntry, device, hardware, address));
}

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
} // namespace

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
    SocketLink::ShareAcks(up, down);
    const std::array devices{FindDevice(near, nearAddress), FindDevice(far, farAddress)};
    if (devices[0] && devices[1] && devices[0]->NeedsArp() &&
        devices[0]->GetChannel() == devices[1]->GetChannel())
    {
        Introduce(PeekPointer(devices[0]), devices[1]->GetAddress(), farAddress);
        Introduce(PeekPointer(devices[1]), devices[0]->GetAddress(), nearAddress);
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
               const HopRequest& request,
               uint32_t user,
               const ObjectFactory& links)
{
    // 10.101.user.0 for Wi-Fi and 10.102.user.0 for 5G, clear of the subnets that scripts favour.
    const uint32_t subnet = 10U << 24 | (request.name == "wifi" ? 101U : 102U) << 16 | user << 8;
    const auto interfaces = Ipv4AddressHelper(Ipv4Address(subnet), "255.255.255.0").Assign(pair);
    return ConnectHop(pair.Get(0)->GetNode(),
                      interfaces.GetAddress(0),
                      pair.Get(1)->GetNode(),
                      interfaces.GetAddress(1),
                      links);
}

ObjectFactory
SocketLinkFactory(Options& options, const HopRequest& request, double bytes)
{
    const double window = std::clamp(std::round(bytes), 1.0, 0x1p26);
    return options.MakeFactory(request.name + "_link",
                               SocketLink::GetTypeId(),
                               {{"BufferSize", "", ToText(std::max(window, 0x1p18))},
                                {"FirstWindow", "", ToText(window)}});
}

} // namespace ns3::sew
