// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <vector>

namespace ns3::sew
{

/// What independent runs say of a mean. With one run, the margin is NaN.
struct Estimate
{
    double mean = 0;
    double margin = 0; ///< half of the 95% Student-t interval
};

/// It is NaN if any of the values is.
Estimate EstimateMean(const std::vector<double>& values);

} // namespace ns3::sew
