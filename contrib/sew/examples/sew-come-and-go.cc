// SPDX-License-Identifier: GPL-2.0-or-later

// Wearers who join and leave an access point, whose rate falls for a while. The first stays all the
// time, and prints each change of its configuration.

#include "ns3/core-module.h"
#include "ns3/sew-module.h"

#include <iostream>

using namespace ns3;

namespace
{
void
PrintChange(uint32_t /* before */, uint32_t config)
{
    std::cout << Simulator::Now().GetSeconds() << " s: configuration " << config << '\n';
}

void
SetRate(const char* rate)
{
    Config::Set(
        "/NodeList/0/ApplicationList/*/$ns3::sew::GlassesApplication/Uplink/RateSource/Rate",
        StringValue(rate));
}
} // namespace

int
main(int argc, char* argv[])
try
{
    CommandLine commandLine(__FILE__);
    sew::ParseArguments(commandLine, {argv + 1, argv + argc});

    const NodeContainer glasses(6);
    const NodeContainer edge(1);
    sew::ServerHelper serverHelper;
    serverHelper.SetAttribute("ServiceTime", StringValue("constant"));
    const Ptr<Application> server = serverHelper.Install(edge).Get(0);
    sew::FluidHopHelper wifi;
    wifi.SetRate(DataRate("800Mbps"));
    sew::OffloadHelper offload;
    sew::BatteryHelper battery;
    sew::StatsHelper stats;

    for (uint32_t i = 0; i < glasses.GetN(); ++i)
    {
        offload.SetGlassesAttribute("Fps", DoubleValue(i == 0 ? 20 : 15));
        ApplicationContainer wearer =
            offload.Install(wifi.Install(glasses.Get(i), edge.Get(0)), server);
        wearer.Start(Seconds(i == 0 ? 0 : 60 + 10 * i));
        wearer.Stop(Seconds(i == 0 ? 400 : 200));
        battery.Install(wearer);
        stats.Install(wearer);
    }
    Config::ConnectWithoutContext(
        "/NodeList/0/ApplicationList/*/$ns3::sew::GlassesApplication/Config",
        MakeCallback(&PrintChange));
    Simulator::Schedule(Seconds(300), &SetRate, "100Mbps");
    Simulator::Schedule(Seconds(330), &SetRate, "800Mbps");

    Simulator::Run(); // until the last wearer has left
    const sew::Summary summary = stats.GetSummary();
    std::cout << summary.Get("frames") << " frames, " << 100 * summary.Get("violation_rate")
              << "% late or dropped\n";
    Simulator::Destroy();
    return 0;
}

catch (const sew::Error& error)
{
    return error.Report();
}
