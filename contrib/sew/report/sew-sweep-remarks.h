// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sweep/sew-sweep-results.h"

namespace ns3::sew
{

/// What a reader should know: that a hop never came up, or that the seed or an axis changed
/// nothing.
std::vector<std::string> ListRemarks(const SweepResults& results);

} // namespace ns3::sew
