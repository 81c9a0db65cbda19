// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-gnuplot.h"
#include "sweep/sew-sweep-results.h"

namespace ns3::sew
{

/// A plane of a grid: one or two axes vary, and the others hold a value.
struct Slice
{
    size_t x = 0;
    std::optional<size_t> y;
    std::vector<size_t> indices; ///< for each axis; those of x and y are ignored
    std::string suffix;          ///< of its files' names
};

/// A number against x with its 95% intervals, and a line for each value of y.
Figure MakeLineFigure(const SweepResults& results, const Slice& slice, size_t key);

/// A number's mean over x and y, in colour.
Figure MakeHeatMap(const SweepResults& results, const Slice& slice, size_t key);

} // namespace ns3::sew
