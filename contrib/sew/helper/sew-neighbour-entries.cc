// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-neighbour-entries.h"

#include "ns3/arp-cache.h"
#include "ns3/ipv4-interface.h"
#include "ns3/ipv4-l3-protocol.h"
#include "ns3/ipv6-interface.h"
#include "ns3/ipv6-l3-protocol.h"
#include "ns3/ndisc-cache.h"
#include "ns3/node.h"

namespace ns3::sew
{

namespace
{
template <typename Stack>
auto
InterfaceOf(NetDevice* device)
{
    const auto stack = device->GetNode()->GetObject<Stack>();
    return stack->GetInterface(stack->GetInterfaceForDevice(device));
}

template <typename Cache, typename IpAddress>
void
AddTo(const Ptr<Cache>& cache, const Address& hardware, const IpAddress& address)
{
    auto* entry = cache->Lookup(address);
    entry = entry != nullptr ? entry : cache->Add(address);
    entry->SetMacAddress(hardware);
    entry->MarkPermanent();
}

void
AddNeighbour(NetDevice* device, const Address& hardware, const Address& address)
{
    if (Ipv6Address::IsMatchingType(address))
    {
        AddTo(InterfaceOf<Ipv6L3Protocol>(device)->GetNdiscCache(),
              hardware,
              Ipv6Address::ConvertFrom(address));
    }
    else
    {
        AddTo(InterfaceOf<Ipv4L3Protocol>(device)->GetArpCache(),
              hardware,
              Ipv4Address::ConvertFrom(address));
    }
}
} // namespace

void
Introduce(const Ptr<NetDevice>& device, const Address& hardware, const Address& address)
{
    if (device->NeedsArp())
    {
        const auto add = [own = PeekPointer(device), hardware, address] {
            AddNeighbour(own, hardware, address);
        };
        add();
        device->AddLinkChangeCallback(Callback<void>(add));
    }
}

} // namespace ns3::sew
