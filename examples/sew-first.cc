// SPDX-License-Identifier: GPL-2.0-or-later

// A whole scenario: the glasses send every frame to the phone over a varying Wi-Fi link.
// Any option of `sew run` can be added, such as --wifi=960Mbps or --out=DIR --frames.

#include "ns3/sew-scenario.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
try
{
    sew::Scenario scenario;
    scenario.SetDefault("controller", "fixed:2");
    scenario.SetDefault("duration", "10min");

    CommandLine commandLine(__FILE__);
    scenario.Parse(commandLine, argc, argv);

    const sew::Summary summary = scenario.Run();
    std::cout << summary.Get("frames") << " frames, " << 100 * summary.Get("violation_rate")
              << "% late or dropped, " << summary.Get("energy_mj_per_frame") << " mJ each\n";
    return 0;
}

catch (const sew::Error& error)
{
    return error.Report();
}
