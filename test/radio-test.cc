// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include "ns3/internet-stack-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/mobility-helper.h"
#include "ns3/mobility-model.h"
#include "ns3/ssid.h"
#include "ns3/yans-wifi-helper.h"

namespace ns3::sew
{

using testing::HasSubstr;
using Radios = Fixture;

namespace
{
/// The mean Wi-Fi goodput, in Mbit/s. Energy is time at 0.7 W.
double
WifiGoodput(const std::string& arguments)
{
    const Summary summary =
        Simulate("--controller=fixed:2 --wifi=80211ax --duration=0.4s " + arguments);
    return 9.6 / (summary.Get("energy_mj_per_frame") / 700);
}
} // namespace

TEST_F(Radios, WifiGoodputIsMostOfThePhysicalRate)
{
    // HE MCS 11 carries 2,402 Mbit/s on 160 MHz with two streams, and 287 on 40 MHz with one.
    EXPECT_THAT(WifiGoodput(""), testing::AllOf(testing::Gt(1500), testing::Lt(2402)));
    EXPECT_THAT(WifiGoodput("--wifiWidth=40MHz --wifiStreams=1"),
                testing::AllOf(testing::Gt(0.75 * 287), testing::Lt(287)));
}

TEST_F(Radios, DistanceUsersAndNeighboursSlowWifi)
{
    const double alone = WifiGoodput("");
    EXPECT_LT(WifiGoodput("--wifiDistance=15m"), 0.6 * alone);
    // A tensor is one aggregate, so it waits only for its turn among two saturated networks.
    EXPECT_LT(WifiGoodput(
                  "--wifiNeighbours=2 --wifiStations=1 --wifiNeighbourLoad=900Mbps --settle=0.3s"),
              0.9 * alone);
    const std::string together =
        "--preset=paper --steps=2 --warmup=1s --controller=fixed:2 --wifi=80211ax --users=3";
    EXPECT_GT(Simulate(together).Get("latency_ms_p99"), 30 + 3 * 9600.0 / 2402);
}

TEST_F(Radios, EveryWearerOfACrowdIsOnTime)
{
    for (const auto& [users, run] : {std::pair(8, 4), std::pair(2, 40), std::pair(9, 1)})
    {
        const Summary summary = Simulate(
            Concat("--wifi=80211ax --controller=fixed:2 --tensorScale=0.01 --duration=4s --users=",
                   users,
                   " --RngRun=",
                   run));
        EXPECT_EQ(summary.Get("frames"), 80 * users);
        EXPECT_EQ(summary.Get("violations"), 0) << users;
    }
    // Two of these cameras are 6 us apart, so that their frames keep colliding.
    EXPECT_EQ(Simulate("--wifi=80211ax --cell=100Mbps --controller=fixed:2 --tensorScale=0.01 "
                       "--duration=0.7s --users=23 --RngRun=495")
                  .Get("violations"),
              0);
}

TEST_F(Radios, ACrowdOnAScriptsOwnWifiIsOnTime)
{
    Trial trial("--controller=fixed:2 --tensorScale=0.01 --duration=1s --users=8");
    const Nodes& nodes = trial.GetNodes();
    MobilityHelper places;
    places.SetPositionAllocator("ns3::GridPositionAllocator", "GridWidth", UintegerValue(4));
    places.Install(NodeContainer(nodes.glasses, nodes.phones));
    InternetStackHelper().Install(NodeContainer(nodes.glasses, nodes.phones));
    YansWifiPhyHelper phy;
    phy.SetChannel(YansWifiChannelHelper::Default().Create());
    WifiHelper wifi;
    wifi.SetStandard(WIFI_STANDARD_80211ax);
    Ipv4AddressHelper addresses("10.1.0.0", "255.255.255.0");
    std::vector<Hop> hops;
    for (uint32_t user = 0; user < 8; ++user)
    {
        const SsidValue name(Ssid(Concat("own-", user)));
        WifiMacHelper mac;
        mac.SetType("ns3::StaWifiMac", "Ssid", name);
        auto pair = wifi.Install(phy, mac, nodes.glasses.Get(user));
        mac.SetType("ns3::ApWifiMac", "Ssid", name);
        pair.Add(wifi.Install(phy, mac, nodes.phones.Get(user)));
        const auto ends = addresses.Assign(pair);
        addresses.NewNetwork();
        hops.push_back(ConnectHop(nodes.glasses.Get(user),
                                  ends.GetAddress(0),
                                  nodes.phones.Get(user),
                                  ends.GetAddress(1)));
    }
    trial.SetWifi({hops, 6e8});
    const Summary summary = trial.Run();
    EXPECT_EQ(summary.Get("frames"), 160);
    EXPECT_EQ(summary.Get("violations"), 0);
}

TEST_F(Radios, EveryNeighbourCarriesItsLoad)
{
    Trial trial("--wifi=80211ax --controller=fixed:1 --duration=1s --wifiNeighbours=8 "
                "--wifiStations=3 --wifiNeighbourLoad=40Mbps --wifiWidth=80MHz");
    trial.Build();
    static std::map<std::string, double> bits;
    bits.clear();
    Config::Connect(
        "/NodeList/*/DeviceList/*/$ns3::WifiNetDevice/Mac/MacRx",
        MakeCallback(+[](std::string device, Ptr<const Packet> packet) { // NOLINT(performance-*)
            if (packet->GetSize() >= 1500 && Simulator::Now() >= Seconds(1))
            {
                bits[device] += 8 * 1500;
            }
        }));
    trial.Run();
    double total = 0;
    for (const auto& [device, received] : bits)
    {
        total += received;
    }
    EXPECT_EQ(bits.size(), 8 + (3 + 2 + 1 + 3 + 2 + 1 + 3 + 2));
    EXPECT_NEAR(total, 8 * 40e6, 3 * std::sqrt(8 * 40e6 / 768e3) * 768e3); // Poisson bursts
}

TEST_F(Radios, AHopThatNeverCameUpIsReported)
{
    // 16.02 dBm, less 46.68 dB and 30 log10(metres), meets the -82 dBm of a preamble at 51.4 m.
    const std::string run = "sew run --wifi=80211ax --wifiWidth=20MHz --controller=fixed:2 "
                            "--tensorScale=0.02 --duration=2s --wifiDistance=";
    const Exit near = Shell(run + "51m");
    EXPECT_THAT(near.out, HasSubstr(R"("violations": 0,)"));
    EXPECT_THAT(near.out, HasSubstr(R"("wifi_never_up": 0,)"));
    EXPECT_EQ(near.err, "");
    const Exit far = Shell(run + "52m --users=2");
    EXPECT_EQ(far.status, 0);
    EXPECT_THAT(far.out, HasSubstr(R"("violation_rate": 1,)"));
    EXPECT_THAT(far.out, HasSubstr(R"("wifi_never_up": 2,)"));
    EXPECT_THAT(far.err, HasSubstr("the Wi-Fi hop never came up for 2 of 2 users"));

    for (const std::string links : {"fluid", "packet"})
    {
        const std::string common = "--duration=3s --wifi=1Gbps --links=" + links;
        EXPECT_EQ(Simulate(common + " --cell=0bps").Get("cell_never_up"), 1) << links;
        EXPECT_EQ(Simulate(common + " --cell=0bps --controller=fixed:2").Get("cell_never_up"), 0);
        EXPECT_EQ(Simulate(common + " --cell=1Mbps --controller=fixed:3").Get("cell_never_up"), 0);
    }
    const std::string remark = "the 5G hop never came up in 2 of the runs, at cell=0bps";
    EXPECT_THAT(Shell("sew sweep --vary=cell=0bps,1Mbps --runs=2 --out=sweep -- --duration=3s").err,
                HasSubstr(remark));
    EXPECT_THAT(ReadFile("sweep/report.html"), HasSubstr(remark));
    EXPECT_THAT(Shell("sew record wifi --wifiDistance=60m --duration=2s --out=hop.csv").err,
                HasSubstr("never came up"));
    EXPECT_FALSE(std::filesystem::exists("hop.csv"));
}

TEST_F(Radios, AWalkerIsServedWheneverInRange)
{
    // The second has ns-3's own habit of associating anew, which flushes the ARP cache.
    for (const std::string more : {"", " --ns3::StaWifiMac::MaxMissedBeacons=10"})
    {
        Trial trial(
            "--wifi=80211ax --wifiWidth=20MHz --cell=100Mbps --wifiDistance=121m "
            "--wifiWalk=20m/s --controller=fixed:2 --tensorScale=0.01 --fps=5 --duration=36s" +
            more);
        trial.Build();
        const auto glasses = trial.GetNodes().glasses.Get(0)->GetObject<MobilityModel>();
        const auto phone = trial.GetNodes().phones.Get(0)->GetObject<MobilityModel>();
        std::vector<double> metres;
        for (int frame = 0; frame < 180; ++frame)
        {
            Simulator::Schedule(MilliSeconds(1000 + 200 * frame),
                                [&] { metres.push_back(glasses->GetDistanceFrom(phone)); });
        }
        ASSERT_GT(trial.Finish().Get("completed"), 0);
        int checked = 0;
        for (size_t frame = 10; frame < 180; ++frame)
        {
            if (metres[frame] < 45 && metres[frame - 10] < 51) // in range for two seconds
            {
                ++checked;
                EXPECT_FALSE(trial.frames[frame].violated) << frame << more;
            }
        }
        EXPECT_GT(checked, 30);
    }
}

TEST_F(Radios, AWearerOutOfRangeDoesNotJamTheOthers)
{
    Trial trial(
        "--wifi=80211ax --users=4 --controller=fixed:2 --tensorScale=0.1 --fps=5 --duration=4s");
    trial.Build();
    for (uint32_t user = 1; user < 4; ++user)
    {
        trial.GetNodes().glasses.Get(user)->GetObject<MobilityModel>()->SetPosition({0, 80, 1.5});
    }
    const Summary summary = trial.Run();
    EXPECT_EQ(summary.Get("wifi_never_up"), 3);
    // Only user 0 completes frames. Alone, its 120 kB and their result take 0.6 ms.
    EXPECT_LT(summary.Get("latency_ms_mean"), 30 + 2);
    EXPECT_EQ(summary.Get("completed"), 20);
}

TEST_F(Radios, ASlowOrLateHopIsNotCalledDead)
{
    EXPECT_EQ(
        Simulate("--links=packet --wifi=1Gbps --cell=20kbps --duration=10s").Get("cell_never_up"),
        0);
    EXPECT_EQ(Simulate("--wifi=80211ax --users=12 --wifiWidth=20MHz --wifiStreams=1 "
                       "--controller=fixed:2 --duration=0.1s")
                  .Get("wifi_never_up"),
              0);
    EXPECT_EQ(Shell("sew run --wifi=80211ax --controller=fixed:2 --tensorScale=0.1 --duration=0.5s "
                    "--settle=50ms")
                  .err,
              "sew: the Wi-Fi hop came up only after the first frame; if it was in range, raise "
              "--settle\n");
}

TEST_F(Radios, AReplaysDelayIsNoPartOfSending)
{
    const std::string hop = " --wifi=100Mbps --wifiDelay=80ms";
    ASSERT_EQ(Shell("sew record wifi --duration=5s --size=240kB --out=hop.csv" + hop).status, 0);
    const std::string run =
        "--controller=fixed:2 --tensorScale=0.05 --fps=30 --users=2 --duration=2s --deadline=300ms";
    const Summary real = Simulate(run + hop + " --links=packet");
    for (const char* delay : {"", " --wifiDelay=80ms"})
    {
        const Summary replayed = Simulate(run + " --wifi=hop.csv" + delay);
        EXPECT_EQ(replayed.Get("violations"), 0);
        EXPECT_NEAR(replayed.Get("latency_ms_mean"), real.Get("latency_ms_mean"), 0.3);
        EXPECT_NEAR(replayed.Get("energy_mj_per_frame") / real.Get("energy_mj_per_frame"), 1, 0.03);
    }
}

TEST_F(Radios, TheFirstFrameFindsTheSteadyState)
{
    Trial trial("--controller=fixed:2 --wifi=80211ax --duration=1s");
    trial.Finish();
    EXPECT_NEAR(trial.frames.front().radioJoules / trial.frames.back().radioJoules, 1, 0.1);
}

TEST_F(Radios, AWalkerPacesBetweenTheTwoDistances)
{
    Trial trial(
        "--controller=fixed:1 --wifi=80211ax --wifiDistance=5m --wifiWalk=2m/s --duration=8s");
    trial.Build();
    const auto glasses = trial.GetNodes().glasses.Get(0)->GetObject<MobilityModel>();
    const auto phone = trial.GetNodes().phones.Get(0)->GetObject<MobilityModel>();
    std::set<double> distances;
    for (int ms = 0; ms < 8000; ms += 10)
    {
        Simulator::Schedule(MilliSeconds(ms),
                            [&] { distances.insert(glasses->GetDistanceFrom(phone)); });
    }
    trial.Run();
    EXPECT_NEAR(*distances.begin(), 1.01, 0.011);
    EXPECT_NEAR(*distances.rbegin(), 4.99, 0.011);
}

TEST_F(Radios, WifiResultsDependOnRngRunAlone)
{
    const std::string common =
        "--controller=fixed:2 --wifi=80211ax --duration=0.3s --users=2 --tensorScale=0.2 ";
    const double first = Simulate(common).Get("latency_ms_mean");
    CreateObject<UniformRandomVariable>()->GetValue();
    EXPECT_EQ(Simulate(common).Get("latency_ms_mean"), first);
    EXPECT_NE(Simulate(common + "--RngRun=2").Get("latency_ms_mean"), first);
}

TEST_F(Radios, WhatCannotRunIsNamed)
{
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"--wifi=80211ax --wifiWidth=320MHz", "320MHz needs"},
        {"--wifi=80211ac", "not one of 80211ax"},
        {"--wifi=80211ax --wifiWalk=1m/s", "must be farther"},
        {"--wifiDistance=3m", "no effect"},
        {"--wifi=80211ax --wifiStations=2", "no effect"},
        {"--wifi=80211ax --observe=true", "only be measured"},
        {"--links=packet --users=201", "limit"},
        {"--cell=nr", "5G-LENA"},
        {"--battery=5", "no unit"}};
    for (const auto& [arguments, message] : mistakes)
    {
        EXPECT_THAT(ErrorOf([&arguments = arguments] { Simulate(arguments); }), HasSubstr(message))
            << arguments;
    }
    if (GetNs3Minor() < 41)
    {
        EXPECT_THAT(ErrorOf([] { Simulate("--wifi=80211be"); }), HasSubstr("needs ns-3.41"));
    }
}

TEST_F(Radios, ARecordingGivesEachSizeItsTime)
{
    WriteFile("hop.csv",
              "# sew recording format "
              "1.\ntime_s,rate_mbps,ms_back,ms_back_busy,ms_for_1000,ms_for_801000,ms_for_1601000\n"
              "0,800,0.7,3,1,9,16.01\n1,400,2,8,3,27,48\n2,800,1,1,1,9,16\n");
    Trial trial("--duration=2s --fps=32 --controller=fixed:2 --phoneSpeed=1.5 --wifi=hop.csv "
                "--tensorScale=0.334166667"); // 401,000 bytes
    trial.Finish();
    // Half way between two sizes. In the second row, a result sets out 3.75 ms into the next
    // tensor.
    EXPECT_NEAR(Ms(trial.frames[0].stages[Frame::WIFI]), 5 + 0.7, 1e-5);
    EXPECT_NEAR(Ms(trial.frames[40].stages[Frame::WIFI]), 15 + 8, 1e-5);
}

TEST_F(Radios, AReplayKeepsTheOutages)
{
    WriteFile("gaps.txt",
              "0 100\n1 100\n1.6 0\n2 100\n3 100\n3.6 0\n4 100\n5 0\n7 100\n8 100\n9 100\n");
    ASSERT_EQ(
        Shell("sew record wifi --wifi=gaps.txt --out=hop.csv --duration=10s --size=240kB").status,
        0);
    const std::string run = "--controller=fixed:2 --duration=10s --tensorScale=0.1 --wifi=";
    EXPECT_NEAR(Simulate(run + "hop.csv").Get("violation_rate"),
                Simulate(run + "gaps.txt --links=packet").Get("violation_rate"),
                0.04);
}

TEST_F(Radios, AReplayImitatesWhatWasRecorded)
{
    const std::string hop = " --wifi=80211ax --wifiDistance=12m ";
    const Exit record = Shell("sew record wifi --out=hop.csv --duration=5s --size=1MB" + hop);
    ASSERT_EQ(record.out, "{\"rows\": 50}\n") << record.err;
    const std::string run =
        "--controller=fixed:2 --duration=5s --warmup=1s --tensorScale=0.4 --RngRun=5";
    const Summary real = Simulate(run + hop);
    const Summary replayed = Simulate(run + " --wifi=hop.csv");
    EXPECT_NEAR((replayed.Get("latency_ms_mean") - 30) / (real.Get("latency_ms_mean") - 30),
                1,
                0.05);
}

} // namespace ns3::sew
