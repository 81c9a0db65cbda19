// SPDX-License-Identifier: GPL-2.0-or-later

// Burst-level Wi-Fi and 5G on a script's own mobility and loss models. A wearer walks down a
// street, past a mast and a cafe's Wi-Fi, with the phone in a pocket.

#include "ns3/core-module.h"
#include "ns3/mobility-module.h"
#include "ns3/propagation-module.h"
#include "ns3/sew-module.h"

#include <iostream>

using namespace ns3;

namespace
{
Ptr<Node>
MakeNode(const Vector& position, double speed = 0)
{
    const auto node = CreateObject<Node>();
    const auto mobility = CreateObject<ConstantVelocityMobilityModel>();
    mobility->SetPosition(position);
    mobility->SetVelocity(Vector(speed, 0, 0));
    node->AggregateObject(mobility);
    return node;
}
} // namespace

int
main(int argc, char* argv[])
try
{
    double speed = 1.4;
    CommandLine commandLine;
    commandLine.AddValue("speed", "the wearer's, in m/s", speed);
    commandLine.Parse(argc, argv);

    const Ptr<Node> glasses = MakeNode({-60, 0, 1.7}, speed);
    const Ptr<Node> phone = MakeNode({-60, 0, 1.5}, speed);
    const ApplicationContainer server = sew::ServerHelper().Install(CreateObject<Node>());

    sew::BurstWifiHelper wifi;
    wifi.SetChannelAttribute("Width", UintegerValue(80));
    wifi.SetPropagationLossModel(
        CreateObjectWithAttributes<LogDistancePropagationLossModel>("Exponent", DoubleValue(3.5)));
    wifi.AddNetwork(MakeNode({20, 5, 2}), MakeNode({22, 8, 1}), DataRate("300Mbps"));

    const auto sight = CreateObjectWithAttributes<ThreeGppUmiStreetCanyonChannelConditionModel>(
        "UpdatePeriod",
        TimeValue(Seconds(5)));
    const auto street = CreateObject<ThreeGppUmiStreetCanyonPropagationLossModel>();
    street->SetFrequency(28e9);
    street->SetChannelConditionModel(sight);
    street->AssignStreams(1);
    sight->AssignStreams(100);
    sew::BurstNrHelper nr;
    nr.SetGnb(MakeNode({0, 15, 10}));
    nr.SetPropagationLossModel(street);

    sew::OffloadHelper offload;
    offload.SetProfile(sew::SplitProfile::Paper().Scaled(0.3));
    offload.SetController("ns3::sew::FixedController", "Config", UintegerValue(3));
    const sew::Hop near = wifi.Install(glasses, phone);
    const sew::Hop far = nr.Install(phone, server.Get(0)->GetNode());
    sew::StatsHelper stats;
    stats.Install(offload.Install(near, far, server.Get(0)));

    Simulator::Stop(Seconds(90));
    Simulator::Run();
    std::cout << stats.GetSummary();
    Simulator::Destroy();
    return 0;
}

catch (const sew::Error& error)
{
    return error.Report();
}
