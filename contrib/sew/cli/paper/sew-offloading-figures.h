// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "report/sew-gnuplot.h"
#include "sew-offloading-experiment.h"

namespace ns3::sew
{

/// Over the paper's whole run.
constexpr double PUBLISHED_VIOLATION_PERCENT = 13.8;

/// The paper's Figures 2a to 2c and 3a to 3c, in that order.
std::vector<Figure> MakeOffloadingFigures(const OffloadingExperiment& experiment);

} // namespace ns3::sew
