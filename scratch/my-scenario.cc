// SPDX-License-Identifier: GPL-2.0-or-later

// A template: copy it to another name in this folder, edit it, and run `./sew script NAME`.

#include "ns3/core-module.h"
#include "ns3/sew-module.h"

#include <iostream>

using namespace ns3;

namespace
{
void
PrintIfSlow(Time threshold, double* count, const sew::Frame& frame)
{
    if (frame.age > threshold)
    {
        ++*count;
        std::cout << "frame " << frame.id << " spent "
                  << frame.stages[sew::Frame::WIFI].As(Time::MS) << " on Wi-Fi\n";
    }
}
} // namespace

int
main(int argc, char* argv[])
try
{
    // Any option of `sew run` can be set here, and changed on the command line.
    sew::Scenario scenario;
    scenario.SetDefault("controller", "fixed:2");
    scenario.SetDefault("wifi", "400Mbps");
    scenario.SetDefault("duration", "250ms");

    Time threshold = MilliSeconds(50);
    CommandLine commandLine(__FILE__);
    commandLine.AddValue("threshold", "print the frames that take longer", threshold);
    scenario.Parse(commandLine, argc, argv);

    // The applications, links and controller are ordinary ns-3 objects.
    double slowFrames = 0;
    scenario.GetWearer().ledger->TraceConnectWithoutContext(
        "Frame",
        MakeBoundCallback(&PrintIfSlow, threshold, &slowFrames));

    const sew::Summary summary = scenario.Run();
    std::cout << "mean latency: " << summary.Get("latency_ms_mean") << " ms\n";

    // `sew sweep --program` gets the summary by itself. This adds the script's own numbers.
    sew::Publish({{"slow_frames", slowFrames}});
    return 0;
}

catch (const sew::Error& error)
{
    return error.Report();
}
