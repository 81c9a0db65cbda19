// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-error.h"
#include "ns3/sew-options.h"
#include "ns3/sew-summary.h"
#include "ns3/sew-wearer.h"

#include <memory>

namespace ns3::sew
{

class Results;
class TrainingHelper;

/**
 * A whole simulation from the options of `sew run`: nodes, links, applications and results.
 *
 * Set options, then Run. To reach the parts in between, call Build first. ns-3 has one simulator
 * in a process, so one Scenario exists at a time; it destroys the simulator when it goes.
 */
class Scenario
{
  public:
    Scenario();
    ~Scenario();
    Scenario(const Scenario&) = delete;
    Scenario& operator=(const Scenario&) = delete;

    /// Gives an option, as the command line does.
    Scenario& Set(const std::string& option, const std::string& value);

    /// Changes an option's default. Unlike Set, it is not refused where it has no effect.
    Scenario& SetDefault(const std::string& option, const std::string& value);

    /// Reads options, attribute defaults and the script's own values from the command line.
    void Parse(CommandLine& commandLine, int argc, char** argv);
    void Parse(CommandLine& commandLine, const std::vector<std::string>& arguments);

    /// Uses the script's own configurations.
    void SetProfile(SplitProfile profile);

    /// Gives --train its data, in place of --trainData. Several scenarios can share it.
    void SetTrainingData(std::shared_ptr<const DataSet> data);

    /// Leaves the first user's decisions to an agent outside, through an ExternalController.
    /// --controller then names the policy of the others.
    void UseAgent();

    /// Moves all random streams, which are fixed already, to start at this number. Returns their
    /// span.
    int64_t AssignStreams(int64_t stream);

    /// Makes the nodes, if need be. The number of users cannot change after this.
    const Nodes& GetNodes();

    /// Uses hops that the script has built on GetNodes(), in place of --wifi or --cell.
    void SetWifi(HopSet set);
    void SetCell(HopSet set);

    /// Makes everything, if that has not been done. Options cannot change after this.
    void Build();

    /// Refuses the defaults on the command line for ns-3 modules that the scenario does not use.
    /// Leave it out if the script makes objects of its own.
    void RefuseUnusedDefaults() const;

    // These build first.
    const Wearer& GetWearer(uint32_t user = 0);
    const Ptr<CloudApplication>& GetCloud();
    const HopSet& GetWifi();
    const HopSet& GetCell();

    /// Simulates until the end, or until an ExternalController waits. True in the second case.
    bool RunToDecision();

    /// Simulates to the end, writes the result files and returns the summary.
    Summary Run();

    /// How much of the run is done, from 0 to 1.
    double GetProgress() const;

    const Options& GetOptions() const
    {
        return m_options;
    }

  private:
    void RefuseIfBuilt(const std::string& what) const;
    Ptr<CostModel> BuildModel();
    void SetNetwork(HopSet& slot, HopSet set);
    void BuildWearers(WearerHelper& helper, bool paper);
    void BuildTraining();
    void PlanEnd(bool paper);
    void TrainingEnded(const TrainingApplication::Account& account);
    void UserDone();
    void End();
    Options::Texts ListOptionsInEffect() const;
    Summary Summarise();

    Options m_options;
    int64_t m_stream;
    std::optional<SplitProfile> m_profile;
    FileStamp m_profileFile;
    Nodes m_nodes;
    HopSet m_wifi;
    HopSet m_cell;
    Ptr<CloudApplication> m_cloud;
    std::vector<Wearer> m_wearers;
    std::shared_ptr<const DataSet> m_trainingData;
    std::unique_ptr<TrainingHelper> m_training;
    std::unique_ptr<Results> m_results;
    Time m_origin; ///< when the first frame is captured
    Time m_duration = Time::Max();
    std::optional<Time> m_end; ///< known once it has come
    uint64_t m_steps = UINT64_MAX;
    size_t m_usersDone = 0;
    std::optional<double> m_bound; ///< the mean cost that the oracle has planned for
    bool m_agent = false;
    bool m_endsWithTraining = false;
    bool m_staggered = false;
    bool m_built = false;
    bool m_started = false;

    std::optional<Summary> m_summary;
};

} // namespace ns3::sew
