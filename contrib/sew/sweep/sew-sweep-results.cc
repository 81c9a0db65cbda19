// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-sweep-results.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <unordered_map>

namespace ns3::sew
{

SweepResults::SweepResults(SweepStore& store, Grid grid, const std::set<int64_t>& origins)
    : m_grid(std::move(grid)),
      m_numbers(m_grid.CountPoints() * m_grid.runs)
{
    UniteKeys(store, ReadRuns(store, origins));
}

std::vector<int64_t>
SweepResults::ReadRuns(SweepStore& store, const std::set<int64_t>& origins)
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
    return originOf;
}

void
SweepResults::UniteKeys(const SweepStore& store, const std::vector<int64_t>& originOf)
{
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

std::vector<double>
SweepResults::ListNumbers(size_t point, size_t key) const
{
    std::vector<double> values;
    values.reserve(m_grid.runs);
    for (size_t run = point * m_grid.runs; run < (point + 1) * m_grid.runs; ++run)
    {
        if (HasResult(run))
        {
            values.push_back(GetNumber(run, key));
        }
    }
    return values;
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

nlohmann::json
SweepResults::Describe(const std::string& command) const
{
    nlohmann::json sweep{{"command", command},
                         {"common", m_grid.common},
                         {"runs", m_grid.runs},
                         {"first_run", m_grid.firstRun},
                         {"axes", nlohmann::json::array()},
                         {"origins", nlohmann::json::array()}};
    for (const Axis& axis : m_grid.axes)
    {
        sweep["axes"].push_back({{"name", axis.name}, {"values", axis.values}});
    }
    for (const auto& [id, origin] : m_origins)
    {
        sweep["origins"].push_back(id);
    }
    return sweep;
}

std::optional<SweepResults>
SweepResults::FindFinished(SweepStore& store)
{
    const auto sweep = store.GetFinished();
    if (sweep.is_null())
    {
        return std::nullopt;
    }
    Grid grid{{}, sweep.at("common"), sweep.at("runs"), sweep.at("first_run")};
    for (const auto& axis : sweep.at("axes"))
    {
        grid.axes.push_back({axis.at("name"), axis.at("values")});
    }
    return SweepResults(store, grid, sweep.at("origins"));
}

} // namespace ns3::sew
