// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-network.h"

namespace ns3::sew
{

/// Gives each user a point-to-point link. Together they follow the network's rate source.
void AddPointToPointHops(Network& network,
                         Options& options,
                         const NetworkRequest& request,
                         const std::string& usualDelay);

} // namespace ns3::sew
