// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-report.h"
#include "sweep/sew-sweep-results.h"

#include "ns3/sew-options.h"

namespace ns3::sew
{

/// What the figures of a sweep show.
struct PlotChoice
{
    std::vector<std::string> metrics; ///< if empty, the usual ones
    std::string x;                    ///< if empty, the first axis of numbers
    std::vector<std::string> at;      ///< NAME=VALUE, for the axes that are held

    static std::vector<OptionSpec> GetOptions();
    static PlotChoice Read(Options& options);

    /// Refuses names and values that the grid lacks.
    void Check(const Grid& grid) const;

    /// The files that the page may have, but for the figures of a script's own numbers.
    std::vector<std::string> ListFiles(const Grid& grid) const;

    std::vector<size_t> FindKeys(const SweepResults& results) const;

    /// Adds lines for one axis, and heat maps too for two; with more, it slices the grid.
    void AddFigures(Report& report, const SweepResults& results) const;
};

} // namespace ns3::sew
