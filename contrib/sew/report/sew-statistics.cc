// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-statistics.h"

#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <map>
#include <numeric>

namespace ns3::sew
{

Estimate
EstimateMean(const std::vector<double>& values)
{
    const auto count = static_cast<double>(values.size());
    // From the first value, so that equal values give it exactly, with no spread.
    const double first = values.empty() ? NAN : values[0];
    const double mean =
        first +
        std::accumulate(values.begin(), values.end(), 0.0, [first](double sum, double value) {
            return sum + (value - first);
        }) / count;
    if (values.size() < 2)
    {
        return {mean, NAN};
    }
    const double squares =
        std::accumulate(values.begin(), values.end(), 0.0, [mean](double sum, double value) {
            return sum + (value - mean) * (value - mean);
        });
    const double deviation = std::sqrt(squares / (count - 1));
    static std::map<size_t, double> quantiles; // each takes longer than a short run's whole row
    double& t = quantiles[values.size()];
    t = t > 0 ? t : boost::math::quantile(boost::math::students_t(count - 1), 0.975);
    return {mean, t * deviation / std::sqrt(count)};
}

} // namespace ns3::sew
