// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "report/sew-report.h"
#include "sew-paper-request.h"

#include <limits>

namespace ns3::sew
{

// The experiments in Boukhobza's slides, one in each file. Each runs its jobs, and adds its tables
// and figure to the report and its rows to `headlines`.

/// K-means and K-MLIO: the share of time in I/O.
void ReportIoShare(const PaperRequest& request, Report& report, Table& headlines);

/// PIGMMaLION: the time saved against EM.
void ReportMixtures(const PaperRequest& request, Report& report, Table& headlines);

/// RaFIO: the time to build a forest.
void ReportForests(const PaperRequest& request, Report& report, Table& headlines);

/// EK-means: deadlines and energy.
void ReportDeadlines(const PaperRequest& request, Report& report, Table& headlines);

/// A cell for which there is no result.
constexpr double NO_RESULT = std::numeric_limits<double>::quiet_NaN();

/// The commands that start a bar chart.
constexpr const char* BAR_STYLE = R"(set style data histograms
set style histogram clustered gap 1.5
set style fill solid 0.9 noborder
unset grid
set grid ytics lc rgb '#dddddd' lt 1 lw 0.5
set xtics scale 0
)";

} // namespace ns3::sew
