// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-work.h"

#include <string>
#include <vector>

namespace ns3::sew
{

/// A board that trains: what counted work costs on it, in time and energy.
struct DeviceProfile
{
    /// A clock frequency, and the supply voltage that it needs.
    struct OperatingPoint
    {
        double hertz;
        double volts;
    };

    /// Only the cycles scale with the frequency.
    struct Cost
    {
        double cycles = 0;
        double storageSeconds = 0;
    };

    /// "glasses", "beaglebone" or "odroid", or else the path of a JSON file that changes one of
    /// them.
    static DeviceProfile Get(const std::string& name);

    /// Whether Get knows the name without reading a file.
    static bool IsBuiltIn(const std::string& name);

    /// The processor's cycles for the operations, and the storage's time for the bytes and seeks.
    Cost GetCost(const Work& work) const;

    /// k V^2, the dynamic energy of one cycle.
    double GetJoulesPerCycle(size_t point) const
    {
        return capacitance * points[point].volts * points[point].volts;
    }

    double memoryBytes = 0;
    std::vector<OperatingPoint> points; ///< the slowest first
    double capacitance = 0;             ///< k, in W / Hz / V^2
    double staticWatts = 0;             ///< all the time that it trains
    double storageWatts = 0;            ///< while storage is busy
    double readRate = 0;                ///< bytes/s, in sequence
    double writeRate = 0;
    double randomReadRate = 0; ///< in scattered pages of 4 KiB
    std::array<double, Work::OPERATION_COUNT> cycles{};
};

} // namespace ns3::sew
