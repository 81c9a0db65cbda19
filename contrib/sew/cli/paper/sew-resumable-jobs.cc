// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-resumable-jobs.h"

#include "sweep/sew-job-loop.h"

#include "ns3/rng-seed-manager.h"
#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"
#include "ns3/sew-sweep-report.h"

#include <iostream>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

ResumableJobs::ResumableJobs(const PaperRequest& request,
                             std::string label,
                             const std::string& settings,
                             std::vector<std::string> inputs)
    : m_folder(request.out / ".sew-jobs"),
      m_workers(request.jobs),
      m_label(std::move(label)),
      m_inputs(std::move(inputs))
{
    static const std::string build = DescribeBuild(sweep::ListOwnFiles());
    m_origin = Concat(build,
                      RngSeedManager::GetSeed(),
                      ' ',
                      RngSeedManager::GetRun(),
                      '\n',
                      ListOf(request.defaults),
                      '\n',
                      settings);
    for (const std::string& input : m_inputs)
    {
        m_origin += '\n' + m_watch.GetChecksum(input);
    }
}

std::filesystem::path
ResumableJobs::PathOf(size_t job) const
{
    return m_folder / Concat(m_label, '-', job, '-', std::hex, std::hash<std::string>()(m_origin));
}

std::optional<Series>
ResumableJobs::Find(size_t job) const
{
    const auto kept =
        nlohmann::json::from_cbor(exists(PathOf(job)) ? ReadFile(PathOf(job)) : "", true, false);
    return kept.contains("origin") && kept["origin"] == m_origin
               ? std::optional(kept.at("series").get<Series>())
               : std::nullopt;
}

void
ResumableJobs::Keep(size_t job, const Series& series)
{
    for (const std::string& input : m_inputs)
    {
        m_watch.RefuseChange(input);
    }
    std::string bytes;
    nlohmann::json::to_cbor({{"origin", m_origin}, {"series", series}}, bytes);
    WriteFile(PathOf(job), bytes);
}

std::vector<Series>
ResumableJobs::Run(size_t count, const std::function<Series(size_t)>& job)
{
    Temporary::RemoveAbandoned(m_folder);
    std::vector<Series> results(count);
    std::vector<size_t> missing;
    for (size_t i = 0; i < count; ++i)
    {
        if (auto kept = Find(i))
        {
            results[i] = *std::move(kept);
        }
        else
        {
            missing.push_back(i);
        }
    }
    const auto make = [&](size_t i) {
        return ChildTask{[&, i] { nlohmann::json::to_cbor(job(missing[i]), std::cout); }};
    };
    RunJobs({m_label, missing.size(), m_workers}, make, [&](const Ending& ending) {
        ending.RefuseFailure();
        const size_t done = missing[ending.id];
        results[done] = nlohmann::json::from_cbor(ending.out).get<Series>();
        Keep(done, results[done]);
    });
    return results;
}

} // namespace ns3::sew
