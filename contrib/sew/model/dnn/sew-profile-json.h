// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-split-profile.h"

namespace ns3::sew
{

/// Reads the measured splits that the paper's authors keep in their system.json: under the key
/// Configurations, with sizes in MiB, workloads in MFLOP and latencies in ms.
std::vector<Split> ParseSystemJson(const std::string& text);

} // namespace ns3::sew
