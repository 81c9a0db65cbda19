// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/net-device-container.h"
#include "ns3/node.h"
#include "ns3/sew-options.h"
#include "ns3/sew-wifi-pairing.h"
#include "ns3/vector.h"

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
    WifiRadio(Options& options, int64_t stream);
    ~WifiRadio();
    WifiRadio(const WifiRadio&) = delete;
    WifiRadio& operator=(const WifiRadio&) = delete;

    /// An access point or a station of the named network. The node gets a position if it has none.
    Ptr<NetDevice> Install(const Ptr<Node>& node,
                           const Vector& position,
                           const std::string& network,
                           bool accessPoint);

    /// Pairs an access point with its stations, and calls `done` once they are on the channel.
    void Pair(const Ptr<NetDevice>& accessPoint,
              const NetDeviceContainer& stations,
              std::function<void()> done);

    /// The physical layer's top rate, in bit/s.
    double GetPeak() const;

  private:
    bool m_eht;
    uint32_t m_widthMhz;
    uint32_t m_spatialStreams;
    int64_t m_stream;
    Ptr<YansWifiChannel> m_channel;
    Ptr<WifiPairing> m_pairing;
};

} // namespace ns3::sew
