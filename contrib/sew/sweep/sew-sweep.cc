// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-sweep.h"

#include "ns3/sew-arguments.h"
#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <cmath>
#include <iostream>

namespace ns3::sew
{

namespace
{

void
RefuseFailedCheck(const JobResult& result)
{
    if (!result.failure.empty())
    {
        Fail(result.failure);
    }
}

} // namespace

Sweep::Sweep(Request request, SweepStore& store, Dispatcher& dispatcher)
    : m_request(std::move(request)),
      m_store(store),
      m_dispatcher(dispatcher)
{
    Identify();
    Load();
    Check(m_results->ListMissing());
}

SweepJob
Sweep::MakeJob(size_t run) const
{
    const Grid& grid = m_request.grid;
    SweepJob job{run, m_request.program, grid.GetArguments(run / grid.runs), m_request.seconds};
    job.arguments.push_back("--RngRun=" + std::to_string(grid.firstRun + run % grid.runs));
    return job;
}

SweepJob
Sweep::MakeCheck(size_t point, uint64_t id) const
{
    SweepJob job = MakeJob(point * m_request.grid.runs);
    job.id = id;
    job.checks = true;
    job.seconds = job.seconds > 0 ? std::max(job.seconds, 60.0) : 0; // setting up is no run
    return job;
}

void
Sweep::Identify()
{
    std::set<std::string> builds;
    const auto make = [this](size_t rank) {
        SweepJob job = MakeCheck(0, rank);
        job.identifies = true;
        return job;
    };
    m_dispatcher.Run("", m_dispatcher.GetRanks(), make, [&](const JobResult& result) {
        RefuseFailedCheck(result);
        builds.insert(result.build);
        m_first = result.id == 0 ? result : m_first;
    });
    if (builds.size() > 1)
    {
        Fail("the ranks do not all have the same program and libraries");
    }
    for (const std::string& file : m_first.buildFiles)
    {
        m_files.Watch(file);
    }
}

void
Sweep::Check(const std::vector<size_t>& missing)
{
    if (missing.empty() || !m_first.stopped) // a script that cannot stop early is checked only once
    {
        return;
    }
    // A diagonal of the grid meets every value; of a long axis, an even sample with both ends.
    constexpr size_t MOST_CHECKS = 32;
    const Grid& grid = m_request.grid;
    size_t longest = 1;
    for (const Axis& axis : grid.axes)
    {
        longest = std::max(longest, std::min(axis.values.size(), MOST_CHECKS));
    }
    std::vector<size_t> points;
    for (size_t step = 1; step < longest; ++step)
    {
        std::vector<size_t> indices;
        for (const Axis& axis : grid.axes)
        {
            indices.push_back(step * (axis.values.size() - 1) / (longest - 1));
        }
        points.push_back(grid.GetPoint(indices));
    }

    // A setting may be idle at some points, as --learningRate is beside a fixed baseline.
    auto idle = m_first.unused;
    const auto checkPoints = [&] {
        m_dispatcher.Run(
            "",
            points.size(),
            [&](size_t i) { return MakeCheck(points[i], i); },
            [&idle](const JobResult& result) {
                RefuseFailedCheck(result);
                for (auto setting = idle.begin(); setting != idle.end();)
                {
                    setting = result.unused.count(setting->first) > 0 ? std::next(setting)
                                                                      : idle.erase(setting);
                }
            });
    };
    checkPoints();
    if (!idle.empty())
    {
        points.resize(std::min<size_t>(grid.CountPoints(), 256));
        for (size_t i = 0; i < points.size(); ++i)
        {
            points[i] = i * 1'000'003 % grid.CountPoints(); // a prime, so that they scatter
        }
        checkPoints();
    }
    if (!idle.empty())
    {
        Fail(idle.begin()->second);
    }
}

std::vector<std::string>
Sweep::ListNamedFiles(size_t point)
{
    std::vector<std::string> files;
    for (const std::string& argument : m_request.grid.GetArguments(point))
    {
        if (std::string value = ValueOfArgument(argument); !m_files.GetChecksum(value).empty())
        {
            files.push_back(std::move(value));
        }
    }
    return files;
}

bool
Sweep::Run(const std::string& label)
{
    if (!m_store.IsOnDisk())
    {
        m_store.CreateOnDisk();
        Load(); // another sweep may have been here since
    }
    const auto missing = m_results->ListMissing();
    if (missing.empty())
    {
        return false;
    }
    const auto make = [&](size_t i) {
        ListNamedFiles(missing[i] / m_request.grid.runs); // before the run reads them
        return MakeJob(missing[i]);
    };
    m_dispatcher.Run(label, missing.size(), make, [this](const JobResult& result) {
        Store(result);
    });
    Load();
    return true;
}

void
Sweep::Store(const JobResult& result)
{
    const Grid& grid = m_request.grid;
    const size_t point = result.id / grid.runs;
    auto files = ListNamedFiles(point);
    files.insert(files.begin(), result.inputs.begin(), result.inputs.end());
    std::map<std::string, std::string> inputs;
    for (const std::string& file : files)
    {
        m_files.RefuseChange(file);
        inputs[file] = m_files.GetChecksum(file);
    }
    // A child that was only forked runs what this process has loaded, whatever is on disk.
    for (size_t i = 0; !m_request.program.empty() && i < m_first.buildFiles.size(); ++i)
    {
        m_files.RefuseChange(m_first.buildFiles[i]);
    }

    const bool failed = !result.failure.empty();
    PassOnNotes(failed ? "" : result.errors);
    std::vector<std::string> keys;
    std::string numbers;
    for (const auto& [key, value] : failed ? Metrics() : result.metrics)
    {
        keys.push_back(key);
        numbers.append(std::isfinite(value) ? ToText(value) : "").push_back(',');
    }
    const int64_t origin = m_store.FindOrigin({{"build", m_first.build},
                                               {"inputs", inputs},
                                               {"keys", keys},
                                               {"synthetic", result.synthetic}});
    m_store.Add({grid.GetKey(point),
                 grid.firstRun + result.id % grid.runs,
                 origin,
                 numbers,
                 result.failure,
                 failed ? result.errors : ""});

    // Points may differ in their numbers, as in the shares of their configurations, so only a near
    // miss is taken for a slip.
    for (const std::string& metric : m_request.metrics)
    {
        if (const std::string near = FindNearest(metric, keys);
            !near.empty() && near != metric &&
            std::isdigit(static_cast<unsigned char>(metric.back())) == 0)
        {
            Fail("--metric: the runs have no number ", Quote(metric), "; did you mean ", near, "?");
        }
    }
}

void
Sweep::PassOnNotes(const std::string& errors)
{
    constexpr size_t MOST_NOTES = 10;
    for (const std::string& line : SplitList(errors, '\n'))
    {
        if (line.rfind("sew: ", 0) == 0 && m_notes.size() < MOST_NOTES &&
            m_notes.insert(line).second)
        {
            std::cerr << line << '\n';
        }
    }
}

void
Sweep::Load()
{
    std::set<int64_t> current;
    for (const auto& [id, origin] : m_store.GetOrigins())
    {
        const auto inputs = origin.at("inputs").get<std::map<std::string, std::string>>();
        const auto unchanged = [this](const auto& input) {
            return !input.second.empty() && m_files.GetChecksum(input.first) == input.second;
        };
        if (origin.at("build") == m_first.build &&
            std::all_of(inputs.begin(), inputs.end(), unchanged))
        {
            current.insert(id);
        }
    }
    m_results.emplace(m_store, m_request.grid, current);
}

} // namespace ns3::sew
