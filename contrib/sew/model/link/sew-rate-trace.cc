// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-rate-trace.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <numeric>

namespace ns3::sew
{

double
RateTrace::GetPeak() const
{
    return *std::max_element(rates.begin(), rates.end());
}

double
RateTrace::GetMean() const
{
    return std::accumulate(rates.begin(), rates.end(), 0.0) / static_cast<double>(rates.size());
}

void
RateTrace::ScaleToPeak(double peak)
{
    const double old = GetPeak();
    if (old == 0)
    {
        Fail(file.path, " is all zero, so it cannot be scaled to a peak");
    }
    for (double& rate : rates)
    {
        rate = rate / old * peak;
    }
}

} // namespace ns3::sew
