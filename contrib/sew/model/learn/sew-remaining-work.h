// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-work.h"

#include <functional>

namespace ns3::sew
{

/// The worst case of what a learner still has to do, in units that it could drop: chunks, say.
struct RemainingWork
{
    /// How fast the next step should run.
    enum Pace
    {
        TOP,
        BOTTOM,
        SLOWEST_THAT_FITS,
        CHEAPEST_THAT_FITS, ///< counting static power too
    };

    Pace pace = SLOWEST_THAT_FITS;
    uint64_t units = 0;
    Work each{};
    Work committed{}; ///< whatever is dropped
    Work extra{};     ///< once, if any unit is kept
    Work eachLoad{};  ///< a further part of each unit, which runs at the bottom frequency
    Work hoped{};     ///< to leave time for if possible, without dropping a unit for it
};

/// Sets the pace for what follows, and returns how many of the units fit before the deadline.
using Pacer = std::function<uint64_t(const RemainingWork&)>;

} // namespace ns3::sew
