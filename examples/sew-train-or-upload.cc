// SPDX-License-Identifier: GPL-2.0-or-later

// At which rates does training on the glasses pay, against sending the raw data to the cloud?
// The cloud's own training is taken to be instant and free.

#include "ns3/sew-scenario.h"

#include <iomanip>
#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
try
{
    std::cout << std::fixed << std::setprecision(2)
              << "both hops    on the glasses: s, J     raw upload: s, J\n";
    for (const char* rate : {"10Mbps", "100Mbps", "300Mbps", "1000Mbps"})
    {
        std::cout << std::setw(9) << rate;
        for (const char* place : {"glasses", "cloud"})
        {
            sew::Scenario scenario;
            scenario.SetDefault("train", "gmm")
                .SetDefault("trainOn", place)
                .SetDefault("trainRows", "1000000");
            scenario.SetDefault("fps", "0").SetDefault("wifi", rate).SetDefault("cell", rate);
            CommandLine commandLine(__FILE__);
            scenario.Parse(commandLine, argc, argv);
            const sew::Summary summary = scenario.Run();
            std::cout << std::setw(15) << summary.Get("train_delivered_seconds") << std::setw(8)
                      << summary.Get("train_energy_j") + summary.Get("upload_energy_j");
        }
        std::cout << '\n';
    }
    return 0;
}

catch (const sew::Error& error)
{
    return error.Report();
}
