// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-series.h"

#include "report/sew-statistics.h"

namespace ns3::sew
{

std::vector<double>
Gather(const std::vector<Series>& all, const std::function<std::vector<double>(const Series&)>& get)
{
    std::vector<double> values;
    for (const Series& series : all)
    {
        const std::vector<double> more = get(series);
        values.insert(values.end(), more.begin(), more.end());
    }
    return values;
}

double
MeanOf(const std::vector<double>& values)
{
    return EstimateMean(values).mean;
}

double
MeanOf(const std::vector<Series>& all, const std::string& key)
{
    return MeanOf(Gather(all, [&key](const Series& series) { return series.at(key); }));
}

} // namespace ns3::sew
