// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-results.h"

#include "ns3/sew-derived-files.h"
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
      m_model(wearers[0].controller->GetContext().model),
      m_folder(options.GetText("out"))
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
    const std::string save = m_learners.empty() ? "" : options.GetText("savePolicy");
    const bool frames = !m_folder.empty() && options.GetFlag("frames");
    if (!load.empty())
    {
        m_loadedPolicy = {LoadPolicies(load, m_learners)};
    }
    for (const auto& [option, value] : options.GetInEffect())
    {
        const bool input = option == "wifi" || option == "profile" || option == "cell" ||
                           option == "trainData" || option == "trainDevice";
        if (std::error_code ignored; input && std::filesystem::equivalent(value, save, ignored))
        {
            Fail("--savePolicy would replace the file of --", option);
        }
    }
    for (const char* name : {"summary.json", "frames.csv"})
    {
        if (!save.empty() && !m_folder.empty() &&
            weakly_canonical(absolute(m_folder / name)) ==
                weakly_canonical(std::filesystem::absolute(save)))
        {
            Fail("--savePolicy names the run's own ", name);
        }
    }
    // Before any folder is made.
    sweep::RefuseUnused(options.ListUnused());
    if (sweep::IsRun())
    {
        sweep::RefuseUnused(options.ListBeaten());
    }

    if (!save.empty())
    {
        m_policyFile.emplace(save);
    }
    if (!m_folder.empty())
    {
        m_summaryFile.emplace(m_folder / "summary.json");
    }
    if (frames)
    {
        m_frames.emplace(m_folder / "frames.csv", origin);
        for (const Wearer& wearer : wearers)
        {
            wearer.ledger->TraceConnectWithoutContext("Frame",
                                                      MakeCallback(&FrameWriter::Add, &*m_frames));
        }
    }
}

Figures
Results::GetPowerFigures(size_t first, size_t count) const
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
            // A battery that outlasts the run is taken to go on draining at its mean rate.
            const bool empty = battery->GetEmptyTime() != Time::Max();
            const double seconds = std::max(
                0.0,
                ToSeconds(std::min(Simulator::Now(),
                                   empty ? battery->GetEmptyTime() : glasses.GetActiveUntil()) -
                          m_origin));
            lifetime += empty ? seconds : seconds / (1 - battery->GetEnergyFraction());
            left += battery->GetRemainingEnergy();
            emptied += empty ? 1 : 0;
        }
    }
    Figures figures{{"energy_idle_j", idle}};
    if (m_wearers[first].glasses->GetBattery())
    {
        figures.insert(figures.end(),
                       {{"battery_left_j", left},
                        {"batteries_emptied", emptied},
                        {"battery_lifetime_s",
                         std::isfinite(lifetime) ? lifetime / static_cast<double>(count) : NAN}});
    }
    return figures;
}

void
Results::Summarise(Summary& summary) const
{
    const auto figuresOf = [this](const Recorder& recorder, size_t first, size_t count) {
        Figures figures = recorder.GetFigures();
        const Figures power = GetPowerFigures(first, count);
        figures.insert(figures.end(), power.begin(), power.end());
        return figures;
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
            summary.perUser.push_back(figuresOf(m_recorders[user], user, 1));
        }
    }
    summary.figures = figuresOf(total, 0, m_recorders.size());
    if (m_loadedPolicy)
    {
        summary.inputs["policy"] = *m_loadedPolicy;
    }
}

void
Results::Write(const Summary& summary)
{
    std::vector<AtomicFile*> files;
    if (m_frames)
    {
        files.push_back(&m_frames->Finish());
    }
    if (m_policyFile)
    {
        files.emplace_back(&*m_policyFile)->Write(SavePolicies(m_learners));
    }
    if (m_summaryFile)
    {
        files.emplace_back(&*m_summaryFile)->Write(summary.ToJson());
    }
    for (AtomicFile* file : files)
    {
        file->Close();
    }
    if (std::error_code error;
        m_summaryFile && !m_frames && exists(m_folder / "summary.json", error))
    {
        remove(m_folder / "frames.csv", error); // it would pass for this run's
    }
    if (m_summaryFile)
    {
        DerivedFiles(m_folder, "run").Remove();
    }
    for (AtomicFile* file : files)
    {
        file->Commit();
    }
}

} // namespace ns3::sew
