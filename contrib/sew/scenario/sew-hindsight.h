// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-wearer.h"

namespace ns3::sew
{

/// What the oracle may look at, and no other controller.
struct Hindsight
{
    const std::vector<Wearer>& wearers;
    Time origin;   ///< of the first frame
    Time from;     ///< when the summary starts to count
    Time duration; ///< with `steps`, whichever ends first
    uint64_t steps;
    bool throughout; ///< the first wearer has no start or stop of its own
};

/// Gives the first wearer's oracle its plan, and returns the mean cost that the run must show. A
/// scenario in which one frame can affect another is an Error, since the plan would be no bound.
double PlanInHindsight(const Hindsight& world);

} // namespace ns3::sew
