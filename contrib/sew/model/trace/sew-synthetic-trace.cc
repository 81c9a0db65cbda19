// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-synthetic-trace.h"

#include "ns3/sew-indexed-random.h"

#include <algorithm>
#include <map>

namespace ns3::sew
{

namespace
{
struct TraceShape
{
    size_t rows;
    double moveChance;                  ///< that a step leaves its level
    double correlation;                 ///< between one level and the next, on a normal scale
    std::map<double, double> quantiles; ///< percent to Mbit/s
};

double
Interpolate(const std::map<double, double>& points, double x)
{
    const auto high = x > 0 ? points.lower_bound(x) : std::next(points.begin());
    const auto low = std::prev(high);
    return low->second +
           (high->second - low->second) * (x - low->first) / (high->first - low->first);
}

/// Draws an autoregressive normal series, then gives each value the quantile of its rank.
RateTrace
DrawTrace(const TraceShape& shape, int64_t stream)
{
    IndexedRandom random;
    random.AssignStreams(stream);
    std::vector<std::pair<double, size_t>> levels(shape.rows);
    double level = 0;
    for (size_t row = 0; row < shape.rows; ++row)
    {
        if (row == 0 || random.Uniform(3 * row) < shape.moveChance)
        {
            const double normal = std::sqrt(2 * random.Exponential(3 * row + 1)) *
                                  std::cos(2 * M_PI * random.Uniform(3 * row + 2));
            const double kept = row == 0 ? 0 : shape.correlation;
            level = kept * level + std::sqrt(1 - kept * kept) * normal;
        }
        levels[row] = {level, row};
    }
    std::sort(levels.begin(), levels.end());
    RateTrace trace;
    trace.format = "synthetic";
    trace.rates.resize(shape.rows);
    for (size_t rank = 0; rank < shape.rows; ++rank)
    {
        const double percent =
            100.0 * static_cast<double>(rank) / static_cast<double>(shape.rows - 1);
        trace.rates[levels[rank].second] = 1e6 * Interpolate(shape.quantiles, percent);
    }
    return trace;
}
} // namespace

// clang-format off
RateTrace
SyntheticWifiTrace(int64_t stream)
{
    return DrawTrace({3000, 0.125, 0.53,
                      {{0, 1}, {5, 74}, {10, 246}, {20, 373}, {30, 438}, {40, 566}, {50, 720},
                       {60, 808}, {70, 808}, {80, 1078}, {90, 1198}, {95, 1483}, {100, 1500}}},
                     stream);
}

RateTrace
SyntheticCellTrace(int64_t stream)
{
    return DrawTrace({11024, 1, 0.915,
                      {{0, 0}, {1, 13.4}, {5, 28.2}, {10, 34.4}, {20, 39.5}, {30, 44.5}, {40, 57.4},
                       {50, 68.9}, {60, 74.4}, {70, 82.8}, {80, 91.4}, {90, 101.2}, {95, 110.9},
                       {99, 201.5}, {100, 230.7}}},
                     stream);
}

// clang-format on

} // namespace ns3::sew
