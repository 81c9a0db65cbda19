// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/net-device.h"

#include <array>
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

    /// Follows the connection from `ownPort` to an IP address and port, in place of the last one to
    /// them.
    void Follow(const Address& peer, uint16_t port, uint16_t ownPort, Listener listener);

    /// Stops following the connection to that address and port.
    void Forget(const Address& peer, uint16_t port);

  private:
    struct Connection
    {
        uint16_t port = 0;
        Listener listener;
        uint64_t bytes = 0;
        std::map<uint64_t, uint64_t> ahead{}; ///< where each segment beyond a gap starts and ends
    };

    /// An address, filled up with zeros, and a port.
    using Peer = std::pair<std::array<uint8_t, 16>, uint16_t>;

    static Peer ToPeer(const Address& address, uint16_t port);
    void Sent(Ptr<const Packet> packet);

    std::map<Peer, Connection> m_connections;
};

} // namespace ns3::sew
