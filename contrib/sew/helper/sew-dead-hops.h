// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

// A hop that never came up loses frames as a slow one does, so a run says which it was.

#include "ns3/sew-network.h"

#include <array>

namespace ns3::sew
{

/// Each hop's key in a summary, and its name.
inline constexpr std::array DEAD_HOP_KEYS{std::pair("wifi_never_up", "Wi-Fi"),
                                          std::pair("cell_never_up", "5G")};

/// Adds `wifi_never_up` and `cell_never_up` to a finished run's summary: the users whose hop was
/// given messages and carried not a byte, in one direction or both.
void CountDeadHops(Summary& summary, const Network& wifi, const Network& cell);

/// A line for each of those figures that is not zero.
std::string DescribeDeadHops(const Summary& summary, const Network& wifi, const Network& cell);

} // namespace ns3::sew
