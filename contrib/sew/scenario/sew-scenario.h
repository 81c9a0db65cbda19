// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-cloud-application.h"
#include "ns3/sew-offload-helper.h"
#include "ns3/sew-profile-choice.h"
#include "ns3/sew-stats-helper.h"
#include "ns3/sew-topology.h"
#include "ns3/sew-training-application.h"

#include <memory>

namespace ns3::sew
{

class ResultFiles;
class RunLimit;
class WearerSetup;

/**
 * A whole simulation from the options of `sew run`: nodes, links, applications and results. It
 * turns them into calls of the helpers, which a script with nodes of its own makes itself.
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

    /// The same, without the program's name.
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

    /// Uses hops that the script has built on GetNodes(), in place of --wifi.
    void SetWifi(HopSet set);

    /// The same for 5G.
    void SetCell(HopSet set);

    /// Makes everything, if that has not been done. Options cannot change after this.
    void Build();

    /// Refuses the defaults on the command line for ns-3 modules that the scenario does not use.
    /// Leave it out if the script makes objects of its own.
    void RefuseUnusedDefaults() const;

    /// One user's parts. This call and the next three build first.
    const Wearer& GetWearer(uint32_t user = 0);

    /// The first user's server.
    const Ptr<CloudApplication>& GetCloud();

    /// The Wi-Fi hops of the first user, and of all who share them.
    const HopSet& GetWifi();

    /// The same for 5G; empty if the first user has no phone.
    const HopSet& GetCell();

    /// Simulates until the end, or until an ExternalController waits. True in the second case.
    bool RunToDecision();

    /// Simulates to the end, writes the result files and returns the summary.
    Summary Run();

    /// How much of the run is done, from 0 to 1.
    double GetProgress() const;

    /// With those that are in effect, once it is built.
    const Options& GetOptions() const
    {
        return m_options;
    }

  private:
    void RefuseIfBuilt(const std::string& what) const;
    void SetHops(Population::Scope hop, HopSet set);
    SplitProfile FindProfile(const Population::Part& part);
    std::vector<WearerSetup> Configure(const Preset& preset);
    void InstallWearers(const Preset& preset, const std::vector<WearerSetup>& setups);
    void InstallTraining();
    void LoadPolicies(const std::vector<WearerSetup>& setups);
    void PlanResults(const Preset& preset);
    Options::Texts ListOptionsInEffect() const;
    Summary Summarise();

    Options m_options;
    std::optional<SplitProfile> m_profile; ///< the script's
    ProfileShelf m_profiles;
    std::shared_ptr<const DataSet> m_trainingData;
    std::optional<Population> m_population;
    std::optional<Topology> m_topology;
    std::set<HopSet::Kind> m_kinds{HopSet::FLUID};
    Time m_origin; ///< when the first frame is captured
    std::vector<Wearer> m_wearers;
    ApplicationContainer m_glasses;
    std::map<std::string, InputRecord> m_inputs;
    StatsHelper m_stats;
    std::unique_ptr<RunLimit> m_limit;
    std::unique_ptr<ResultFiles> m_files;
    std::optional<double> m_bound; ///< the mean cost that the oracle has planned for
    bool m_agent = false;
    bool m_built = false;
    bool m_ready = false; ///< Build has succeeded
    bool m_started = false;
    std::optional<Summary> m_summary;
};

} // namespace ns3::sew
