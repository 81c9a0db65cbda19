// SPDX-License-Identifier: GPL-2.0-or-later

// Four wearers on fluid links. Two reach a slow edge server through an access point, with no phone.
// Two go through their phones and 5G to a fast cloud that is far away.

#include "ns3/core-module.h"
#include "ns3/sew-module.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
try
{
    CommandLine commandLine(__FILE__);
    sew::ParseArguments(commandLine, {argv + 1, argv + argc});

    const NodeContainer glasses(4);
    const NodeContainer phones(2);
    const NodeContainer servers(2);

    sew::ServerHelper serverHelper;
    serverHelper.SetAttribute("ServiceTime", StringValue("constant"));
    serverHelper.SetProcessorAttribute("Speed", DoubleValue(0.5));
    const Ptr<Application> edge = serverHelper.Install(servers.Get(0)).Get(0);
    serverHelper.SetProcessorAttribute("Speed", DoubleValue(2));
    serverHelper.SetProcessorAttribute("Workers", UintegerValue(8));
    const Ptr<Application> cloud = serverHelper.Install(servers.Get(1)).Get(0);

    sew::FluidHopHelper wifi; // the hops of one helper share its rate
    wifi.SetRate(DataRate("4.8Gbps"));
    sew::FluidHopHelper cell;
    cell.SetRate(DataRate("1.92Gbps"));
    cell.SetLinkAttribute("Delay", TimeValue(MilliSeconds(15)));

    sew::OffloadHelper offload;
    offload.SetController("ns3::sew::FixedController", "Config", UintegerValue(3));
    ApplicationContainer near;
    ApplicationContainer far;
    for (const uint32_t i : {0, 1})
    {
        near.Add(offload.Install(wifi.Install(glasses.Get(i), servers.Get(0)), edge));
        far.Add(offload.Install(wifi.Install(glasses.Get(2 + i), phones.Get(i)),
                                cell.Install(phones.Get(i), servers.Get(1)),
                                cloud));
    }
    sew::StatsHelper nearStats;
    nearStats.Install(near);
    sew::StatsHelper farStats;
    farStats.Install(far);

    Simulator::Stop(Seconds(60));
    Simulator::Run();
    std::cout << "edge: " << nearStats.GetSummary().Get("latency_ms_mean") << " ms a frame\n"
              << "cloud: " << farStats.GetSummary().Get("latency_ms_mean") << " ms a frame\n";
    Simulator::Destroy();
    return 0;
}

catch (const sew::Error& error)
{
    return error.Report();
}
