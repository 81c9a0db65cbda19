// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include <algorithm>
#include <numeric>
#include <rapidcheck.h>

namespace ns3::sew
{

using Frames = Fixture;

TEST_F(Frames, AHundredLocalFramesTakeTheirComputeEnergy)
{
    for (const char* preset : {"--preset=paper --steps=100", "--duration=5s"})
    {
        const Summary summary = Simulate(Concat(preset, " --controller=fixed:1"));
        EXPECT_EQ(summary.Get("completed"), 100);
        EXPECT_EQ(summary.Get("energy_compute_j"), 13.9056);
        EXPECT_EQ(summary.Get("energy_radio_j"), 0);
        EXPECT_EQ(summary.Get("latency_ms_p99"), 40);
        EXPECT_EQ(summary.Get("mean_cost"), 0.06);
        EXPECT_FALSE(summary.seedMatters);
    }
}

TEST_F(Frames, EveryConfigurationMatchesThePapersFormulas)
{
    // At 960 and 320 Mbit/s, a megabyte takes 25/3 and 25 ms.
    const std::vector<std::array<double, 4>> table{// to phone, to cloud, all compute in ms, MFLOPs
                                                   {0, 0, 40, 17382},
                                                   {1.2, 0, 30, 0},
                                                   {1.2, 1.2, 6, 0},
                                                   {6.25, 2.4, 34, 2987},
                                                   {2.4, 2.4, 30, 5988},
                                                   {1.2, 4, 19, 0}};
    for (size_t config = 1; config <= table.size(); ++config)
    {
        const auto [toPhone, toCloud, compute, mflops] = table[config - 1];
        const double latency = compute + toPhone * 25 / 3 + toCloud * 25;
        const double energy = 0.008 * mflops + 0.7 * toPhone * 25 / 3;
        const double cost = 0.06 * energy / 139.056 + 0.02 * toCloud / 4 +
                            (latency > 50 ? 0.9 : 0) + (config > 1 ? 0.02 / 10 : 0);
        const Summary summary =
            Simulate(Concat("--preset=paper --steps=10 --wifi=960Mbps --cell=320Mbps "
                            "--cloudTime=constant --controller=fixed:",
                            config));
        EXPECT_NEAR(summary.Get("latency_ms_mean"), latency, 1e-5) << config;
        EXPECT_NEAR(summary.Get("energy_mj_per_frame"), energy, 1e-5) << config;
        EXPECT_NEAR(summary.Get("mean_cost"), cost, 1e-8) << config;
        EXPECT_NEAR(summary.Get("cell_bytes"), 1e7 * toCloud, 0.5) << config;
        EXPECT_EQ(summary.Get(Concat("share_config_", config)), 1);
    }
}

TEST_F(Frames, AFrameThatEndsOnTheDeadlineIsOnTime)
{
    const std::string common = "--preset=paper --steps=5 --controller=fixed:2 ";
    EXPECT_EQ(Simulate(common + "--wifi=480Mbps").Get("violation_rate"), 0);
    EXPECT_EQ(Simulate(common + "--wifi=479.99Mbps").Get("violation_rate"), 1);
}

TEST_F(Frames, StreamAddsDelaysAndTheResultsWayBack)
{
    Trial trial("--duration=1s --controller=fixed:3 --wifi=960Mbps --cell=800Mbps "
                "--cloudTime=constant --resultSize=12kB --wifiDelay=1ms --cellDelay=4ms");
    trial.Finish();
    EXPECT_NEAR(Ms(trial.frames[3].stages[Frame::WIFI]), 10 + 1 + 0.1 + 1, 1e-6);
    EXPECT_NEAR(Ms(trial.frames[3].stages[Frame::CELL]), 12 + 4 + 0.12 + 4, 1e-6);
    EXPECT_NEAR(Ms(trial.frames[3].age), 12.1 + 20.12 + 6, 1e-6);
    EXPECT_NEAR(trial.frames[3].radioJoules, 0.007, 1e-12);
}

TEST_F(Frames, ADeadLinkDropsEveryFrameAtTheTimeout)
{
    WriteFile("zero.txt", "0\n0\n");
    for (const char* wifi : {"zero.txt", "0Mbps"})
    {
        const Summary paper =
            Simulate(Concat("--preset=paper --steps=20 --controller=fixed:2 --wifi=", wifi));
        EXPECT_EQ(paper.Get("dropped_timeout"), 20);
        EXPECT_EQ(paper.Get("energy_mj_per_frame"), 700);
        EXPECT_TRUE(std::isnan(paper.Get("latency_ms_mean")));
        const Summary stream =
            Simulate(Concat("--duration=20s --controller=fixed:2 --wifi=", wifi));
        EXPECT_EQ(stream.Get("violation_rate"), 1);
        EXPECT_NEAR(stream.Get("energy_radio_j"), 0.7 * 20, 1e-6); // the radio never rests
    }
}

TEST_F(Frames, PaperTakesARowAStepAndStreamFollowsTheStamps)
{
    WriteFile("wifi.txt", "0 960\n0.1 96\n0.25 480\n0.35 480\n");
    {
        Trial trial("--preset=paper --steps=3 --fps=3 --controller=fixed:2 --wifi=wifi.txt");
        trial.Finish();
        EXPECT_NEAR(Ms(trial.frames[1].age), 130, 1e-6);
        EXPECT_NEAR(Ms(trial.frames[2].age), 50, 1e-6);
    }
    Trial trial("--duration=1s --fps=5 --controller=fixed:2 --wifi=wifi.txt");
    EXPECT_EQ(trial.Finish().Get("wifi_trace_replays"), 2); // it lasts 0.45 s
    EXPECT_NEAR(trial.frames[1].radioJoules, 0.7 * (0.05 + 0.01), 1e-9);
}

TEST_F(Frames, OverloadDropsAtTheQueue)
{
    // 40 ms of work arrives every 10 ms: 250 frames fit in 10 s, and five are under way at the end.
    const Summary summary = Simulate("--duration=10s --fps=100 --controller=fixed:1");
    EXPECT_EQ(summary.Get("completed"), 250);
    EXPECT_NEAR(summary.Get("in_flight"), 4.5, 0.5);
    EXPECT_EQ(summary.Get("dropped_glasses_queue"), 750 - summary.Get("in_flight"));
}

TEST_F(Frames, OnlyOverdueFramesInFlightAreViolations)
{
    // Frames from 0, 50 and 100 ms are stuck, and the last is 20 ms old.
    const Summary summary = Simulate("--duration=120ms --controller=fixed:2 --wifi=1Mbps");
    EXPECT_EQ(summary.Get("in_flight"), 3);
    EXPECT_EQ(summary.Get("violations"), 2);
    EXPECT_EQ(summary.Get("violation_rate"), 1);
}

TEST_F(Frames, AFrameKeepsItsConfiguration)
{
    Trial trial(
        "--duration=2s --controlPeriod=10s --controller=fixed:3 --wifi=960Mbps --cell=96Mbps");
    Simulator::Schedule(MilliSeconds(60),
                        &GlassesApplication::SetConfig,
                        trial.GetWearer().glasses,
                        1);
    EXPECT_EQ(trial.Finish().Get("cell_bytes"), 2 * 1'200'000);
    EXPECT_EQ(trial.frames[1].config, 3);
    EXPECT_GT(Ms(trial.frames[1].stages[Frame::CLOUD]), 0);
    EXPECT_EQ(trial.frames[2].config, 1);
}

TEST_F(Frames, WarmupIsLeftOut)
{
    WriteFile("wifi.txt", "96\n96\n960\n960\n960\n");
    const Summary summary =
        Simulate("--preset=paper --steps=5 --warmup=2s --controller=fixed:2 --wifi=wifi.txt");
    EXPECT_EQ(summary.Get("frames"), 3);
    EXPECT_EQ(summary.Get("decisions"), 3);
    EXPECT_EQ(summary.Get("reconfigurations"), 0);
    EXPECT_EQ(summary.Get("latency_ms_mean"), 40);
}

TEST_F(Frames, BackgroundLoadDelaysThePhone)
{
    // A frame waits for the work that it finds in an M/M/1 queue: load * 6 ms / (1 - load).
    const Summary summary = Simulate(
        "--preset=paper --steps=20000 --controller=fixed:2 --wifi=960Mbps --phoneLoad=0.5");
    EXPECT_NEAR(summary.Get("latency_ms_mean"), 40 + 6, 0.3);
}

TEST_F(Frames, TheSummaryAgreesWithTheFramesInAnyScenario)
{
    EXPECT_TRUE(rc::check([] {
        const auto pick = [](auto... values) { return *rc::gen::element<std::string>(values...); };
        const int fps = *rc::gen::inRange(1, 120);
        const int users = *rc::gen::inRange(1, 4);
        WriteFile("gaps.txt", "0 900\n0.3 0\n1.7 30\n2 2000\n");
        Trial trial(Concat("--duration=4s --fps=",
                           fps,
                           " --users=",
                           users,
                           " --RngRun=",
                           *rc::gen::inRange(1, 99),
                           " --preset=",
                           pick("stream", "paper"),
                           " --controller=",
                           pick("q-learning", "predictive", "fixed:3", "fixed:4"),
                           " --controlPeriod=",
                           pick("0s", fps > 15 ? "70ms" : "2s", "1s"),
                           " --wifi=",
                           pick("synthetic", "gaps.txt", "5Gbps"),
                           " --cell=",
                           pick("synthetic", "gaps.txt", "5Gbps"),
                           " --cloudLoad=",
                           pick("0", "0.9"),
                           " --phoneLoad=",
                           pick("0", "0.6")));
        const Summary summary = trial.Finish();
        RC_ASSERT(summary.Get("frames") == 4 * fps * users);
        RC_ASSERT(summary.Get("frames") ==
                  summary.Get("completed") + summary.Get("dropped") + summary.Get("in_flight"));
        std::vector<double> latencies;
        double joules = 0;
        for (int user = 0; user < users; ++user)
        {
            joules += trial.GetWearer(user).ledger->GetUnbookedJoules(); // a last probe's
        }
        for (const Frame& frame : trial.frames)
        {
            RC_ASSERT(std::accumulate(frame.stages.begin(), frame.stages.end(), Time()) ==
                      frame.age);
            RC_ASSERT(frame.age <= Seconds(1));
            joules += frame.GetJoules();
            if (frame.outcome == Frame::COMPLETED)
            {
                latencies.push_back(Ms(frame.age));
            }
        }
        RC_ASSERT(std::abs(summary.Get("energy_mj_per_frame") * 4 * fps * users - 1e3 * joules) <
                  1e-3);
        RC_ASSERT(summary.Get("energy_radio_j") <= 0.7 * 4 * users + 1e-6);
        RC_ASSERT(summary.Get("completed") == static_cast<double>(latencies.size()));
        std::sort(latencies.begin(), latencies.end());
        for (const size_t percent :
             latencies.empty() ? std::vector<size_t>() : std::vector<size_t>{50, 95, 99})
        {
            const double exact = latencies[(percent * latencies.size() + 99) / 100 - 1];
            RC_ASSERT(std::abs(summary.Get(Concat("latency_ms_p", percent)) / exact - 1) < 0.005);
        }
    }));
}

TEST_F(Frames, RngRunAloneDecidesTheResult)
{
    const std::string common = "--preset=paper --steps=8000 ";
    const std::string first = Simulate(common + "--RngRun=1").ToJson();
    EXPECT_EQ(Simulate(common + "--RngRun=1").ToJson(), first);
    EXPECT_NE(Simulate(common + "--RngRun=2").Get("mean_cost"), Simulate(common).Get("mean_cost"));
    CreateObject<UniformRandomVariable>()->GetValue();
    EXPECT_EQ(Simulate(common + "--RngRun=1").ToJson(), first);
}

TEST_F(Frames, EveryPolicyMeetsTheSameWorld)
{
    const auto framesOf = [](const char* controller) {
        Trial trial(
            Concat("--preset=paper --steps=15000 --tensorScale=0.1 --controller=", controller));
        trial.Finish();
        return trial.frames;
    };
    const auto fixed = framesOf("fixed:3");
    int compared = 0;
    for (const Frame& frame : framesOf("q-learning"))
    {
        if (frame.config == 3)
        {
            ASSERT_EQ(frame.stages, fixed[frame.id].stages);
            compared += frame.id > 11024 ? 1 : 0; // after both traces have been replayed
        }
    }
    EXPECT_GT(compared, 100);
}

} // namespace ns3::sew
