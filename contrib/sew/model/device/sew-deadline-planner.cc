// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-deadline-planner.h"

#include <algorithm>
#include <cmath>

namespace ns3::sew
{

DeadlinePlan
PlanForDeadline(const DeviceProfile& device,
                const Outlook& outlook,
                double secondsLeft,
                double share)
{
    const auto seconds = [&](const Work& work, size_t point) {
        const auto cost = device.GetCost(work);
        return cost.storageSeconds + cost.cycles / (share * device.points[point].hertz);
    };
    const auto perUnit = [&](size_t point) {
        return seconds(outlook.each, point) + seconds(outlook.eachLoad, 0);
    };
    const size_t top = device.points.size() - 1;
    const double room = secondsLeft - seconds(outlook.committed, top) - seconds(outlook.extra, top);
    const double fitting = room < 0 ? 0 : std::floor(room / std::max(perUnit(top), 1e-12));
    DeadlinePlan plan{static_cast<uint64_t>(std::min(fitting, static_cast<double>(outlook.units))),
                      outlook.pace == Outlook::BOTTOM ? 0 : top};
    if (outlook.pace == Outlook::TOP || outlook.pace == Outlook::BOTTOM ||
        (plan.units == 0 && outlook.units > 0))
    {
        return plan;
    }

    const auto joules = [&device](size_t point) {
        return device.GetJoulesPerCycle(point) + device.staticWatts / device.points[point].hertz;
    };
    for (size_t point = top; point-- > 0;)
    {
        const double kept = plan.units == 0 ? 0
                                            : seconds(outlook.extra, point) +
                                                  static_cast<double>(plan.units) * perUnit(point);
        if (seconds(outlook.committed, point) + seconds(outlook.hoped, point) + kept <=
                secondsLeft &&
            (outlook.pace == Outlook::SLOWEST_THAT_FITS || joules(point) < joules(plan.point)))
        {
            plan.point = point;
        }
    }
    return plan;
}

} // namespace ns3::sew
