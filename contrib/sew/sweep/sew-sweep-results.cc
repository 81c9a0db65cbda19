// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-sweep-results.h"

#include "ns3/sew-dead-hops.h"
#include "ns3/sew-error.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <unordered_map>

namespace ns3::sew
{

SweepResults::SweepResults(SweepStore& store, Grid grid, const std::set<int64_t>& origins)
    : m_grid(std::move(grid)),
      m_numbers(m_grid.CountPoints() * m_grid.runs)
{
    std::unordered_map<std::string, size_t> points;
    for (size_t point = 0; point < m_numbers.size() / m_grid.runs; ++point)
    {
        points[m_grid.GetKey(point)] = point;
    }
    std::vector<int64_t> originOf(m_numbers.size());
    store.ForEachRun([&](const SweepStore::Run& stored) {
        const auto point = points.find(std::string(stored.arguments));
        if (point == points.end() || stored.rngRun - m_grid.firstRun >= m_grid.runs)
        {
            return;
        }
        const size_t run = point->second * m_grid.runs + stored.rngRun - m_grid.firstRun;
        if (origins.count(stored.origin) == 0)
        {
            if (stored.failure.empty())
            {
                m_outdated.insert(run);
            }
        }
        else if (stored.failure.empty())
        {
            originOf[run] = stored.origin;
            m_failures.erase(run);
            m_numbers[run].clear();
            const char* end = stored.numbers.data() + stored.numbers.size();
            for (const char* at = stored.numbers.data(); at < end; ++at)
            {
                at = std::from_chars(at, end, m_numbers[run].emplace_back(NAN)).ptr;
            }
        }
        else if (m_numbers[run].empty())
        {
            originOf[run] = stored.origin;
            m_failures[run] = {std::string(stored.failure), std::string(stored.errors)};
        }
    });

    // Keys are numbered in the order of the grid, so that the order in which runs ended never
    // shows.
    std::unordered_map<std::string, size_t> keys;
    std::map<int64_t, std::vector<size_t>> places;
    for (size_t run = 0; run < m_numbers.size(); ++run)
    {
        if (originOf[run] == 0)
        {
            continue;
        }
        const auto [entry, added] = places.try_emplace(originOf[run]);
        if (added)
        {
            for (const std::string key :
                 (m_origins[originOf[run]] = store.GetOrigins().at(originOf[run])).at("keys"))
            {
                if (keys.emplace(key, m_keys.size()).second)
                {
                    m_keys.push_back(key);
                }
                entry->second.push_back(keys[key]);
            }
        }
        std::vector<double> placed(m_numbers[run].empty() ? 0 : m_keys.size(), NAN);
        for (size_t i = 0; i < m_numbers[run].size(); ++i)
        {
            placed[entry->second.at(i)] = m_numbers[run][i];
        }
        m_numbers[run] = std::move(placed);
    }
}

std::vector<size_t>
SweepResults::ListMissing() const
{
    std::vector<size_t> missing;
    for (size_t run = 0; run < m_numbers.size(); ++run)
    {
        if (m_numbers[run].empty())
        {
            missing.push_back(run);
        }
    }
    return missing;
}

size_t
SweepResults::CountOutdated() const
{
    return std::count_if(m_outdated.begin(), m_outdated.end(), [this](size_t run) {
        return m_numbers[run].empty();
    });
}

size_t
SweepResults::FindKey(const std::string& name) const
{
    const auto found = std::find(m_keys.begin(), m_keys.end(), name);
    if (found == m_keys.end())
    {
        Fail("the runs have no number ", Quote(name), "; runs.csv lists them");
    }
    return found - m_keys.begin();
}

double
SweepResults::GetNumber(size_t run, size_t key) const
{
    return key < m_numbers[run].size() ? m_numbers[run][key] : NAN;
}

Estimate
SweepResults::GetEstimate(size_t point, size_t key) const
{
    std::vector<double> values;
    values.reserve(m_grid.runs);
    for (size_t run = point * m_grid.runs; run < (point + 1) * m_grid.runs; ++run)
    {
        if (!m_numbers[run].empty())
        {
            values.push_back(GetNumber(run, key));
        }
    }
    return EstimateMean(values);
}

bool
SweepResults::AreSame(size_t run, size_t other) const
{
    const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    return !m_numbers[run].empty() && std::equal(m_numbers[run].begin(),
                                                 m_numbers[run].end(),
                                                 m_numbers[other].begin(),
                                                 m_numbers[other].end(),
                                                 same);
}

std::vector<std::string>
SweepResults::ListDeadHops() const
{
    constexpr size_t MOST_NAMED = 5;
    std::vector<std::string> remarks;
    for (const auto& [name, hop] : DEAD_HOP_KEYS)
    {
        const size_t key = std::find(m_keys.begin(), m_keys.end(), name) - m_keys.begin();
        size_t runs = 0;
        std::set<size_t> points;
        for (size_t run = 0; key < m_keys.size() && run < m_numbers.size(); ++run)
        {
            if (GetNumber(run, key) > 0)
            {
                ++runs;
                points.insert(run / m_grid.runs);
            }
        }
        std::string places;
        for (auto point = points.begin(); point != points.end() && !m_grid.axes.empty(); ++point)
        {
            if (std::distance(points.begin(), point) == MOST_NAMED)
            {
                places += " and " + Concat(points.size() - MOST_NAMED, " more points");
                break;
            }
            places += places.empty() ? ", at" : ";";
            const auto indices = m_grid.Locate(*point);
            for (size_t axis = 0; axis < indices.size(); ++axis)
            {
                places += Concat(' ',
                                 m_grid.axes[axis].name,
                                 '=',
                                 m_grid.axes[axis].values[indices[axis]]);
            }
        }
        if (runs > 0)
        {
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
    return remarks;
}

std::vector<std::string>
SweepResults::ListRemarks() const
{
    std::vector<std::string> remarks = ListDeadHops();
    size_t unvaried = 0;
    for (size_t first = 0; m_grid.runs > 1 && first < m_numbers.size(); first += m_grid.runs)
    {
        size_t same = 1;
        while (same < m_grid.runs && AreSame(first, first + same))
        {
            ++same;
        }
        unvaried += same == m_grid.runs ? 1 : 0;
    }
    if (unvaried > 0)
    {
        remarks.push_back(
            Concat("at ", unvaried, " of the points, every RngRun gave the same numbers"));
    }
    size_t block = m_numbers.size();
    for (const Axis& axis : m_grid.axes)
    {
        const size_t stride = block / axis.values.size(); // runs from one of its values to the next
        size_t run = 0;
        while (run < m_numbers.size() && AreSame(run, run - run % block + run % stride))
        {
            ++run;
        }
        if (run == m_numbers.size() && stride < block)
        {
            remarks.push_back("varying " + axis.name + " changed no number");
        }
        block = stride;
    }
    return remarks;
}

Table
SweepResults::StartTable(const std::vector<std::string>& columns) const
{
    Table table;
    for (const Axis& axis : m_grid.axes)
    {
        table.columns.push_back(axis.name);
    }
    table.columns.insert(table.columns.end(), columns.begin(), columns.end());
    return table;
}

std::vector<Table::Cell>&
SweepResults::StartRow(Table& table, size_t point) const
{
    auto& row = table.rows.emplace_back();
    row.reserve(table.columns.size() + m_grid.axes.size());
    for (const size_t index : m_grid.Locate(point))
    {
        row.emplace_back(m_grid.axes[row.size()].values[index]);
    }
    return row;
}

void
SweepResults::AddPlainAxes(Table& table, const std::vector<size_t>& points) const
{
    for (size_t axis = 0; axis < m_grid.axes.size(); ++axis)
    {
        const auto measures = m_grid.axes[axis].GetMeasures();
        if (!measures.empty() && !measures[0].unit.empty())
        {
            table.columns.push_back(m_grid.axes[axis].name + "_in_" + measures[0].unit);
            for (size_t row = 0; row < points.size(); ++row)
            {
                table.rows[row].emplace_back(measures[m_grid.Locate(points[row])[axis]].number);
            }
        }
    }
}

std::set<std::string>
SweepResults::ListInputs() const
{
    std::set<std::string> inputs;
    for (const auto& [id, origin] : m_origins)
    {
        for (const auto& [path, checksum] : origin.at("inputs").items())
        {
            inputs.insert(path);
        }
    }
    return inputs;
}

Table
SweepResults::GetRunTable() const
{
    Table table = StartTable({"run"});
    table.columns.insert(table.columns.end(), m_keys.begin(), m_keys.end());
    std::vector<size_t> points;
    for (size_t run = 0; run < m_numbers.size(); ++run)
    {
        if (!m_numbers[run].empty())
        {
            auto& row = StartRow(table, points.emplace_back(run / m_grid.runs));
            row.emplace_back(static_cast<double>(m_grid.firstRun + run % m_grid.runs));
            for (size_t key = 0; key < m_keys.size(); ++key)
            {
                row.emplace_back(GetNumber(run, key));
            }
        }
    }
    AddPlainAxes(table, points);
    return table;
}

Table
SweepResults::GetSummaryTable(std::vector<size_t> keys) const
{
    const bool all = keys.empty();
    keys.resize(all ? m_keys.size() : keys.size());
    std::iota(keys.begin(), all ? keys.end() : keys.begin(), 0);
    Table table = StartTable({"runs"});
    for (const size_t key : keys)
    {
        table.columns.insert(table.columns.end(), {m_keys[key] + "_mean", m_keys[key] + "_ci95"});
    }
    std::vector<size_t> points(m_numbers.size() / m_grid.runs);
    std::iota(points.begin(), points.end(), 0);
    for (const size_t point : points)
    {
        const auto* first = &m_numbers[point * m_grid.runs];
        auto& row = StartRow(table, point);
        row.emplace_back(
            static_cast<double>(std::count_if(first, first + m_grid.runs, [](const auto& numbers) {
                return !numbers.empty();
            })));
        for (const size_t key : keys)
        {
            const Estimate estimate = GetEstimate(point, key);
            row.emplace_back(estimate.mean);
            row.emplace_back(estimate.margin);
        }
    }
    if (all)
    {
        AddPlainAxes(table, points);
    }
    return table;
}

Table
SweepResults::GetFailureTable() const
{
    Table table = StartTable({"run", "cause", "error_output"});
    for (const auto& [run, failure] : m_failures)
    {
        auto& row = StartRow(table, run / m_grid.runs);
        row.insert(row.end(),
                   {static_cast<double>(m_grid.firstRun + run % m_grid.runs),
                    failure.cause,
                    failure.errors});
    }
    return table;
}

} // namespace ns3::sew
