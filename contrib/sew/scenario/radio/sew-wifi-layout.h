// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

// What the options say of a Wi-Fi radio, at either level.

#include "ns3/node-container.h"
#include "ns3/sew-hop-set.h"
#include "ns3/sew-wifi-rates.h"

namespace ns3::sew
{

/// At packet level it refuses what this ns-3 cannot simulate.
WifiKind ReadWifiKind(Options& options, bool packets);

/// Places the wearers, and sets off those who walk. Returns each access point's stations, as
/// indexes into the request's ends.
std::vector<std::vector<size_t>> PlaceWifiWearers(const HopRequest& request);

/// Another network on the channel.
struct WifiNeighbour
{
    Ptr<Node> accessPoint;
    NodeContainer stations;
    double bitsPerSecond = 0;
};

/// Makes and places the nodes of --wifiNeighbours.
std::vector<WifiNeighbour> PlaceWifiNeighbours(Options& options, const WifiKind& kind);

} // namespace ns3::sew
