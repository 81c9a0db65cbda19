// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/inet-socket-address.h"
#include "ns3/net-device.h"

#include <functional>
#include <map>

namespace ns3::sew
{

/// Follows TCP connections through a point-to-point device, to tell how much of each has left it.
class WireWatch : public Object
{
  public:
    /// Hears how many of a connection's bytes have left with no gap among them.
    using Listener = std::function<void(uint64_t bytes)>;

    static TypeId GetTypeId();

    /// The one of this device, which is made at the first call.
    static Ptr<WireWatch> Of(const Ptr<NetDevice>& device);

    /// Follows the connection from this port to `peer`, in place of the last one to that peer.
    void Follow(const InetSocketAddress& peer, uint16_t port, Listener listener);

    void Forget(const InetSocketAddress& peer);

  private:
    struct Connection
    {
        uint16_t port = 0;
        Listener listener;
        uint64_t bytes = 0;
        std::map<uint64_t, uint64_t> ahead{}; ///< where each segment beyond a gap starts and ends
    };

    void Sent(Ptr<const Packet> packet);

    std::map<std::pair<uint32_t, uint16_t>, Connection> m_connections; ///< by peer
};

} // namespace ns3::sew
