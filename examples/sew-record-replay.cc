// SPDX-License-Identifier: GPL-2.0-or-later

// Packet level is too slow to learn on. So: record the hop, train on its imitation, and check the
// frozen policy on the real thing. It writes wifi-recording.csv and policy.json in this folder.

#include "ns3/rng-seed-manager.h"
#include "ns3/sew-arguments.h"
#include "ns3/sew-hop-recorder.h"
#include "ns3/sew-scenario.h"

#include <iostream>

using namespace ns3;

namespace
{
void
Print(const char* label, const sew::Summary& summary)
{
    std::cout << label << ": " << 100 * summary.Get("violation_rate") << "% violations, "
              << summary.Get("energy_mj_per_frame") << " mJ a frame, cost "
              << summary.Get("mean_cost") << std::endl;
}
} // namespace

int
main(int argc, char* argv[])
try
{
    std::string duration = "40s"; // out to 29 m, where offloading is too slow, and back
    std::string steps = "250000";
    CommandLine commandLine(__FILE__);
    commandLine.AddValue("duration", "of the recording and of the check", duration);
    commandLine.AddValue("steps", "decisions to train for", steps);
    sew::ParseArguments(commandLine, {argv + 1, argv + argc});
    const sew::Options::Texts hop{{"wifi", "80211ax"},
                                  {"wifiDistance", "29m"},
                                  {"wifiWalk", "1.4m/s"},
                                  {"duration", duration}};

    sew::HopRecorder recorder("wifi");
    for (const auto& [name, value] : hop)
    {
        recorder.GetOptions().Set(name, value);
    }
    recorder.GetOptions().Set("size", "1.2MB");
    recorder.GetOptions().Set("out", "wifi-recording.csv");
    recorder.Run();

    {
        sew::Scenario training;
        training.Set("controller", "q-learning")
            .Set("wifi", "wifi-recording.csv")
            .Set("cell", "60Mbps");
        Print("training", training.Set("steps", steps).Set("savePolicy", "policy.json").Run());
    }

    RngSeedManager::SetRun(RngSeedManager::GetRun() + 1);
    for (const bool packets : {false, true})
    {
        sew::Scenario check;
        check.Set("controller", "q-learning")
            .Set("loadPolicy", "policy.json")
            .Set("freeze", "true")
            .Set("cell", "60Mbps");
        for (const auto& [name, value] :
             packets ? hop : sew::Options::Texts{{"wifi", "wifi-recording.csv"}})
        {
            check.Set(name, value);
        }
        Print(packets ? "frozen, at packet level" : "frozen, on the imitation", check.Run());
    }
    return 0;
}

catch (const sew::Error& error)
{
    return error.Report();
}
