// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/net-device-container.h"
#include "ns3/node.h"
#include "ns3/sew-wifi-pairing.h"
#include "ns3/sew-wifi-rates.h"

#include <memory>

namespace ns3
{
class YansWifiChannel;
}

namespace ns3::sew
{

/// One Wi-Fi channel, and devices on it that are tuned for megabyte messages.
class WifiRadio
{
  public:
    /// It takes streams from `stream` on, as devices are installed.
    WifiRadio(const WifiKind& kind, int64_t stream);
    ~WifiRadio();
    WifiRadio(const WifiRadio&) = delete;
    WifiRadio& operator=(const WifiRadio&) = delete;

    /// An access point or a station of the named network. The node needs a position.
    Ptr<NetDevice> Install(const Ptr<Node>& node, const std::string& network, bool accessPoint);

    /// Pairs an access point with its stations, and calls `done` once they are on the channel.
    void Pair(const Ptr<NetDevice>& accessPoint,
              const NetDeviceContainer& stations,
              std::function<void()> done);

  private:
    WifiKind m_kind;
    int64_t m_stream;
    Ptr<YansWifiChannel> m_channel;
    Ptr<WifiPairing> m_pairing;
};

} // namespace ns3::sew
