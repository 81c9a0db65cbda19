// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-plot-choice.h"

namespace ns3::sew
{

/// Writes report.html with its figures, and returns its path.
std::filesystem::path WriteSweepPage(const SweepResults& results,
                                     const std::string& command,
                                     const PlotChoice& choice,
                                     const std::filesystem::path& folder,
                                     size_t jobs);

} // namespace ns3::sew
