// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-commands.h"
#include "sweep/sew-progress.h"

#include "ns3/sew-scenario.h"
#include "ns3/sew-sweep-report.h"
#include "ns3/simulator.h"

#include <iostream>

namespace ns3::sew
{

int
RunCommand(const Arguments& arguments)
{
    CommandLine commandLine("sew run");
    commandLine.Usage("Simulates one scenario and prints its summary as JSON.");
    Scenario scenario;
    scenario.Parse(commandLine, arguments);
    scenario.Build();
    scenario.RefuseUnusedDefaults();

    Progress progress("sew run");
    Alarm tick([&](const Time& now) {
        progress.Update(scenario.GetProgress());
        tick.Set(now, now + std::max(MilliSeconds(20), now / 200));
    });
    if (progress.IsShown())
    {
        tick.Set(Time(), Time());
    }
    const Summary summary = scenario.Run();
    std::cout << summary;
    if (!summary.seedMatters && !sweep::IsRun() &&
        scenario.GetOptions().GetArgumentDefaults().count("RngRun") > 0)
    {
        std::cerr
            << "sew: nothing in this scenario is random, so every RngRun gives these figures\n";
    }
    return 0;
}

} // namespace ns3::sew
