// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-offloading-experiment.h"

#include "sew-resumable-jobs.h"

#include "ns3/rng-seed-manager.h"
#include "ns3/sew-scenario.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
using Experiment = OffloadingExperiment;

Options::Texts
RealTraces(const PaperRequest& request)
{
    const auto find = [&request](const std::string& name) {
        const auto path = request.Find(name);
        if (!path)
        {
            Fail("--data: there is no ",
                 name,
                 " under ",
                 request.data.string(),
                 "; traces/README.md says where to get it");
        }
        return path->string();
    };
    return {{"wifi", find("output_11ax_sr_simulations_sce1.txt")},
            {"wifiRows", "3000"},
            {"wifiPeak", "1500Mbps"},
            {"cell", find("dataset_speedtest_ookla_full.csv")},
            {"cellColumn", "uplink_Mbps"}};
}

void
Configure(Scenario& scenario, const Options::Texts& options)
{
    scenario.Set("preset", "paper");
    for (const auto& [name, value] : options)
    {
        scenario.Set(name, value);
    }
}

/// Keeps what the figures show of one run.
class StepLog
{
  public:
    StepLog(Series& series,
            const std::vector<size_t>& windows,
            const Wearer& wearer,
            uint64_t steps)
        : m_windows(windows),
          m_model(*wearer.ledger->GetModel()),
          m_cost(series["cost"]),
          m_violated(series["violated"]),
          m_latency(series["latency_ms"]),
          m_late(series["late"]),
          m_energy(series["energy"])
    {
        m_cost.resize(steps / Experiment::BIN + 1);
        m_violated.resize(m_cost.size());
        wearer.ledger->TraceConnectWithoutContext("Frame", MakeCallback(&StepLog::AddFrame, this));
        wearer.controller->TraceConnectWithoutContext("Decision",
                                                      MakeCallback(&StepLog::AddDecision, this));
    }

  private:
    void AddFrame(const Frame& frame)
    {
        m_cost.at(frame.id / Experiment::BIN) += frame.cost;
        m_violated.at(frame.id / Experiment::BIN) += frame.violated ? 1 : 0;
        if (std::any_of(m_windows.begin(), m_windows.end(), [&frame](size_t first) {
                return frame.id - first < Experiment::WINDOW;
            }))
        {
            m_latency.push_back(1e3 * ToSeconds(frame.age));
            m_late.push_back(frame.violated ? 1 : 0);
            m_energy.push_back(std::min(1.0, frame.GetJoules() / m_model.GetMaxEnergy()));
        }
    }

    void AddDecision(const Observation& /* observation */, Action action)
    {
        m_cost.at(m_step++ / Experiment::BIN) +=
            action.IsKeep() ? 0 : m_model.GetReconfigurationCost();
    }

    const std::vector<size_t>& m_windows;
    const CostModel& m_model;
    size_t m_step = 0;
    std::vector<double>& m_cost;
    std::vector<double>& m_violated;
    std::vector<double>& m_latency;
    std::vector<double>& m_late;
    std::vector<double>& m_energy;
};

Series
RunPolicy(const Options::Texts& options, const std::vector<size_t>& windows, uint64_t steps)
{
    Series series;
    Scenario scenario;
    Configure(scenario, options);
    scenario.Set("steps", Concat(steps));
    const StepLog log(series, windows, scenario.GetWearer(), steps);
    scenario.Run();
    return series;
}

void
AddCloudTime(std::vector<double>* times, const Frame& frame)
{
    times->push_back(1e3 * ToSeconds(frame.stages[Frame::CLOUD]));
}

Series
SampleTraces(const Options::Texts& traces)
{
    Series series;
    {
        Scenario scenario;
        Configure(scenario, traces);
        for (const auto& [key, hops] : {std::pair("wifi_mbps", &scenario.GetWifi()),
                                        std::pair("cell_mbps", &scenario.GetCell())})
        {
            for (const double rate : hops->source->GetTrace()->rates)
            {
                series[key].push_back(rate / 1e6);
            }
        }
    }
    // On links so fast that every frame reaches the cloud. Its draws do not depend on the links.
    Scenario scenario;
    Configure(
        scenario,
        {{"controller", "fixed:3"}, {"wifi", "10Gbps"}, {"cell", "10Gbps"}, {"steps", "3000"}});
    scenario.GetWearer().ledger->TraceConnectWithoutContext(
        "Frame",
        MakeBoundCallback(&AddCloudTime, &series["cloud_ms"]));
    scenario.Run();
    return series;
}
} // namespace

OffloadingExperiment
RunOffloadingExperiment(const PaperRequest& request)
{
    Experiment experiment;
    experiment.synthetic = request.data.empty();
    experiment.windows = {0, request.steps / 5000 * 1000, request.steps - Experiment::WINDOW};
    experiment.policies = {
        {"exponential",
         "Q-learning, exponential",
         {{"controller", "q-learning"}, {"learningRate", "exponential"}}},
        {"visits",
         "Q-learning, visits",
         {{"controller", "q-learning"}, {"learningRate", "visits"}}},
        {"local", "Always local", {{"controller", "fixed:1"}}},
    };
    const auto& traces = experiment.links =
        experiment.synthetic ? Options::Texts() : RealTraces(request);
    ResumableJobs jobs(request,
                       "offloading",
                       Concat(request.runs, ' ', request.steps),
                       experiment.synthetic ? std::vector<std::string>()
                                            : std::vector{traces.at("wifi"), traces.at("cell")});
    experiment.traces = SampleTraces(traces);

    const uint64_t firstRun = RngSeedManager::GetRun();
    auto results = jobs.Run(experiment.policies.size() * request.runs, [&](size_t job) {
        RngSeedManager::SetRun(firstRun + job % request.runs);
        auto options = experiment.policies[job / request.runs].options;
        options.insert(traces.begin(), traces.end());
        return RunPolicy(options, experiment.windows, request.steps);
    });
    for (size_t job = 0; job < results.size(); ++job)
    {
        experiment.policies[job / request.runs].runs.push_back(std::move(results[job]));
    }
    return experiment;
}

} // namespace ns3::sew
