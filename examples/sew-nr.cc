// SPDX-License-Identifier: GPL-2.0-or-later

// Compressed frames go to the cloud over 5G NR, from further and further away.
// It needs 5G-LENA: ./sew --ns3=TREE script sew-nr

#include "ns3/sew-scenario.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
try
{
    for (const char* distance : {"50m", "400m", "1500m"})
    {
        sew::Scenario scenario;
        scenario.SetDefault("cell", "nr")
            .SetDefault("cellDistance", distance)
            .SetDefault("wifi", "1Gbps");
        scenario.SetDefault("controller", "fixed:3").SetDefault("tensorScale", "0.25");
        scenario.SetDefault("duration", "1s");
        CommandLine commandLine(__FILE__);
        scenario.Parse(commandLine, argc, argv);

        const sew::Summary summary = scenario.Run();
        std::cout << distance << ": " << summary.Get("latency_ms_mean") << " ms a frame, "
                  << 100 * summary.Get("violation_rate") << "% late or dropped\n";
    }
    return 0;
}

catch (const sew::Error& error)
{
    return error.Report();
}
