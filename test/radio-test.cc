// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include "ns3/mobility-model.h"
#include "ns3/wifi-radio-energy-model-helper.h"

namespace ns3::sew
{

using testing::HasSubstr;
using Radios = Fixture;

namespace
{
/// The mean Wi-Fi goodput of the frames after the first, in Mbit/s. Energy is time at 0.7 W.
double
WifiGoodput(const std::string& arguments)
{
    const Summary summary =
        Simulate("--controller=fixed:2 --wifi=80211ax --duration=0.4s --warmup=0.1s " + arguments);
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
    EXPECT_LT(WifiGoodput(
                  "--wifiNeighbours=2 --wifiStations=1 --wifiNeighbourLoad=300Mbps --settle=0.4s"),
              0.9 * alone);
    const std::string together =
        "--preset=paper --steps=2 --warmup=1s --controller=fixed:2 --wifi=80211ax --users=3";
    EXPECT_GT(Simulate(together).Get("latency_ms_p99"), 30 + 3 * 9600.0 / 2402);
}

TEST_F(Radios, OutOfRangeEveryFrameIsLost)
{
    EXPECT_EQ(Simulate("--controller=fixed:2 --wifi=80211ax --wifiDistance=1km --duration=3s")
                  .Get("violation_rate"),
              1);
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

TEST_F(Radios, TheRadioEnergyModelReplacesTheSendPower)
{
    Trial trial("--controller=fixed:2 --wifi=80211ax --duration=0.5s --battery=100J");
    const auto battery = trial.GetWearer().glasses->GetBattery();
    WifiRadioEnergyModelHelper helper;
    for (const char* state : {"IdleCurrentA", "CcaBusyCurrentA", "RxCurrentA"})
    {
        helper.Set(state, DoubleValue(1e-9));
    }
    helper.Set("TxCurrentA", DoubleValue(1));
    helper.Install(trial.GetWifi().devices.Get(0), battery);
    const Summary summary = trial.Run();
    // 3.7 W for the airtime, which is a little over 9.6 Mbit at 2,402 Mbit/s.
    EXPECT_NEAR(summary.Get("energy_mj_per_frame"), 3.7 * 4.6, 3.7 * 0.5);
    EXPECT_NEAR(100 - summary.Get("battery_left_j"), summary.Get("energy_radio_j"), 0.004);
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
