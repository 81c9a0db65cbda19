// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-device-profile.h"
#include "ns3/sew-remaining-work.h"

namespace ns3::sew
{

/// How much of the remaining work to do, and how fast.
struct DeadlinePlan
{
    uint64_t units = 0; ///< that are kept
    size_t point = 0;   ///< of the device's operating points
};

/**
 * EK-means' rule, for any learner: keep as many units as fit at the top frequency in the worst
 * case, then spend the slack on a lower one. `share` is the part of the processor's time that
 * training can expect.
 */
DeadlinePlan PlanForDeadline(const DeviceProfile& device,
                             const RemainingWork& remaining,
                             double secondsLeft,
                             double share = 1);

} // namespace ns3::sew
