// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-rate-trace.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <numeric>

namespace ns3::sew
{

double
RateTrace::GetBits(size_t row, double bytes, bool back) const
{
    const double* bits = &sizeBits[row * sizes.size()];
    const size_t last = sizes.size() - 1;
    // Between the two nearest sizes; beyond the largest, along the line from the smallest.
    const size_t high = std::lower_bound(sizes.begin() + 1, sizes.end() - 1, bytes) - sizes.begin();
    const size_t low = bytes > sizes[last] ? 0 : high - 1;
    const double share = std::max(0.0, (bytes - sizes[low]) / (sizes[high] - sizes[low]));
    return bits[low] + share * (bits[high] - bits[low]) + (back ? backBits[row] - bits[0] : 0);
}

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
