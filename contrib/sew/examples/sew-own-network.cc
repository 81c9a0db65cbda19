// SPDX-License-Identifier: GPL-2.0-or-later

// sew in an ordinary ns-3 script. Two pairs of glasses and a laptop share an access point, and a
// wire leads from it to a LAN with an edge server.
//
//   glasses  glasses  laptop   access point -------- router    server
//      *        *        *          *       1 Gbit/s    |         |
//          802.11ax, 10.1.3.0               10.1.1.0    ===========  10.1.2.0
//
// Try --load=150Mbps, the laptop's upload.

#include "ns3/applications-module.h"
#include "ns3/core-module.h"
#include "ns3/csma-module.h"
#include "ns3/internet-module.h"
#include "ns3/mobility-module.h"
#include "ns3/point-to-point-module.h"
#include "ns3/sew-module.h"
#include "ns3/wifi-module.h"

#include <iostream>

using namespace ns3;

int
main(int argc, char* argv[])
try
{
    DataRate load("20Mbps");
    Time stop = Seconds(4);
    CommandLine commandLine(__FILE__);
    commandLine.AddValue("load", "the laptop's upload", load);
    commandLine.AddValue("stop", "when all traffic stops; it starts at 1s", stop);
    sew::ParseArguments(commandLine, {argv + 1, argv + argc});

    NodeContainer stations(3);
    NodeContainer accessPoint(1);
    NodeContainer lan(2);

    PointToPointHelper backhaul;
    backhaul.SetDeviceAttribute("DataRate", StringValue("1Gbps"));
    backhaul.SetChannelAttribute("Delay", StringValue("2ms"));
    const auto backhaulDevices = backhaul.Install(accessPoint.Get(0), lan.Get(0));

    CsmaHelper csma;
    csma.SetChannelAttribute("DataRate", StringValue("10Gbps"));
    const auto lanDevices = csma.Install(lan);

    YansWifiPhyHelper phy;
    phy.SetChannel(YansWifiChannelHelper::Default().Create());
    WifiHelper wifi;
    wifi.SetStandard(WIFI_STANDARD_80211ax);
    WifiMacHelper mac;
    mac.SetType("ns3::StaWifiMac", "Ssid", SsidValue(Ssid("office")));
    auto wifiDevices = wifi.Install(phy, mac, stations);
    mac.SetType("ns3::ApWifiMac", "Ssid", SsidValue(Ssid("office")));
    wifiDevices.Add(wifi.Install(phy, mac, accessPoint));

    MobilityHelper mobility;
    mobility.SetPositionAllocator("ns3::GridPositionAllocator",
                                  "DeltaX",
                                  DoubleValue(2),
                                  "DeltaY",
                                  DoubleValue(2),
                                  "GridWidth",
                                  UintegerValue(2));
    mobility.SetMobilityModel("ns3::RandomWalk2dMobilityModel",
                              "Bounds",
                              RectangleValue(Rectangle(-3, 5, -3, 5)));
    mobility.Install(stations);
    mobility.SetMobilityModel("ns3::ConstantPositionMobilityModel");
    mobility.Install(accessPoint);

    InternetStackHelper().InstallAll();
    Ipv4AddressHelper("10.1.1.0", "255.255.255.0").Assign(backhaulDevices);
    const auto lanAddresses = Ipv4AddressHelper("10.1.2.0", "255.255.255.0").Assign(lanDevices);
    const auto wifiAddresses = Ipv4AddressHelper("10.1.3.0", "255.255.255.0").Assign(wifiDevices);
    Ipv4GlobalRoutingHelper::PopulateRoutingTables();

    const InetSocketAddress sink(lanAddresses.GetAddress(1), 9);
    PacketSinkHelper("ns3::UdpSocketFactory", sink).Install(lan.Get(1));
    OnOffHelper upload("ns3::UdpSocketFactory", sink);
    upload.SetConstantRate(load, 1400);
    ApplicationContainer laptop = upload.Install(stations.Get(2));
    laptop.Start(Seconds(1));
    laptop.Stop(stop);

    // From here on, sew.
    const ApplicationContainer server = sew::ServerHelper().Install(lan.Get(1));
    const sew::SocketHopHelper tcp;
    sew::OffloadHelper offload;
    offload.SetProfile(sew::SplitProfile::Paper().Scaled(0.1)); // compressed tensors
    ApplicationContainer wearers;
    for (const uint32_t i : {0, 1})
    {
        const sew::Hop hop = tcp.Install(stations.Get(i),
                                         wifiAddresses.GetAddress(i),
                                         lan.Get(1),
                                         lanAddresses.GetAddress(1));
        wearers.Add(offload.Install(hop, server.Get(0)));
    }
    wearers.Start(Seconds(1));
    wearers.Stop(stop);
    sew::StatsHelper stats;
    stats.Install(wearers);
    // Up to here.

    Simulator::Stop(stop + Seconds(1));
    Simulator::Run();
    const sew::Summary summary = stats.GetSummary();
    std::cout << summary.Get("frames") << " frames, " << 100 * (1 - summary.Get("share_config_1"))
              << "% offloaded, " << 100 * summary.Get("violation_rate") << "% late or dropped, "
              << summary.Get("energy_mj_per_frame") << " mJ each\n";
    Simulator::Destroy();
    return 0;
}

catch (const sew::Error& error)
{
    return error.Report();
}
