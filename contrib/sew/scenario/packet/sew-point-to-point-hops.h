// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-hop-set.h"

namespace ns3::sew
{

/// Gives each user a point-to-point link. Together they follow the set's rate source.
void AddPointToPointHops(HopSet& set,

                         const HopRequest& request,
                         const std::string& usualDelay);

} // namespace ns3::sew
