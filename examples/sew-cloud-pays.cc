// SPDX-License-Identifier: GPL-2.0-or-later

// A scenario in which 5G matters. With the paper's tensors the cloud almost never meets the
// deadline. Here they are compressed tenfold, and the phone is half as fast.

#include "ns3/sew-scenario.h"

#include <iomanip>
#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
try
{
    std::cout << std::fixed << std::setprecision(3) << "controller  violations  mJ/frame   cost\n";
    for (const char* controller : {"fixed:1", "fixed:2", "fixed:3", "q-learning", "predictive"})
    {
        sew::Scenario scenario;
        scenario.SetDefault("preset", "paper").SetDefault("controller", controller);
        scenario.SetDefault("tensorScale", "0.1").SetDefault("phoneSpeed", "0.5");
        CommandLine commandLine(__FILE__);
        scenario.Parse(commandLine, argc, argv);

        const sew::Summary summary = scenario.Run();
        std::cout << std::left << std::setw(10) << controller << std::right << std::setw(12)
                  << summary.Get("violation_rate") << std::setw(10)
                  << summary.Get("energy_mj_per_frame") << std::setw(7) << summary.Get("mean_cost")
                  << '\n';
    }
    return 0;
}

catch (const sew::Error& error)
{
    return error.Report();
}
