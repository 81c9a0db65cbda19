// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-results.h"

#include "ns3/sew-error.h"
#include "ns3/sew-sweep-report.h"
#include "ns3/simulator.h"

namespace ns3::sew
{

Results::Results(Options& options,
                 const std::vector<Wearer>& wearers,
                 const Time& origin,
                 const Time& from)
    : m_wearers(wearers),
      m_origin(origin),
      m_from(from),
      m_model(wearers[0].controller->GetContext().model)
{
    for (const Wearer& wearer : wearers)
    {
        m_recorders.emplace_back(m_model, from)
            .Connect(*wearer.ledger, *wearer.controller, *wearer.cell.up);
        if (const auto learner = DynamicCast<LearningController>(wearer.controller))
        {
            m_learners.push_back(learner);
        }
    }
    const std::string load = m_learners.empty() ? "" : options.GetText("loadPolicy");
    m_policyPath = m_learners.empty() ? "" : options.GetText("savePolicy");
    const std::filesystem::path out = options.GetText("out");
    const bool frames = !out.empty() && options.GetFlag("frames");
    if (!load.empty())
    {
        const LoadedPolicy policy = LoadPolicies(load, m_learners);
        m_loadedPolicy = {policy, {{"profile", policy.profile}}};
    }
    // Before any folder is made.
    sweep::RefuseUnused(options.ListUnused());
    if (sweep::IsRun())
    {
        sweep::RefuseUnused(options.ListOverridden());
    }

    if (!out.empty())
    {
        m_folder.emplace(out);
        m_names = {"summary.json", "frames.csv"};
        m_names.resize(frames ? 2 : 1);
    }
    CheckPaths(options, out);

    if (!m_policyPath.empty())
    {
        m_policyFile.emplace(m_policyPath);
    }
    if (m_folder)
    {
        m_folder->Stage();
    }
    if (frames)
    {
        m_frames.emplace(m_folder->Stage() / "frames.csv", origin, wearers.size());
        for (const Wearer& wearer : wearers)
        {
            wearer.ledger->TraceConnectWithoutContext("Frame",
                                                      MakeCallback(&FrameWriter::Add, &*m_frames));
        }
    }
    if (m_loadedPolicy && m_loadedPolicy->texts["profile"] == LoadedPolicy::OTHER)
    {
        Error(load + " was learnt with another --profile or --tensorScale than this run has")
            .Report();
    }
}

void
Results::CheckPaths(const Options& options, const std::filesystem::path& out)
{
    static const std::set<std::string>
        inputs{"wifi", "cell", "profile", "trainData", "trainTest", "trainDevice", "loadPolicy"};
    for (const auto& [option, value] : options.GetInEffect())
    {
        if (inputs.count(option) > 0 && option != "loadPolicy")
        {
            RefuseToReplace("--savePolicy", m_policyPath, {value});
        }
        if (inputs.count(option) > 0 && m_folder)
        {
            m_folder->AddInput(value);
        }
    }
    if (!m_folder)
    {
        return;
    }
    for (const char* name : {"summary.json", "frames.csv", OutputFolder::LIST_NAME})
    {
        if (!m_policyPath.empty() &&
            weakly_canonical(absolute(out / name)) == weakly_canonical(absolute(m_policyPath)))
        {
            Fail("--savePolicy names the run's own ", name);
        }
    }
    m_folder->Claim(m_names);
}

Metrics
Results::GetPowerMetrics(size_t first, size_t count) const
{
    double idle = 0;
    double left = 0;
    double lifetime = 0;
    double emptied = 0;
    for (size_t user = first; user < first + count; ++user)
    {
        const GlassesApplication& glasses = *m_wearers[user].glasses;
        idle += glasses.GetIdleEnergy(m_from);
        if (const auto& battery = glasses.GetBattery())
        {
            lifetime += battery->GetLifetime(glasses.GetActiveUntil());
            left += battery->GetRemainingEnergy();
            emptied += battery->GetEmptyTime() != Time::Max() ? 1 : 0;
        }
    }
    Metrics metrics{{"energy_idle_j", idle}};
    if (m_wearers[first].glasses->GetBattery())
    {
        metrics.insert(metrics.end(),
                       {{"battery_left_j", left},
                        {"batteries_emptied", emptied},
                        {"battery_lifetime_s",
                         std::isfinite(lifetime) ? lifetime / static_cast<double>(count) : NAN}});
    }
    return metrics;
}

void
Results::Summarise(Summary& summary) const
{
    const auto metricsOf = [this](const Recorder& recorder, size_t first, size_t count) {
        Metrics metrics = recorder.GetMetrics();
        const Metrics power = GetPowerMetrics(first, count);
        metrics.insert(metrics.end(), power.begin(), power.end());
        return metrics;
    };
    if (m_from > m_origin && Simulator::Now() <= m_from)
    {
        Fail("--warmup has left nothing of a run of ",
             ToSeconds(Simulator::Now() - m_origin),
             " s");
    }
    Recorder total(m_model, Time());
    for (size_t user = 0; user < m_recorders.size(); ++user)
    {
        total.Merge(m_recorders[user]);
        if (m_recorders.size() > 1)
        {
            summary.perUser.push_back(metricsOf(m_recorders[user], user, 1));
        }
    }
    summary.metrics = metricsOf(total, 0, m_recorders.size());
    summary.hasFrames = m_frames.has_value();
    if (m_loadedPolicy)
    {
        summary.inputs["policy"] = *m_loadedPolicy;
    }
}

void
Results::Write(const Summary& summary)
{
    // Only the summary names the files that a script has read for the run.
    for (const auto& [role, input] : summary.inputs)
    {
        if (role != "policy")
        {
            RefuseToReplace("--savePolicy", m_policyPath, {input.file.path});
        }
        if (m_folder)
        {
            m_folder->AddInput(input.file.path);
        }
    }
    if (m_policyFile)
    {
        m_policyFile->Write(SavePolicies(m_learners));
        m_policyFile->Close();
    }
    if (m_frames)
    {
        for (const Wearer& wearer : m_wearers)
        {
            m_frames->AddLast(wearer.ledger->GetUser(), wearer.ledger->GetUnbookedJoules());
        }
        m_frames->Finish().Commit();
    }
    if (m_folder)
    {
        WriteFile(m_folder->Stage() / "summary.json", summary.ToJson());
    }
    if (m_policyFile)
    {
        m_policyFile->Commit();
    }
    if (m_folder)
    {
        m_folder->Commit(m_names, "run", {"run-figures", "run"});
    }
}

} // namespace ns3::sew
