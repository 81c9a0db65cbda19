// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-rate-trace.h"

#include "ns3/sew-error.h"
#include "ns3/sew-hash-random.h"

#include <algorithm>
#include <numeric>

namespace ns3::sew
{

double
RateTrace::GetBits(size_t row, double bytes) const
{
    // One neighbouring size's own sample, stretched as the medians are; the nearer size gets more
    // of the rows. A blend of two samples would smooth the tail away.
    const size_t high = std::lower_bound(sizes.begin() + 1, sizes.end() - 1, bytes) - sizes.begin();
    const size_t low = high - 1;
    const double share = std::max(0.0, (bytes - sizes[low]) / (sizes[high] - sizes[low]));
    const size_t chosen = RandomUniform(0, row + 1) < share ? high : low;
    const double seconds = typical[low] + share * (typical[high] - typical[low]);
    return sizeBits[row * sizes.size() + chosen] * seconds / typical[chosen];
}

double
RateTrace::GetBackBits(size_t row, double bytes, double bitsUp) const
{
    const double wait = std::clamp(busyBits[row] - backBits[row], 0.0, bitsUp);
    return wait + backBits[row] + std::max(0.0, GetBits(row, bytes) - GetBits(row, sizes[0]));
}

double
RateTrace::GetPeak() const
{
    return std::reduce(rates.begin(), rates.end(), 0.0, [](double a, double b) {
        return std::max(a, b);
    });
}

double
RateTrace::GetMean() const
{
    if (!seconds.empty())
    {
        return std::inner_product(rates.begin(), rates.end(), seconds.begin(), 0.0) /
               std::accumulate(seconds.begin(), seconds.end(), 0.0);
    }
    return std::reduce(rates.begin(), rates.end()) / static_cast<double>(rates.size());
}

void
RateTrace::ScaleToPeak(double peak)
{
    const double old = GetPeak();
    if (old == 0)
    {
        Fail(file.path, " is all zero, so it cannot be scaled to a peak");
    }
    sampleSum = sampleSum / old * peak;
    for (double& rate : rates)
    {
        rate = rate / old * peak;
    }
}

} // namespace ns3::sew
