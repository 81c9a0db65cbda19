// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-hop-set.h"

namespace ns3::sew
{

/// Makes each phone an access point for its glasses, and each server one for those without a phone,
/// all on one channel of ns-3's Wi-Fi model.
void AddWifiHops(HopSet& set, Options& options, const HopRequest& request);

} // namespace ns3::sew
