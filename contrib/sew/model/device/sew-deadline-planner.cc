// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-deadline-planner.h"

#include <algorithm>
#include <cmath>

namespace ns3::sew
{

DeadlinePlan
PlanForDeadline(const DeviceProfile& device,
                const RemainingWork& remaining,
                double secondsLeft,
                double share)
{
    const auto seconds = [&](const Work& work, size_t point) {
        const auto cost = device.GetCost(work);
        return cost.storageSeconds + cost.cycles / (share * device.points[point].hertz);
    };
    const auto perUnit = [&](size_t point) {
        return seconds(remaining.each, point) + seconds(remaining.eachLoad, 0);
    };
    const size_t top = device.points.size() - 1;
    const double room =
        secondsLeft - seconds(remaining.committed, top) - seconds(remaining.extra, top);
    const double fitting = room < 0 ? 0 : std::floor(room / std::max(perUnit(top), 1e-12));
    DeadlinePlan plan{
        static_cast<uint64_t>(std::min(fitting, static_cast<double>(remaining.units))),
        remaining.pace == RemainingWork::BOTTOM ? 0 : top};
    if (remaining.pace == RemainingWork::TOP || remaining.pace == RemainingWork::BOTTOM ||
        (plan.units == 0 && remaining.units > 0))
    {
        return plan;
    }

    const auto joules = [&device](size_t point) {
        return device.GetJoulesPerCycle(point) + device.staticWatts / device.points[point].hertz;
    };
    for (size_t point = top; point-- > 0;)
    {
        const double kept = plan.units == 0 ? 0
                                            : seconds(remaining.extra, point) +
                                                  static_cast<double>(plan.units) * perUnit(point);
        if (seconds(remaining.committed, point) + seconds(remaining.hoped, point) + kept <=
                secondsLeft &&
            (remaining.pace == RemainingWork::SLOWEST_THAT_FITS ||
             joules(point) < joules(plan.point)))
        {
            plan.point = point;
        }
    }
    return plan;
}

} // namespace ns3::sew
