// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-frame-writer.h"
#include "ns3/sew-learning-controller.h"
#include "ns3/sew-output-folder.h"
#include "ns3/sew-recorder.h"
#include "ns3/sew-wearer.h"

#include <deque>
#include <memory>

namespace ns3::sew
{

/// Collects a run's metrics, and reads and writes its files.
class Results
{
  public:
    /// Loads the policy and opens every file, so that a bad path shows before the run and not
    /// after. The run starts at `origin`, and counts from `from`.
    Results(Options& options,
            const std::vector<Wearer>& wearers,
            const Time& origin,
            const Time& from);

    /// Adds the metrics to the summary.
    void Summarise(Summary& summary) const;

    /// Replaces the files of an earlier run, or leaves them all if one cannot be written.
    void Write(const Summary& summary);

  private:
    /// Refuses what would replace an input, or a file of the user's.
    void CheckPaths(const Options& options, const std::filesystem::path& out);
    Metrics GetPowerMetrics(size_t first, size_t count) const;

    const std::vector<Wearer>& m_wearers;
    Time m_origin;
    Time m_from;
    Ptr<const CostModel> m_model;
    std::deque<Recorder> m_recorders;
    std::vector<Ptr<LearningController>> m_learners;
    std::optional<InputRecord> m_loadedPolicy;
    std::optional<OutputFolder> m_folder;
    OutputFolder::Names m_names; ///< of the files that it gets
    std::filesystem::path m_policyPath;
    std::optional<AtomicFile> m_policyFile;
    std::optional<FrameWriter> m_frames;
};

} // namespace ns3::sew
