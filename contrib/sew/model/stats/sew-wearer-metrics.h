// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

// The parts of a summary that are read from wearers at the end, and not added up frame by frame.

#include "ns3/sew-summary.h"
#include "ns3/sew-wearer.h"

#include <array>

namespace ns3::sew
{

/// Each hop's key in a summary, and its name. A hop that never came up loses frames as a slow one
/// does, so a run says which it was.
inline constexpr std::array DEAD_HOP_KEYS{std::pair("wifi_never_up", "Wi-Fi"),
                                          std::pair("cell_never_up", "5G")};

/// Whether it has been given messages and never came up, in one direction or both.
bool NeverCameUp(const Hop& hop);

/// Idle energy since each one's time in `from`, the batteries of those who have one, and the hops
/// that never came up.
Metrics GetStateMetrics(const std::vector<Wearer>& wearers, const std::vector<Time>& from);

/// The time, energy and score of a wearer's training; empty without any.
Metrics GetTrainingMetrics(const Wearer& wearer);

/// Each key's mean over those who have it. A deadline is met only if all meet it.
Metrics AverageTraining(const std::vector<Metrics>& each);

} // namespace ns3::sew
