// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

// A hop that never came up loses frames as a slow one does, so a run says which it was.

#include "ns3/sew-hop-set.h"

#include <array>

namespace ns3::sew
{

/// Each hop's key in a summary, and its name.
inline constexpr std::array DEAD_HOP_KEYS{std::pair("wifi_never_up", "Wi-Fi"),
                                          std::pair("cell_never_up", "5G")};

/// Adds those figures to the summary of a run that has just ended: the users whose hop was given
/// messages and never came up, in one direction or both.
void CountDeadHops(Summary& summary, const HopSet& wifi, const HopSet& cell);

/// A line for each of those figures that is not zero, and for each hop that came up only after the
/// run's `origin`.
std::string DescribeDeadHops(const Summary& summary,
                             const HopSet& wifi,
                             const HopSet& cell,
                             const Time& origin);

} // namespace ns3::sew
