// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-paper.h"
#include "sew-series.h"

namespace ns3::sew
{

// The runs behind the slides' results. A Series maps "METHOD.FIGURE" to the summary's figure in
// each of that method's runs, in order.

inline const std::vector<double> SEPARATIONS{-0.2, 0, 0.2};

/// K-means by classic, k-mlio and stream on a BeagleBone: one Series for each N/M.
std::vector<Series> RunIoShare(const PaperRequest& request, const std::vector<double>& ratios);

/// Mixtures by every method, and by classic in ample memory as "ample": one Series for each
/// separation and seed, with runs at N/M = 2, 4 and 8.
std::vector<Series> RunMixtures(const PaperRequest& request);

struct ForestData
{
    std::string label;
    std::vector<Series> ratios; ///< classic, rafio and stream at each N/M
};

std::vector<ForestData> RunForests(const PaperRequest& request, const std::vector<double>& ratios);

/// On an ODROID, five seeds for each separation: "k-mlio" without a deadline, and "ek-means" and
/// "stream" under each. Rows and deadlines are multiplied by `scale`.
std::vector<Series> RunDeadlines(const PaperRequest& request,
                                 const std::vector<double>& deadlines,
                                 double scale);

} // namespace ns3::sew
