// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-wifi-layout.h"
#include "ns3/sew-wifi-radio.h"

namespace ns3::sew
{

/**
 * Adds the networks that --wifiNeighbours asks for: access points on a 10 m grid around the origin,
 * each with stations in its square. The layout is fixed; the traffic is drawn from `stream` on.
 */
void AddWifiNeighbours(WifiRadio& radio,
                       const std::vector<WifiNeighbour>& neighbours,
                       int64_t stream);

} // namespace ns3::sew
