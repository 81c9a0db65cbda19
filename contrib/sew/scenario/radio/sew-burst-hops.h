// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-hop-set.h"

namespace ns3::sew
{

/// Joins glasses and phones by a burst-level Wi-Fi channel.
void AddBurstWifiHops(HopSet& set, Options& options, const HopRequest& request);

/// Joins phones and servers by a burst-level NR cell.
void AddBurstNrHops(HopSet& set, Options& options, const HopRequest& request);

/// Whether a burst-level hop of one of these kinds follows the default of ns-3's attribute with
/// this full name.
bool IsFollowedAtBurstLevel(const std::string& attribute, const std::set<HopSet::Kind>& kinds);

} // namespace ns3::sew
