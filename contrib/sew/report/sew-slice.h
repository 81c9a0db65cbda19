// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-gnuplot.h"
#include "sew-statistics.h"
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

/// The name of a number, as figures give it.
std::string LabelOfKey(const std::string& key);

/// What the figures of a slice share: a name that starts with `kind`, the start of the caption, and
/// the commands for the marks and the title.
Figure StartSliceFigure(const SweepResults& results,
                        const Slice& slice,
                        size_t key,
                        const char* kind);

/// At these indices into the values of x and y.
Estimate EstimateAt(const SweepResults& results, Slice slice, size_t key, size_t x, size_t y);

} // namespace ns3::sew
