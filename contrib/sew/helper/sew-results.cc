// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-results.h"

namespace ns3::sew
{

Results::Results(Options& options,
                 const std::vector<Wearer>& wearers,
                 const Time& origin,
                 const Time& from)
    : m_model(wearers[0].controller->GetContext().model),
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
    options.RefuseUnused(); // before any folder is made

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

void
Results::Summarise(Summary& summary) const
{
    Recorder total(m_model, Time());
    for (const Recorder& recorder : m_recorders)
    {
        total.Merge(recorder);
        if (m_recorders.size() > 1)
        {
            summary.perUser.push_back(recorder.GetFigures());
        }
    }
    summary.figures = total.GetFigures();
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
    for (AtomicFile* file : files)
    {
        file->Commit();
    }
}

} // namespace ns3::sew
