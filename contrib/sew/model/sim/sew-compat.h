// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

// What differs between ns-3.37 and ns-3.48.

#include "ns3/application.h"
#include "ns3/device-energy-model.h"
#include "ns3/energy-source.h"
#include "ns3/enum.h"

// The energy framework is in ns3::energy from ns-3.42. From in there, both places are in scope.
namespace ns3::energy
{
using SewEnergySource = EnergySource;
using SewEnergyModel = DeviceEnergyModel;
} // namespace ns3::energy

namespace ns3::sew
{

using EnergySourceBase = energy::SewEnergySource;
using EnergyModelBase = energy::SewEnergyModel;

/// 37 for ns-3.37.
int GetNs3Minor();

/// Application has a virtual AssignStreams only from ns-3.42.
class StreamApplication : public Application
{
  public:
    /// Fixes the random streams from this number on. Returns how many it took.
    virtual int64_t AssignStreams(int64_t /* stream */) // NOLINT(modernize-use-override)
    {
        return 0;
    }
};

namespace detail
{
template <typename Enum, typename Class>
auto
EnumAccessor(Enum Class::*member, int /* preferred */) -> decltype(MakeEnumAccessor<Enum>(member))
{
    return MakeEnumAccessor<Enum>(member);
}

template <typename Enum, typename Class>
Ptr<const AttributeAccessor>
EnumAccessor(Enum Class::*member, long /* fallback */)
{
    return MakeEnumAccessor(member);
}

template <typename Queue, typename Peer, typename Item>
auto
PeekAfter(const Queue& queue, const Peer& peer, const Item& item, int /* preferred */)
    -> decltype(queue.PeekByTidAndAddress(0, peer, {}, item))
{
    return queue.PeekByTidAndAddress(0, peer, {}, item);
}

template <typename Queue, typename Peer, typename Item>
Item
PeekAfter(const Queue& queue, const Peer& peer, const Item& item, long /* fallback */)
{
    return queue.PeekByTidAndAddress(0, peer, item);
}
} // namespace detail

/// The next best-effort packet for a peer in a WifiMacQueue. ns-3.48 takes a source address too.
template <typename Queue, typename Peer, typename Item>
Item
PeekAfter(const Queue& queue, const Peer& peer, const Item& item)
{
    return detail::PeekAfter(queue, peer, item, 0);
}

/// MakeEnumAccessor, which takes the enum's type from ns-3.41.
template <typename Enum, typename Class>
Ptr<const AttributeAccessor>
EnumAccessor(Enum Class::*member)
{
    return detail::EnumAccessor(member, 0);
}

} // namespace ns3::sew
