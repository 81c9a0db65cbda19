// SPDX-License-Identifier: GPL-2.0-or-later

// A minute of the default scenario. It takes every option of `sew run`.

#include "ns3/sew-scenario.h"

#include <iostream>

int
main(int argc, char* argv[])
try
{
    ns3::CommandLine commandLine(__FILE__);
    ns3::sew::Scenario scenario;
    scenario.SetDefault("duration", "60s");
    scenario.Parse(commandLine, argc, argv);
    std::cout << scenario.Run();
    return 0;
}

catch (const ns3::sew::Error& error)
{
    return error.Report();
}
