// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

namespace ns3::sew
{

using testing::HasSubstr;
using Predictive = Fixture;

namespace
{

double
CostOf(const std::string& world, const std::string& controller = "predictive")
{
    return Simulate(world + " --controller=" + controller).Get("mean_cost");
}

void
ExpectNear(const std::string& world, const std::string& rival)
{
    EXPECT_LE(CostOf(world), 1.1 * CostOf(world, rival) + 0.003) << world;
}

/// Plays a world of the test's own on 960 Mbit/s, where configuration 2 looks safe and costs 0.003.
/// Returns the configuration of each period.
std::vector<uint32_t>
PlayOffloading(int periods, const std::function<void(int, Observation&)>& offloaded)
{
    Trial trial("--wifi=960Mbps");
    const auto controller = trial.GetWearer(0).controller;
    std::vector<uint32_t> configs;
    for (int period = 0; period < periods; ++period)
    {
        Observation observation;
        observation.time = Seconds(period);
        observation.wifi = {960e6, 0};
        observation.frames = 20;
        observation.frameCost = controller->GetConfig() == 1 ? 0.06 : 0.003;
        if (controller->GetConfig() == 2)
        {
            offloaded(period, observation);
        }
        observation.frameCost += 0.9 * observation.violations / 20;
        controller->Decide(observation);
        configs.push_back(controller->GetConfig());
    }
    return configs;
}

} // namespace

TEST_F(Predictive, ItKeepsUpWhereQueuesOrLongPeriodsDecide)
{
    ExpectNear("--fps=60 --deadline=100ms --wifi=1Gbps --cell=500Mbps", "fixed:3");
    ExpectNear("--fps=30 --deadline=150ms --wifi=1Gbps --cell=1Gbps --users=4", "neurosurgeon");
    ExpectNear("--controlPeriod=10s", "fixed:1");
    ExpectNear("--controlPeriod=60s --violationPeriod=5s", "fixed:1");
    ExpectNear("--profile=yolov5l --deadline=300ms --fps=5", "neurosurgeon");
    EXPECT_LE(CostOf(""), CostOf("", "neurosurgeon"));
    ASSERT_EQ(Shell("sew split yolov5s --precision=int8 --out=s.csv").status, 0);
    for (const int run : {1, 2, 3})
    {
        ExpectNear(Concat("--profile=s.csv --tensorScale=0.1 --fps=30 --deadline=33ms "
                          "--wifi=600Mbps --cell=1Gbps "
                          "--cellDelay=1ms --cloudTime=constant --phoneSpeed=0.3 --users=7 "
                          "--duration=200s --RngRun=",
                          run),
                   "fixed:26");
    }
}

TEST_F(Predictive, NoWearerIsShutOutOfALinkThatCarriesAll)
{
    for (int run = 1; run <= 8; ++run)
    {
        ExpectNear(Concat("--wifi=1500Mbps --users=4 --RngRun=", run), "fixed:2");
    }
    ExpectNear(
        "--links=packet --wifi=20Mbps --cell=5Mbps --tensorScale=0.01 --users=4 --duration=60s",
        "fixed:2");
}

TEST_F(Predictive, ItFollowsChangedQueuesAndWeightsAndRationsItsProbes)
{
    ExpectNear("--ns3::sew::Processor::MaxQueue=0 --fps=30", "neurosurgeon");
    ExpectNear("--ns3::sew::CostModel::ViolationWeight=100", "fixed:1");
    ExpectNear("--links=packet --wifi=100Mbps --cell=50Mbps --tensorScale=0.1 --duration=300s "
               "--fps=1 --controlPeriod=100ms",
               "fixed:2");
}

TEST_F(Predictive, WithEarlyDecisionsItSitsOutADipButNotAnOutage)
{
    const std::string world =
        "--controlPeriod=60s --violationPeriod=1s --duration=1h --wifi=wifi.csv";
    WriteFile("wifi.csv", "time_s,rate_mbps\n0,5000\n90,300\n91,5000\n200,5000\n");
    EXPECT_LT(Simulate(world).Get("share_config_1"), 0.1);
    WriteFile("wifi.csv", "time_s,rate_mbps\n0,5000\n3000,300\n3600,300\n");
    EXPECT_LT(Simulate(world).Get("violations"), 20 * 10);
}

TEST_F(Predictive, TwoBadSecondsDoNotKeepItLocal)
{
    const std::string trace = DataFile("traces/wifi_campus_231115-193217.txt");
    if (trace.empty())
    {
        GTEST_SKIP() << "SEW_DATA_DIR has no traces";
    }
    ASSERT_EQ(Shell("sew split yolov5n --precision=int8 --out=n.csv").status, 0);
    ExpectNear("--profile=n.csv --tensorScale=0.07 --fps=30 --deadline=33ms --cell=20Mbps "
               "--duration=2h --wifi=" +
                   trace,
               "neurosurgeon");
}

TEST_F(Predictive, ARouteThatFailedIsTriedAgainAtASmallCost)
{
    const auto failingUntil = [](int end) {
        return PlayOffloading(5000, [end](int period, Observation& observation) {
            observation.violations = period < end ? 20 : 0;
        });
    };
    // 1.5% of 5,000 local periods pays for 4.5 failures, besides the first and a last on credit.
    const auto never = failingUntil(5000);
    EXPECT_THAT(std::count(never.begin(), never.end(), 2),
                testing::AllOf(testing::Ge(3), testing::Le(7)));
    const auto mended = failingUntil(100);
    EXPECT_EQ(std::count(mended.begin() + 2000, mended.end(), 2), 3000);
}

TEST_F(Predictive, ItLearnsAnEnergyThatItsFormulaLacks)
{
    const auto dear =
        PlayOffloading(200, [](int, Observation& observation) { observation.frameCost = 0.1; });
    EXPECT_THAT(std::count(dear.begin(), dear.end(), 2),
                testing::AllOf(testing::Ge(1), testing::Le(20)));
}

TEST_F(Predictive, ItsFirstDecisionWaitsForProbesAndTheRestKeepTime)
{
    Trial trial(
        "--wifi=9.6Gbps --cell=9.6Gbps --duration=20s --controlPeriod=5s --probeSize=1.2MB");
    trial.Finish();
    ASSERT_EQ(trial.observations.size(), 4);
    EXPECT_NEAR(Ms(trial.observations[0].time), 1, 1e-5);
    EXPECT_NEAR(trial.observations[0].wifi.bps, 9.6e9, 1e4);
    EXPECT_EQ(trial.observations[1].time, Seconds(5));
    EXPECT_EQ(trial.observations[2].earlier.size(), 4); // at 6, 7, 8 and 9 s
    EXPECT_EQ(trial.frames[0].config, 1);
    EXPECT_EQ(trial.frames[1].config, 2);
    EXPECT_EQ(trial.observations[1].strayFrames, 1);
}

TEST_F(Predictive, WhereLocalIsSureToBeLateNoFrameIs)
{
    const Summary summary = Simulate("--wifi=9.6Gbps --cell=1Mbps --deadline=35ms --duration=5s");
    EXPECT_EQ(summary.Get("violations"), 0);
    EXPECT_EQ(summary.Get("reconfigurations"), 1);
}

TEST_F(Predictive, AStalledTransferShowsInTheRate)
{
    WriteFile("wifi.csv", "time_s,rate_mbps\n0,960\n1.5,0\n9,0\n");
    Trial trial("--wifi=wifi.csv --duration=3s");
    trial.Finish();
    EXPECT_NEAR(trial.observations[2].wifi.bps,
                9.6e6 / 0.5,
                1); // a tensor has not got through in 0.5 s
}

TEST_F(Predictive, ProbesOfADeadLinkAreSoonGivenUpAndRationed)
{
    // A probe is 0.5% of a tensor, and gets 2% of the deadline: 10 ms at 0.7 W.
    const std::string world = "--wifi=1bps --cell=1Gbps --fps=1 --deadline=500ms";
    EXPECT_NEAR(Simulate(world + " --duration=0.9s").Get("energy_radio_j"), 0.007, 1e-6);
    EXPECT_NEAR(Simulate(world).Get("energy_mj_per_frame"), 139.056 / 0.98, 0.1);
}

TEST_F(Predictive, ABlindFirstFrameCrossesNoMoreHopsThanItMust)
{
    // At the peaks the cloud has more time to spare than the phone, but 5G is down.
    WriteFile("cell.csv", "time_s,rate_mbps\n0,0\n10,9600\n20,9600\n");
    Trial trial("--wifi=9.6Gbps --cell=cell.csv --deadline=35ms --duration=5s");
    EXPECT_EQ(trial.Finish().Get("violations"), 0);
    EXPECT_EQ(trial.frames[0].config, 2);
}

TEST_F(Predictive, DecisionsThatAlwaysFallInADipDoNotKeepItLocal)
{
    // The first dip brings a decision forward, and each later one is two loops after it.
    std::string trace = "time_s,rate_mbps\n";
    for (int second = 0; second < 30; ++second)
    {
        trace += Concat(second, second == 20 ? ",40\n" : ",1000\n");
    }
    WriteFile("wifi.csv", trace);
    ExpectNear("--wifi=wifi.csv --cell=1Mbps --fps=10 --controlPeriod=60s --violationPeriod=5s "
               "--duration=1h",
               "fixed:2");
}

TEST_F(Predictive, WhereFramesAreRareItStillKnowsTheRate)
{
    ExpectNear("--fps=0.1 --duration=2h", "fixed:1");
    // The link fails eight seconds before every tenth frame.
    WriteFile("wifi.csv", "time_s,rate_mbps\n0,20\n5,1500\n92,20\n94,20\n96,20\n98,20\n");
    EXPECT_LE(Simulate("--fps=0.1 --duration=1000s --wifi=wifi.csv").Get("violations"), 1);
    // On a recording a probe is as large as a tensor, so there is one for each frame at most.
    Trial trial("--fps=0.2 --duration=100s --wifi=" SEW_SOURCE_DIR "/traces/wifi-nine-aps.csv");
    trial.Finish();
    EXPECT_LE(trial.GetWearer().wifi.up->GetTotals().bytes, (2 * 20 + 1) * 1.2e6);
}

TEST_F(Predictive, APolicyForAnotherPeriodIsRefused)
{
    Simulate("--duration=10s --savePolicy=p.json");
    EXPECT_THAT(ErrorOf([] { Simulate("--controlPeriod=60s --loadPolicy=p.json"); }),
                HasSubstr("how rates move in 1 s, and this run decides every 60 s"));
}

TEST_F(Predictive, ABudgetHoldsWhereViolationsCostNothing)
{
    EXPECT_LT(
        Simulate(
            "--fps=5 --duration=1h --violationBudget=1% --ns3::sew::CostModel::ViolationWeight=0")
            .Get("violation_rate"),
        0.012);
}

TEST_F(Predictive, WithoutRatesItIsRefused)
{
    for (const char* controller : {"predictive", "neurosurgeon"})
    {
        EXPECT_THAT(ErrorOf([&] { CostOf("--probeSize=0B", controller); }),
                    HasSubstr("never learns a rate"));
    }
    EXPECT_GT(Simulate("--probeSize=0B --controller=q-learning").Get("share_config_2"), 0);
}

TEST_F(Predictive, SpendsNoMoreThanStayingLocalWhereTheCostHasItsCeiling)
{
    // Sending the frame takes 86 mJ, and yolov5n 36 mJ. Both cost 0.06.
    const Summary summary = Simulate("--profile=yolov5n --wifi=80Mbps --fps=5 --deadline=200ms");
    EXPECT_LT(summary.Get("energy_mj_per_frame"), 37);
}

} // namespace ns3::sew
