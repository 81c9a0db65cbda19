// SPDX-License-Identifier: GPL-2.0-or-later

// Three wearers on one 802.11ax channel, with FlowMonitor and a packet capture.
// Try --wifiDistance=15m --wifiWalk=1.4m/s --wifiNeighbours=8, or --wifi=80211be on a recent ns-3.

#include "ns3/flow-monitor-helper.h"
#include "ns3/sew-scenario.h"
#include "ns3/yans-wifi-helper.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
try
{
    sew::Scenario scenario;
    scenario.SetDefault("wifi", "80211ax").SetDefault("users", "3");
    scenario.SetDefault("controller", "fixed:2").SetDefault("duration", "1s");
    bool pcap = false;
    CommandLine commandLine(__FILE__);
    commandLine.AddValue("pcap", "capture the first glasses' packets", pcap);
    scenario.Parse(commandLine, argc, argv);

    const NetDeviceContainer& devices = scenario.GetWifi().devices;
    if (devices.GetN() == 0)
    {
        sew::Fail("this example needs --wifi at packet level");
    }
    if (pcap)
    {
        YansWifiPhyHelper().EnablePcap("sew-wifi", devices.Get(0));
    }
    FlowMonitorHelper flows;
    const auto monitor =
        flows.Install(NodeContainer(scenario.GetNodes().glasses, scenario.GetNodes().phones));

    const sew::Summary summary = scenario.Run();
    std::cout << "latency: mean " << summary.Get("latency_ms_mean") << " ms, 99th percentile "
              << summary.Get("latency_ms_p99") << " ms\n";
    for (const auto& [id, flow] : monitor->GetFlowStats())
    {
        if (flow.rxBytes > 1000 * uint64_t{flow.rxPackets}) // tensors, not ACKs or results
        {
            std::cout << "flow " << id << ": " << flow.rxPackets << " packets, mean delay "
                      << (flow.delaySum / flow.rxPackets).As(Time::MS) << '\n';
        }
    }
    return 0;
}

catch (const sew::Error& error)
{
    return error.Report();
}
