// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-sweep-tables.h"

#include "sew-statistics.h"

#include <numeric>

namespace ns3::sew
{

namespace
{

/// A table whose first columns are the axes.
Table
StartTable(const Grid& grid, const std::vector<std::string>& columns)
{
    Table table;
    for (const Axis& axis : grid.axes)
    {
        table.columns.push_back(axis.name);
    }
    table.columns.insert(table.columns.end(), columns.begin(), columns.end());
    return table;
}

std::vector<Table::Cell>&
StartRow(const Grid& grid, Table& table, size_t point)
{
    auto& row = table.rows.emplace_back();
    row.reserve(table.columns.size() + grid.axes.size());
    for (const size_t index : grid.Locate(point))
    {
        row.emplace_back(grid.axes[row.size()].values[index]);
    }
    return row;
}

/// For each axis whose values have a unit, adds them as plain numbers. `points` has each row's.
void
AddPlainAxes(const Grid& grid, Table& table, const std::vector<size_t>& points)
{
    for (size_t axis = 0; axis < grid.axes.size(); ++axis)
    {
        const auto measures = grid.axes[axis].GetMeasures();
        if (!measures.empty() && !measures[0].unit.empty())
        {
            table.columns.push_back(grid.axes[axis].name + "_in_" + measures[0].unit);
            for (size_t row = 0; row < points.size(); ++row)
            {
                table.rows[row].emplace_back(measures[grid.Locate(points[row])[axis]].number);
            }
        }
    }
}

} // namespace

Table
MakeRunTable(const SweepResults& results)
{
    const Grid& grid = results.GetGrid();
    const auto& names = results.GetKeys();
    Table table = StartTable(grid, {"run"});
    table.columns.insert(table.columns.end(), names.begin(), names.end());
    std::vector<size_t> points;
    for (size_t run = 0; run < results.CountRuns(); ++run)
    {
        if (results.HasResult(run))
        {
            auto& row = StartRow(grid, table, points.emplace_back(run / grid.runs));
            row.emplace_back(static_cast<double>(grid.firstRun + run % grid.runs));
            for (size_t key = 0; key < names.size(); ++key)
            {
                row.emplace_back(results.GetNumber(run, key));
            }
        }
    }
    AddPlainAxes(grid, table, points);
    return table;
}

Table
MakeSummaryTable(const SweepResults& results, std::vector<size_t> keys)
{
    const Grid& grid = results.GetGrid();
    const auto& names = results.GetKeys();
    const bool all = keys.empty();
    keys.resize(all ? names.size() : keys.size());
    std::iota(keys.begin(), all ? keys.end() : keys.begin(), 0);
    Table table = StartTable(grid, {"runs"});
    for (const size_t key : keys)
    {
        table.columns.insert(table.columns.end(), {names[key] + "_mean", names[key] + "_ci95"});
    }
    std::vector<size_t> points(grid.CountPoints());
    std::iota(points.begin(), points.end(), 0);
    for (const size_t point : points)
    {
        double runs = 0;
        for (size_t run = point * grid.runs; run < (point + 1) * grid.runs; ++run)
        {
            runs += results.HasResult(run) ? 1 : 0;
        }
        auto& row = StartRow(grid, table, point);
        row.emplace_back(runs);
        for (const size_t key : keys)
        {
            const Estimate estimate = EstimateMean(results.ListNumbers(point, key));
            row.emplace_back(estimate.mean);
            row.emplace_back(estimate.margin);
        }
    }
    if (all)
    {
        AddPlainAxes(grid, table, points);
    }
    return table;
}

Table
MakeFailureTable(const SweepResults& results)
{
    const Grid& grid = results.GetGrid();
    Table table = StartTable(grid, {"run", "cause", "error_output"});
    for (const auto& [run, failure] : results.GetFailures())
    {
        auto& row = StartRow(grid, table, run / grid.runs);
        row.insert(
            row.end(),
            {static_cast<double>(grid.firstRun + run % grid.runs), failure.cause, failure.errors});
    }
    return table;
}

} // namespace ns3::sew
