// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

// Time's own conversions go through 128-bit fixed point, and each costs about as much as an event.

#include "ns3/nstime.h"

#include <limits>

namespace ns3::sew
{

/// A time step that no run reaches.
constexpr int64_t NEVER = std::numeric_limits<int64_t>::max();

namespace detail
{
[[gnu::noinline]] inline double
ReadResolution()
{
    return Seconds(1).GetDouble();
}
} // namespace detail

/// Read at first use, since a script may set ns-3's resolution when it starts.
inline double
StepsPerSecond()
{
    static const double steps = detail::ReadResolution();
    return steps;
}

inline double
ToSeconds(const Time& time)
{
    return static_cast<double>(time.GetTimeStep()) / StepsPerSecond();
}

/// The nearest whole step to a count that is not negative, kept low enough that two can be added.
inline int64_t
RoundSteps(double steps)
{
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): llround is a library call
    return steps < 4e18 ? static_cast<int64_t>(steps + 0.5) : NEVER / 2;
}

inline Time
FromSeconds(double seconds)
{
    return Time(RoundSteps(seconds * StepsPerSecond()));
}

/// Rounded down, where a script has set a finer resolution.
inline int64_t
ToNanoseconds(const Time& time)
{
    return StepsPerSecond() == 1e9 ? time.GetTimeStep() : time.GetNanoSeconds();
}

/// For a resolution of nanoseconds or finer.
inline Time
FromNanoseconds(int64_t nanoseconds)
{
    return Time(nanoseconds * static_cast<int64_t>(StepsPerSecond() / 1e9));
}

} // namespace ns3::sew
