// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include <rapidcheck.h>

namespace ns3::sew
{

using Forecasts = Fixture;

namespace
{

const Controller::Context&
ContextOf(Trial& trial)
{
    trial.Build();
    Simulator::Stop(Time(1)); // the others have joined by then
    Simulator::Run();
    trial.GetWearer(0).loop->Refresh();
    return trial.GetWearer(0).controller->GetContext();
}

} // namespace

TEST_F(Forecasts, AnOverloadedStageDropsItsExcessOrMakesAllLate)
{
    // The glasses take 40 ms, and a frame comes every 33.3. One that finds room waits under 160 ms.
    for (const auto& [deadline, risk] : {std::pair("250ms", 1.0 / 6), std::pair("150ms", 1.0)})
    {
        Trial trial(Concat("--fps=30 --controller=fixed:1 --deadline=", deadline));
        EXPECT_NEAR(QueueForecaster(ContextOf(trial)).Predict(1, {}).risk, risk, 1e-6);
        EXPECT_NEAR(trial.Finish().Get("violation_rate"), risk, 0.002);
    }
}

TEST_F(Forecasts, WithoutAQueueEverySecondFrameFindsTheGlassesBusy)
{
    Trial trial("--fps=30 --controller=fixed:1 --ns3::sew::Processor::MaxQueue=0");
    EXPECT_DOUBLE_EQ(QueueForecaster(ContextOf(trial)).Predict(1, {}).risk, 0.5);
    EXPECT_NEAR(trial.Finish().Get("violation_rate"), 0.5, 1e-3);
}

TEST_F(Forecasts, AnEmptyQueuePutsOffOverloadAndAFullOneLingers)
{
    Trial trial("--fps=30 --deadline=150ms --controller=fixed:1 --duration=1s");
    QueueForecaster queues(ContextOf(trial));
    // The wait grows by 6.67 ms a frame, and passes 110 ms after 16.5 of them. It stops at 143.
    EXPECT_NEAR(queues.Advance(1, {}, 30).risk, 13.5 / 30, 1e-6);
    EXPECT_EQ(queues.Advance(1, {}, 30).risk, 1);
    ASSERT_TRUE(queues.HasBacklog());
    EXPECT_EQ(queues.Advance(2, {1e9, 0}, 30).risk, 0); // which needs nothing of the glasses
    EXPECT_FALSE(queues.HasBacklog());
}

TEST_F(Forecasts, WearersShareAHopAndTheCloud)
{
    // Four wearers send 4 x 192 Mbit/s. On 1,200 each has 624 left, and a tensor takes 15.4 ms.
    Trial trial("--users=4 --controller=fixed:2 --resultSize=0B --wifiDelay=0s");
    QueueForecaster queues(ContextOf(trial));
    EXPECT_NEAR(queues.Predict(2, {1200e6, 0}).latency, 0.030 + 9.6 / 624, 1e-8);
    EXPECT_EQ(queues.Predict(2, {1200e6, 0}).risk, 0);
    EXPECT_EQ(queues.Predict(2, {1000e6, 0}).risk, 1); // 22.6 ms
    EXPECT_DOUBLE_EQ(queues.GetCapacities(2, {624e6, 5e6}).wifi, 1200e6);
    EXPECT_DOUBLE_EQ(queues.GetCapacities(2, {624e6, 5e6}).cell, 5e6);
}

TEST_F(Forecasts, BackgroundLoadIsMeasuredAndGivesTheTailOfItsQueue)
{
    // At one frame a second the cloud is M/M/1, where a stay is exponential with mean 6 / (1 - 0.6)
    // ms.
    Trial trial("--fps=1 --duration=1h --controller=neurosurgeon --phoneSpeed=0.1 --cloudLoad=0.6 "
                "--wifi=9.6Gbps "
                "--cell=9.6Gbps --resultSize=0B --wifiDelay=0s --cellDelay=0s --deadline=32ms");
    QueueForecaster queues(ContextOf(trial));
    queues.SetLoads({}, {0.6, 0.006});
    const double risk = std::exp(-30.0 / 15);
    EXPECT_NEAR(queues.Predict(3, {9.6e9, 9.6e9}).risk, risk, 0.015);
    EXPECT_NEAR(trial.Finish().Get("violation_rate"), risk, 0.015);
    EXPECT_NEAR(trial.observations.back().cloudLoad.share, 0.6, 0.03);
    EXPECT_NEAR(trial.observations.back().cloudLoad.jobSeconds, 0.006, 0.0003);
    EXPECT_EQ(trial.observations.back().phoneLoad.share, 0);
}

TEST_F(Forecasts, TheyAgreeWithTheSimulationOnSteadyLinks)
{
    int misses = 0;
    int violating = 0;
    EXPECT_TRUE(rc::check([&] {
        const auto config = *rc::gen::element(1, 2, 3, 4, 5, 6);
        const auto rate = [] { return 1e6 * *rc::gen::element(170, 430, 1100, 2700, 6900); };
        const Rates rates{rate(), rate()};
        Trial trial(Concat("--cloudTime=constant --duration=60s --warmup=20s --controller=fixed:",
                           config,
                           " --wifi=",
                           ToText(rates.wifi),
                           "bps --cell=",
                           ToText(rates.cell),
                           "bps --fps=",
                           *rc::gen::element(5, 20, 30, 60),
                           " --deadline=",
                           *rc::gen::element(50, 100, 400, 900),
                           "ms"));
        const double forecast =
            QueueForecaster(ContextOf(trial)).Predict(config, {rates.wifi, rates.cell}).risk;
        const double real = trial.Finish().Get("violation_rate");
        misses += std::abs(forecast - real) > 0.02 ? 1 : 0;
        violating += real > 0 && real < 1 ? 1 : 0;
    }));
    // A full queue's wait varies by a frame interval, so a deadline within that span is a miss.
    EXPECT_LE(misses, 5);
    EXPECT_GE(violating, 10);
}

TEST_F(Forecasts, AViolationWouldHaveCutALongPeriodShort)
{
    Trial trial("--controlPeriod=10s --violationPeriod=2s --controller=fixed:1");
    QueueForecaster queues(ContextOf(trial));
    PeriodReadings period;
    period.SetDeployment(ContextOf(trial).forecaster->GetDeployment());
    Observation observation;
    period.Take(observation, queues);
    observation.time = Seconds(10);
    observation.earlier.assign(9, {1e9, 0});
    observation.earlier[4] = {};
    observation.wifi.bps = 1e9;
    period.Take(observation, queues);
    std::vector<double> frames;
    for (const auto& reading : period.Replay(2, queues))
    {
        frames.push_back(std::round(200 * reading.share));
    }
    // Five more are captured while the queue fills and the order travels.
    EXPECT_THAT(frames, testing::ElementsAre(20, 20, 20, 20, 6, 0, 0, 0, 0, 0));
    EXPECT_NEAR(period.ExpectLength(1), 41.0 / 200, 1e-9);
    EXPECT_NEAR(period.ExpectLength(0.01), (40 + 100 * (1 - std::exp(-1.6))) / 200, 1e-9);
}

TEST_F(Forecasts, ATrendCountsFallsAndTrustsOnlyRatesThatHold)
{
    RateTrend holding;
    RateTrend jumping;
    for (int period = 0; period < 400; ++period)
    {
        const auto square = [](int at) { return at / 50 % 2 == 0 ? 2.0 : -0.5; };
        holding.Add(square(period), square(period + 1), 1);
        jumping.Add(square(50 * period), square(50 * period + 50), 1);
    }
    // Four falls of 2.5 octaves in 400 periods, and a correlation of 1 - 2 / 50.
    EXPECT_NEAR(holding.GetFallRisk(2, 0), 0.01, 1e-12);
    EXPECT_EQ(holding.GetFallRisk(3, 0), 0);
    EXPECT_NEAR(holding.GetTrust(1), 1 - 0.04 * 0.04, 1e-4);
    EXPECT_EQ(jumping.GetTrust(1), 0);
}

TEST_F(Forecasts, SurprisesRaiseARiskByTheirMeanAndLowerItInProportion)
{
    SurpriseTable table(3);
    const auto worse = SurpriseTable::Locate(2, 1, 0.5, 3);
    const auto better = SurpriseTable::Locate(3, 2, 0.5, 3);
    for (int period = 0; period < 2000; ++period)
    {
        table.Add(worse, 1, 20, 4, 0);
        table.Add(better, 1, 20'000, 2000, 0.4);
        table.AddCost(better, 0.01);
        table.Fade();
    }
    EXPECT_NEAR(table.Get(worse, 1).Correct(0.05), 0.25, 0.002);
    EXPECT_NEAR(table.Get(better, 1).Correct(0.04), 0.01, 0.001);
    EXPECT_NEAR(table.Get(better, 1).extraCost, 0.01, 0.0003);
    // One that was never used leans on its pool, and one with another route on nothing.
    EXPECT_NEAR(table.Get(SurpriseTable::Locate(3, 1, 0.5, 1.5), 1).excess, 0.2, 0.002);
    EXPECT_NEAR(table.Get(SurpriseTable::Locate(1, 0, 0.5, 3), 1).excess, 0, 1e-20);
}

TEST_F(Forecasts, TheLastRatesAreTrustedUntilTheyMislead)
{
    Scoreboard board;
    board.SetRules(0.02, 0, 0.12);
    // The learnt view shuns a configuration that costs 0.01, for one that costs 0.06.
    const auto advance = [&board](double past) {
        return board.Advance({{0.06, 0.06, {0.06, 0.06}}, {past, past, {0.1, 0.01}}}, 1);
    };
    EXPECT_EQ(advance(0.01), Scoreboard::LEARNT);
    EXPECT_EQ(advance(0.01), Scoreboard::LEARNT); // 0.03 ahead, but 0.02 + 3 x 0.05 is asked
    for (int period = 0; period < 3; ++period)
    {
        advance(0.01);
    }
    EXPECT_EQ(advance(0.01), Scoreboard::NOW);
    EXPECT_EQ(advance(0.91), Scoreboard::LEARNT);
    for (int period = 0; period < 30; ++period)
    {
        EXPECT_EQ(advance(0.01),
                  Scoreboard::LEARNT); // ahead again, but by less than three such losses
    }
}

} // namespace ns3::sew
