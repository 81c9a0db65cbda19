// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-scenario.h"

#include "ns3/rng-seed-manager.h"
#include "ns3/sew-dead-hops.h"
#include "ns3/sew-external-controller.h"
#include "ns3/sew-hindsight.h"
#include "ns3/sew-oracle-controller.h"
#include "ns3/sew-profile-file.h"
#include "ns3/sew-results.h"
#include "ns3/sew-run-options.h"
#include "ns3/sew-sweep-report.h"
#include "ns3/sew-temporary.h"
#include "ns3/sew-training-helper.h"
#include "ns3/sew-yolo.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <iostream>
#include <utility>

namespace ns3::sew
{

namespace
{
// Each part has a block of streams of its own, so that no choice in one moves the draws of another.
constexpr int64_t STREAM_BLOCK = 1'000'000;
constexpr int64_t STREAMS_PER_USER = 64;

enum StreamBlock
{
    WIFI_STREAMS,
    CELL_STREAMS,
    CLOUD_STREAMS,
    PHASE_STREAMS,
    USER_STREAMS,
    TRAINING_STREAMS,
    STREAM_BLOCKS,
};

/// Simulated seconds. ns-3's clock overflows at nine times this.
constexpr double LONGEST_RUN = 1e9;

bool g_scenarioExists = false;
} // namespace

Scenario::Scenario()
    : m_options(RunOptions()),
      m_stream(STREAM_BLOCK)
{
    if (g_scenarioExists)
    {
        Fail("ns-3 runs one simulation at a time: let the last Scenario go out of scope first");
    }
    g_scenarioExists = true;
    Temporary::CatchSignals();
}

Scenario::~Scenario()
{
    Simulator::Destroy();
    g_scenarioExists = false;
}

Scenario&
Scenario::Set(const std::string& option, const std::string& value)
{
    RefuseIfBuilt("--" + option);
    m_options.Set(option, value);
    return *this;
}

Scenario&
Scenario::SetDefault(const std::string& option, const std::string& value)
{
    RefuseIfBuilt("--" + option);
    m_options.SetDefault(option, value);
    return *this;
}

void
Scenario::Parse(CommandLine& commandLine, int argc, char** argv)
{
    Parse(commandLine, {argv + 1, argv + argc});
}

void
Scenario::Parse(CommandLine& commandLine, const std::vector<std::string>& arguments)
{
    RefuseIfBuilt("the command line");
    m_options.Parse(commandLine, arguments);
}

void
Scenario::SetProfile(SplitProfile profile)
{
    RefuseIfBuilt("the profile");
    m_profile = std::move(profile);
}

void
Scenario::SetTrainingData(std::shared_ptr<const DataSet> data)
{
    RefuseIfBuilt("the training data");
    m_trainingData = std::move(data);
}

void
Scenario::UseAgent()
{
    RefuseIfBuilt("the agent");
    m_agent = true;
}

int64_t
Scenario::AssignStreams(int64_t stream)
{
    RefuseIfBuilt("the streams");
    m_stream = stream;
    return STREAM_BLOCKS * STREAM_BLOCK;
}

void
Scenario::RefuseIfBuilt(const std::string& what) const
{
    if (m_built)
    {
        Fail(what, " must be set before the scenario is built");
    }
}

const Nodes&
Scenario::GetNodes()
{
    const auto users = *m_options.GetCount("users", 1, CloudApplication::MAX_USERS, "1");
    if (!m_nodes.cloud)
    {
        m_options.ReadEnvironment();
        m_nodes.glasses.Create(users);
        m_nodes.phones.Create(users);
        m_nodes.cloud = CreateObject<Node>();
    }
    if (users != m_nodes.glasses.GetN())
    {
        Fail("--users must be set before the nodes are made");
    }
    return m_nodes;
}

void
Scenario::SetWifi(HopSet set)
{
    SetNetwork(m_wifi, std::move(set));
}

void
Scenario::SetCell(HopSet set)
{
    SetNetwork(m_cell, std::move(set));
}

void
Scenario::SetNetwork(HopSet& slot, HopSet set)
{
    RefuseIfBuilt("a hop");
    if (set.hops.size() != GetNodes().glasses.GetN() || !(set.peak > 0))
    {
        Fail("a script's network needs its peak rate, and one hop for each user");
    }
    slot = std::move(set);
}

void
Scenario::Build()
{
    if (m_built)
    {
        if (!m_results)
        {
            Fail("the scenario could not be built; make a new one");
        }
        return;
    }
    m_built = true;
    const bool paper = m_options.GetChoice("preset", {"stream", "paper"}) == "paper";
    GetNodes();
    for (const auto& [name, set] : {std::pair("wifi", &m_wifi), std::pair("cell", &m_cell)})
    {
        set->kind = set->hops.empty() ? ChooseHopKind(m_options, name) : HopSet::SCRIPT;
    }
    WearerHelper helper(m_options,
                        paper,
                        m_wifi.kind != HopSet::FLUID || m_cell.kind != HopSet::FLUID,
                        m_agent,
                        BuildModel());
    m_origin = GetSettlingTime(m_options, {m_wifi.kind, m_cell.kind});
    for (const auto& [name, set, block] :
         {std::tuple("wifi", &m_wifi, WIFI_STREAMS), std::tuple("cell", &m_cell, CELL_STREAMS)})
    {
        if (set->hops.empty())
        {
            *set = BuildHops(
                m_options,
                {name, m_nodes, paper, helper.GetFps(), m_origin, m_stream + block * STREAM_BLOCK});
        }
        else
        {
            AdoptNetwork(*set);
        }
    }
    helper.ChooseProbes(m_options, m_wifi, m_cell);
    BuildWearers(helper, paper);
    BuildTraining();
    PlanEnd(paper);
}

void
Scenario::RefuseUnusedDefaults() const
{
    sweep::RefuseUnused(ListDefaultsOutside(m_options, {m_wifi.kind, m_cell.kind}));
}

Ptr<CostModel>
Scenario::BuildModel()
{
    if (!m_profile)
    {
        const std::string name = m_options.GetText("profile", "paper");
        if (std::filesystem::path(name).extension() == ".onnx")
        {
            Fail("--profile takes what `sew split ", name, " --out=FILE` writes");
        }
        m_profile = name == "paper" ? SplitProfile::Paper()
                    : IsYolo(name)  ? ToProfile(FindSplits(BuildYolo(name)))
                                    : ReadProfile(name, m_profileFile);
    }
    auto model =
        m_options.MakeFactory("cost_model", CostModel::GetTypeId(), {{"Deadline", "deadline"}})
            .Create<CostModel>();
    model->SetProfile(
        m_profile->Scaled(*m_options.GetQuantity("tensorScale", Dimension::NUMBER, "1")));
    return model;
}

void
Scenario::BuildWearers(WearerHelper& helper, bool paper)
{
    m_cloud = helper.InstallCloud(m_nodes.cloud);
    m_cloud->AssignStreams(m_stream + CLOUD_STREAMS * STREAM_BLOCK);
    IndexedRandom phases;
    phases.AssignStreams(m_stream + PHASE_STREAMS * STREAM_BLOCK);
    for (uint32_t user = 0; user < m_nodes.glasses.GetN(); ++user)
    {
        const Wearer& wearer =
            m_wearers.emplace_back(helper.Install(m_nodes, user, m_wifi, m_cell, *m_cloud));
        const int64_t stream = m_stream + USER_STREAMS * STREAM_BLOCK + user * STREAMS_PER_USER;
        wearer.phone->AssignStreams(stream + wearer.glasses->AssignStreams(stream));
        // Real cameras are not in step. The paper's steps are, by definition.
        const double phase =
            paper || user == 0 || helper.GetFps() == 0 ? 0 : phases.Uniform(user) / helper.GetFps();
        wearer.glasses->SetStartTime(m_origin + FromSeconds(phase));
        wearer.phone->SetStartTime(m_origin + FromSeconds(phase));
    }
    m_staggered = phases.WasUsed();
}

void
Scenario::BuildTraining()
{
    if (!m_options.GetText("train").empty())
    {
        m_training = std::make_unique<TrainingHelper>(m_options,
                                                      m_trainingData,
                                                      m_stream + TRAINING_STREAMS * STREAM_BLOCK);
        for (Wearer& wearer : m_wearers)
        {
            wearer.training = m_training->Install(wearer, m_origin);
        }
    }
}

void
Scenario::TrainingEnded(const TrainingApplication::Account& /* account */)
{
    UserDone();
}

void
Scenario::UserDone()
{
    if (++m_usersDone == m_wearers.size() && !m_end)
    {
        End();
    }
}

void
Scenario::PlanEnd(bool paper)
{
    // A limit that the user gives lifts the one that the preset or the script would have set.
    const bool given = m_options.IsGiven("steps") || m_options.IsGiven("duration");
    const bool preset =
        !given && m_options.GetText("steps").empty() && m_options.GetText("duration").empty();
    double seconds = INFINITY;
    if (!given || m_options.IsGiven("steps"))
    {
        m_steps =
            m_options.GetCount("steps", 1, 1e12, preset && paper && !m_training ? "250000" : "")
                .value_or(m_steps);
    }
    if (!given || m_options.IsGiven("duration"))
    {
        seconds = m_options
                      .GetQuantity("duration",
                                   Dimension::TIME,
                                   !preset      ? ""
                                   : m_training ? "10d"
                                   : paper      ? ""
                                                : "600s")
                      .value_or(seconds);
    }

    const Wearer& first = m_wearers[0];
    if (m_steps != UINT64_MAX && !first.glasses->Captures())
    {
        Fail("--steps would have no effect: at --fps=0 nothing is decided");
    }
    const Time step = first.loop->GetPeriod().IsZero() ? first.glasses->GetFrameInterval()
                                                       : first.loop->GetPeriod();
    const double length = std::min(seconds, static_cast<double>(m_steps) * step.GetSeconds());
    if (length < 1e-6 || length > LONGEST_RUN)
    {
        Fail("--duration and --steps must give a run of 1 us to ", LONGEST_RUN, " s");
    }
    const double warmup = *m_options.GetQuantity("warmup", Dimension::TIME, "0s");
    if (warmup >= length)
    {
        Fail("--warmup would leave nothing of a run of ", length, " s");
    }
    m_duration = seconds <= LONGEST_RUN ? FromSeconds(seconds) : m_duration;
    if (DynamicCast<OracleController>(m_wearers.back().controller))
    {
        m_bound = PlanInHindsight({m_wearers,
                                   m_wifi,
                                   m_cell,
                                   *m_cloud,
                                   m_origin,
                                   m_origin + FromSeconds(warmup),
                                   m_duration,
                                   m_steps});
    }
    m_results =
        std::make_unique<Results>(m_options, m_wearers, m_origin, m_origin + FromSeconds(warmup));

    m_endsWithTraining = preset && m_training;
    for (const Wearer& wearer : m_wearers)
    {
        wearer.loop->SetLimit(m_steps, [this] { UserDone(); });
        if (m_endsWithTraining)
        {
            wearer.training->TraceConnectWithoutContext(
                "Ended",
                MakeCallback(&Scenario::TrainingEnded, this));
        }
    }
    if (seconds <= LONGEST_RUN)
    {
        Simulator::Schedule(m_origin + m_duration, &Scenario::End, this);
    }
}

void
Scenario::End()
{
    m_end = Simulator::Now();
    for (const Wearer& wearer : m_wearers)
    {
        wearer.loop->Stop();
        wearer.glasses->StopCapturing();
    }
    Simulator::Stop(Time()); // after all else that ends at this very instant
}

const Wearer&
Scenario::GetWearer(uint32_t user)
{
    Build();
    if (user >= m_wearers.size())
    {
        Fail("there is no user ", user, "; they count from 0 to ", m_wearers.size() - 1);
    }
    return m_wearers[user];
}

const Ptr<CloudApplication>&
Scenario::GetCloud()
{
    Build();
    return m_cloud;
}

const HopSet&
Scenario::GetWifi()
{
    Build();
    return m_wifi;
}

const HopSet&
Scenario::GetCell()
{
    Build();
    return m_cell;
}

bool
Scenario::RunToDecision()
{
    Build();
    if (m_end)
    {
        return false;
    }
    if (!std::exchange(m_started, true))
    {
        sweep::StopIfCheck();
    }
    Simulator::Run();
    if (!m_end && std::none_of(m_wearers.begin(), m_wearers.end(), [](const Wearer& wearer) {
            return wearer.loop->IsWaiting();
        }))
    {
        m_end = Simulator::Now(); // the script has stopped the simulator itself
    }
    return !m_end;
}

Summary
Scenario::Run()
{
    if (RunToDecision())
    {
        Fail("the controller waits for an outside agent; answer it between calls of RunToDecision");
    }
    if (!m_summary)
    {
        m_summary = Summarise();
        m_results->Write(*m_summary);
        std::cerr << DescribeDeadHops(*m_summary, m_wifi, m_cell, m_origin);
        sweep::ReportSummary(*m_summary);
    }
    return *m_summary;
}

double
Scenario::GetProgress() const
{
    const auto decisions =
        static_cast<double>(m_wearers.empty() ? 0 : m_wearers[0].controller->GetDecisions());
    const double share = std::max(decisions / static_cast<double>(m_steps),
                                  ToSeconds(Simulator::Now() - m_origin) / ToSeconds(m_duration));
    return std::min(1.0, share);
}

Options::Texts
Scenario::ListOptionsInEffect() const
{
    Options::Texts options = m_options.GetInEffect();
    options.erase("out"); // where a result goes is no part of it
    options.erase("frames");
    if (m_endsWithTraining)
    {
        options.erase("duration"); // given back, it would be the run's length and not its limit
    }
    for (const auto& [name, value] : {std::pair("RngSeed", uint64_t{RngSeedManager::GetSeed()}),
                                      std::pair("RngRun", RngSeedManager::GetRun())})
    {
        if (value != 1)
        {
            options[name] = Concat(value);
        }
    }
    return options;
}

Summary
Scenario::Summarise()
{
    const Time now = *m_end;
    Summary summary;
    summary.seedMatters =
        m_staggered || m_cloud->WasRandom() || m_cloud->GetProcessor()->WasRandom();
    for (const Wearer& wearer : m_wearers)
    {
        wearer.ledger->Expire(now);
        wearer.ledger->CloseAll(Frame::IN_FLIGHT, now);
        wearer.wifi.up->Abort(); // so that the bytes sent so far are counted
        wearer.cell.up->Abort();
        wearer.glasses->ChargeListening(now);
        summary.seedMatters = summary.seedMatters || wearer.controller->IsRandom() ||
                              wearer.glasses->GetProcessor()->WasRandom() ||
                              wearer.phone->GetProcessor()->WasRandom();
    }
    m_results->Summarise(summary);
    if (m_bound && std::abs(*m_bound - summary.Get("mean_cost")) > 1e-7 * std::max(1.0, *m_bound))
    {
        Fail("--controller=oracle is not exact here: it planned for a cost of ",
             *m_bound,
             " and met ",
             summary.Get("mean_cost"));
    }
    CountDeadHops(summary, m_wifi, m_cell);
    summary.bound = m_bound.has_value();
    summary.metrics.emplace_back("duration_s", ToSeconds(now - m_origin));
    for (const auto& [name, set] : {std::pair("wifi", &m_wifi), std::pair("cell", &m_cell)})
    {
        if (set->input)
        {
            summary.inputs[name] = *set->input;
            summary.metrics.emplace_back(Concat(name, "_trace_replays"),
                                         set->source->Before(now).pass);
        }
        const bool used = m_bound || m_wearers[0].controller->IsAdaptive() ||
                          !set->hops[0].up->GetTotals().busy.IsZero();
        summary.seedMatters =
            summary.seedMatters ||
            (used && (!set->source || set->source->WasRandom() || set->kind == HopSet::SCRIPT));
    }
    if (!m_profileFile.path.empty())
    {
        summary.inputs["profile"] = {m_profileFile,
                                     {},
                                     {{"configurations", m_profile->GetCount()}}};
    }
    summary.options = ListOptionsInEffect();
    summary.attributes = m_options.GetAttributes();
    if (m_training)
    {
        m_training->Summarise(summary);
    }
    summary.rngSeed = RngSeedManager::GetSeed();
    summary.rngRun = RngSeedManager::GetRun();
    return summary;
}

} // namespace ns3::sew
