// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-sweep-remarks.h"

#include "ns3/sew-error.h"
#include "ns3/sew-wearer-metrics.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{

/// ", at users=1; users=2", or nothing for a grid without axes.
std::string
NamePoints(const Grid& grid, const std::set<size_t>& points)
{
    constexpr size_t MOST_NAMED = 5;
    std::string places;
    for (auto point = points.begin(); point != points.end() && !grid.axes.empty(); ++point)
    {
        if (std::distance(points.begin(), point) == MOST_NAMED)
        {
            return Concat(places, " and ", points.size() - MOST_NAMED, " more points");
        }
        places += places.empty() ? ", at" : ";";
        const auto indices = grid.Locate(*point);
        for (size_t axis = 0; axis < indices.size(); ++axis)
        {
            places += Concat(' ', grid.axes[axis].name, '=', grid.axes[axis].values[indices[axis]]);
        }
    }
    return places;
}

void
RemarkOnDeadHops(const SweepResults& results, std::vector<std::string>& remarks)
{
    const auto& keys = results.GetKeys();
    for (const auto& [name, hop] : DEAD_HOP_KEYS)
    {
        const size_t key = std::find(keys.begin(), keys.end(), name) - keys.begin();
        size_t runs = 0;
        std::set<size_t> points;
        for (size_t run = 0; key < keys.size() && run < results.CountRuns(); ++run)
        {
            if (results.GetNumber(run, key) > 0)
            {
                ++runs;
                points.insert(run / results.GetGrid().runs);
            }
        }
        if (runs > 0)
        {
            const std::string places = NamePoints(results.GetGrid(), points);
            remarks.push_back(Concat("the ",
                                     hop,
                                     " hop never came up in ",
                                     runs,
                                     " of the runs",
                                     places,
                                     " (",
                                     name,
                                     ')'));
        }
    }
}

void
RemarkOnIdleSeeds(const SweepResults& results, std::vector<std::string>& remarks)
{
    const uint64_t runs = results.GetGrid().runs;
    size_t unvaried = 0;
    for (size_t first = 0; runs > 1 && first < results.CountRuns(); first += runs)
    {
        size_t same = 1;
        while (same < runs && results.AreSame(first, first + same))
        {
            ++same;
        }
        unvaried += same == runs ? 1 : 0;
    }
    if (unvaried > 0)
    {
        remarks.push_back(
            Concat("at ", unvaried, " of the points, every RngRun gave the same numbers"));
    }
}

void
RemarkOnIdleAxes(const SweepResults& results, std::vector<std::string>& remarks)
{
    size_t block = results.CountRuns();
    for (const Axis& axis : results.GetGrid().axes)
    {
        const size_t stride = block / axis.values.size(); // runs from one of its values to the next
        size_t run = 0;
        while (run < results.CountRuns() && results.AreSame(run, run - run % block + run % stride))
        {
            ++run;
        }
        if (run == results.CountRuns() && stride < block)
        {
            remarks.push_back("varying " + axis.name + " changed no number");
        }
        block = stride;
    }
}

} // namespace

std::vector<std::string>
ListRemarks(const SweepResults& results)
{
    std::vector<std::string> remarks;
    RemarkOnDeadHops(results, remarks);
    RemarkOnIdleSeeds(results, remarks);
    RemarkOnIdleAxes(results, remarks);
    return remarks;
}

} // namespace ns3::sew
