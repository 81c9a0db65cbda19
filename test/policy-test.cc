// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>
#include <rapidcheck.h>

namespace ns3::sew
{

using testing::ElementsAre;
using testing::HasSubstr;
using Policy = Fixture;

namespace
{

void
WriteRates(const std::string& path, const std::vector<double>& rates)
{
    std::string text;
    for (const double rate : rates)
    {
        text += ToText(rate) + '\n';
    }
    WriteFile(path, text);
}

std::vector<uint32_t>
ConfigsOf(const std::string& arguments)
{
    Trial trial(arguments);
    trial.Finish();
    std::vector<uint32_t> configs;
    for (const Frame& frame : trial.frames)
    {
        configs.push_back(frame.config);
    }
    return configs;
}

/// A rate that mostly holds its level, and is redrawn from `low` to `high` at so many of its steps.
std::vector<double>
Jumping(size_t steps, double low, double high, double share, uint64_t seed)
{
    std::vector<double> rates;
    for (size_t step = 0; step < steps; ++step)
    {
        const bool jump = step == 0 || RandomUniform(seed, 2 * step) < share;
        rates.push_back(jump ? std::round(low + (high - low) * RandomUniform(seed, 2 * step + 1))
                             : rates.back());
    }
    return rates;
}

void
ExpectNoWorseThanBaselines(const std::string& world)
{
    const std::string common = "--preset=paper --steps=100000 " + world + " --controller=";
    double best = INFINITY;
    for (const char* other : {"fixed:1",
                              "fixed:2",
                              "fixed:3",
                              "fixed:4",
                              "fixed:5",
                              "fixed:6",
                              "q-learning",
                              "q-learning --learningRate=exponential"})
    {
        best = std::min(best, Simulate(common + other).Get("mean_cost"));
    }
    const double ours = Simulate(common + "predictive").Get("mean_cost");
    EXPECT_LE(ours, best + std::max(0.001, 0.02 * best)) << world;
    std::cout << "predictive " << ours << ", best baseline " << best << ": " << world << '\n';
}

} // namespace

TEST_F(Policy, NeurosurgeonTakesTheLeastEnergyThatWouldHaveMetTheDeadline)
{
    // Configuration 2 needs 480 Mbit/s. At 400, configuration 3 takes 24 ms, then 10 on 5G, then 6.
    WriteRates("wifi.txt", {480, 479, 400, 400, 100});
    WriteRates("cell.txt", {50, 50, 960, 50, 50});
    EXPECT_THAT(
        ConfigsOf(
            "--preset=paper --steps=5 --controller=neurosurgeon --wifi=wifi.txt --cell=cell.txt"),
        ElementsAre(1, 2, 1, 3, 1));
    // Nothing meets 20 ms, and the phone comes nearest.
    EXPECT_THAT(ConfigsOf("--preset=paper --steps=2 --controller=neurosurgeon --wifi=2Gbps "
                          "--cell=50Mbps --deadline=20ms"),
                ElementsAre(1, 2));
}

TEST_F(Policy, SarsaLearnsFromTheActionThatItTakes)
{
    Trial trial("--preset=paper --steps=2000 --controller=sarsa --savePolicy=q.json --wifi=500Mbps "
                "--cell=0bps --ns3::sew::QLearningController::Epsilon=0.5");
    trial.Finish();
    std::array<std::array<double, 7>, 7> q{}; // on these links, the state is the configuration
    auto visits = q;
    for (size_t step = 2; step < trial.actions.size(); ++step)
    {
        const uint32_t state = trial.observations[step - 1].config;
        const uint32_t action = trial.actions[step - 1].config;
        const double target = trial.observations[step].cost +
                              0.99 * q[trial.observations[step].config][trial.actions[step].config];
        q[state][action] += (target - q[state][action]) / ++visits[state][action];
    }
    const auto states = nlohmann::json::parse(ReadFile("q.json"))["users"][0]["states"];
    ASSERT_EQ(states.size(), 7); // and the first, which knows no rate
    for (const auto& saved : states)
    {
        if (saved["wifi"] == 9)
        {
            EXPECT_THAT(saved["q"].get<std::vector<double>>(),
                        testing::Pointwise(testing::DoubleNear(1e-9), q[saved["config"]]));
        }
    }
}

TEST_F(Policy, AWarmStartFillsNewStatesFromTheFormula)
{
    Simulate("--preset=paper --steps=2 --controller=q-learning --warmStart --savePolicy=q.json "
             "--wifi=960Mbps "
             "--cell=0bps --ns3::sew::QLearningController::Epsilon=0");
    // Staying local for ever after costs 0.99 x 0.06 / 0.01. Configuration 2 sends for 10 ms.
    const auto states = nlohmann::json::parse(ReadFile("q.json"))["users"][0]["states"];
    ASSERT_EQ(states.size(), 2);
    const auto q = states[1]["q"].get<std::vector<double>>();
    EXPECT_NEAR(q[0], 5.94 + 0.06, 1e-9);
    EXPECT_NEAR(q[1], 5.94 + 0.06 + 0.02, 1e-9);
    EXPECT_NEAR(q[2], 5.94 + 0.06 * 7 / 139.056 + 0.02, 1e-9);
    EXPECT_NEAR(q[3], 5.94 + 0.06 * 7 / 139.056 + 0.006 + 0.9 + 0.02, 1e-9);

    const std::string large =
        "--profile=yolov5n --tensorScale=0.25 --duration=2h --controller=q-learning";
    const double cold = Simulate(large).Get("mean_cost");
    EXPECT_LT(Simulate(large + " --warmStart --savePolicy=warm.json").Get("mean_cost"), cold / 4);
    EXPECT_LT(Simulate(large + " --loadPolicy=warm.json --RngRun=2").Get("mean_cost"), cold / 4);
}

TEST_F(Policy, TheOracleEqualsTheBestOfAllSequences)
{
    EXPECT_TRUE(rc::check([] {
        constexpr size_t STEPS = 5;
        const auto rates = [](int most) {
            return *rc::gen::container<std::vector<double>>(
                STEPS,
                rc::gen::cast<double>(rc::gen::resize(100, rc::gen::inRange(0, most))));
        };
        WriteRates("wifi.txt", rates(1000));
        WriteRates("cell.txt", rates(2000));
        const std::string world =
            Concat("--preset=paper --steps=5 --wifi=wifi.txt --cell=cell.txt --RngRun=",
                   *rc::gen::inRange(1, 1000),
                   *rc::gen::element("",
                                     " --tensorScale=0.3 --phoneSpeed=0.7",
                                     " --wifiDelay=2ms --cellDelay=3ms --resultSize=20kB"),
                   " --controller=");
        std::array<std::vector<Frame>, 6> frames; // as simulated, for each configuration
        for (size_t i = 0; i < frames.size(); ++i)
        {
            Trial trial(Concat(world, "fixed:", i + 1));
            trial.Finish();
            frames[i] = trial.frames;
        }
        double least = INFINITY;
        for (size_t sequence = 0; sequence < 7776; ++sequence) // 6^5
        {
            double cost = 0;
            for (size_t step = 0, rest = sequence, last = 0; step < STEPS;
                 ++step, last = rest % 6, rest /= 6)
            {
                cost += frames[rest % 6][step].cost + (rest % 6 == last ? 0 : 0.02);
            }
            least = std::min(least, cost / STEPS);
        }
        RC_ASSERT(std::abs(Simulate(world + "oracle").Get("mean_cost") - least) < 1e-9);
    }));
}

TEST_F(Policy, TheOracleIsLabelledAndRefusedWhereItCannotBeExact)
{
    const std::string oracle = "--preset=paper --controller=oracle --steps=100 ";
    EXPECT_THAT(Simulate(oracle).ToJson(), HasSubstr("lower bound"));
    EXPECT_NEAR(Simulate(oracle + "--wifi=960Mbps --warmup=10s --duration=50s").Get("mean_cost"),
                0.06 * 7 / 139.056,
                1e-9);
    for (const char* setting : {"--preset=stream",
                                "--users=2",
                                "--fps=20",
                                "--battery=1J",
                                "--links=packet",
                                "--cloudLoad=0.1",
                                "--controlPeriod=5s",
                                "--duration=10.5s"})
    {
        EXPECT_THAT(ErrorOf([&] { Simulate(oracle + setting); }), HasSubstr("is exact only with"))
            << setting;
    }
}

TEST_F(Policy, ChangingATraceAfterAStepChangesNoDecisionUpToIt)
{
    EXPECT_TRUE(rc::check([] {
        const auto step = *rc::gen::resize(100, rc::gen::inRange<size_t>(1, 60));
        const auto seed = *rc::gen::arbitrary<uint32_t>();
        const std::string arguments = Concat(
            "--steps=60 --wifi=wifi.txt --cell=cell.txt --tensorScale=0.5 --controller=",
            *rc::gen::element("predictive", "predictive --violationBudget=2%", "neurosurgeon"),
            *rc::gen::element(" --preset=paper", " --preset=stream", " --users=3"));
        std::vector<std::vector<uint32_t>> decisions;
        for (const double future : {1.0, 0.0, 7.0})
        {
            for (const auto& [path, key] : {std::pair("wifi.txt", 0), std::pair("cell.txt", 1)})
            {
                auto rates = Jumping(60, 100, 700, 0.2, seed + key);
                std::for_each(&rates[step], &rates[59] + 1, [future](double& rate) {
                    rate *= future;
                });
                WriteRates(path, rates);
            }
            Trial trial(arguments);
            trial.Finish();
            decisions.emplace_back();
            for (size_t i = 0; i <= step;
                 ++i) // this last one is scored on the first row that changed
            {
                decisions.back().push_back(trial.actions[i].config);
            }
        }
        RC_ASSERT(decisions[0] == decisions[1]);
        RC_ASSERT(decisions[0] == decisions[2]);
    }));
}

TEST_F(Policy, PredictiveKeepsUpWithTheBaselinesInOtherWorlds)
{
    WriteRates("independent.txt", Jumping(5000, 430, 1500, 1, 1));
    ExpectNoWorseThanBaselines("--wifi=independent.txt");
    auto changing = Jumping(50'000, 600, 1500, 0.05, 2);
    const auto after = Jumping(50'000, 300, 1200, 1, 3);
    changing.insert(changing.end(), after.begin(), after.end());
    WriteRates("changing.txt", changing);
    ExpectNoWorseThanBaselines("--wifi=changing.txt");

    WriteRates("fast.txt", Jumping(5000, 2000, 4000, 0.3, 4));
    const std::string cloudWins = "--wifi=1500Mbps --cell=fast.txt --phoneSpeed=0.5";
    ExpectNoWorseThanBaselines(cloudWins);
    EXPECT_GT(Simulate("--preset=paper --steps=1000 " + cloudWins).Get("share_config_3"), 0.99);
}

TEST_F(Policy, PredictiveKeepsToItsBudget)
{
    double lastEnergy = INFINITY;
    for (const double budget : {0.002, 0.01, 0.05})
    {
        const Summary summary =
            Simulate(Concat("--preset=paper --steps=50000 --violationBudget=", budget));
        EXPECT_LE(summary.Get("violation_rate"), budget);
        EXPECT_GE(summary.Get("violation_rate"), 0.8 * budget);
        EXPECT_LT(summary.Get("energy_mj_per_frame"), lastEnergy);
        lastEnergy = summary.Get("energy_mj_per_frame");
    }
    EXPECT_LE(Simulate("--duration=1h --violationBudget=0.5%").Get("violation_rate"), 0.005);
    EXPECT_THAT(ErrorOf([] { Simulate("--violationBudget=1"); }), HasSubstr("such as 1%"));
}

TEST_F(Policy, PredictiveBacksOffFromWhatItsForecastsCannotSee)
{
    // Staying local costs 0.06, and a little for probes.
    for (const char* world : {"--users=20", "--phoneLoad=0.4", "--users=10 --observe=true"})
    {
        EXPECT_LT(Simulate(Concat("--wifi=900Mbps ", world)).Get("mean_cost"), 0.066) << world;
    }
    WriteRates("alternating.txt", {100, 900}); // each way back to local loses a frame
    EXPECT_LT(Simulate("--wifi=alternating.txt --duration=1h").Get("mean_cost"), 0.062);
    EXPECT_GT(Simulate("--wifi=600Mbps --links=packet --duration=12s").Get("share_config_2"), 0.45);
    EXPECT_GT(Simulate("--users=50 --wifi=20Gbps --duration=1min").Get("share_config_2"), 0.95);
}

TEST_F(Policy, WhatPredictiveHasLearntIsSavedAndFrozen)
{
    WriteRates("wifi.txt", {960, 960, 960, 100}); // a trap for the third step, once it is known
    const std::string world = "--preset=paper --replay=loop --wifi=wifi.txt ";
    Simulate(world + "--steps=4000 --savePolicy=a.json");
    EXPECT_GT(Simulate(world + "--steps=40").Get("violations"), 0);
    EXPECT_LE(Simulate(world + "--steps=400 --loadPolicy=a.json --freeze --savePolicy=b.json")
                  .Get("violations"),
              1);
    EXPECT_EQ(ReadFile("a.json"), ReadFile("b.json"));
}

TEST_F(Policy, TheRealTracesGiveTheReferenceValues)
{
    const std::string real = RealTraceArguments();
    if (real.empty())
    {
        GTEST_SKIP() << "SEW_DATA_DIR has no traces";
    }
    const std::string common = "--preset=paper" + real;
    EXPECT_NEAR(Simulate(common + "--controller=neurosurgeon").Get("mean_cost"), 0.0521, 0.0005);
    EXPECT_NEAR(Simulate(common + "--controller=oracle").Get("mean_cost"), 0.0235, 0.0002);
    const Summary ours = Simulate(common);
    EXPECT_LE(ours.Get("mean_cost"), 0.040);
    EXPECT_LE(ours.Get("violation_rate"), 0.012);
    EXPECT_LE(ours.Get("energy_mj_per_frame"), 139.056 / 2);
    EXPECT_LT(Simulate(common + "--steps=5000").Get("mean_cost"), 0.050);

    auto rates = Trial(common).GetWifi().source->GetTrace()->rates;
    std::shuffle(rates.begin(), rates.end(), std::mt19937(1));
    std::transform(rates.begin(), rates.end(), rates.begin(), [](double rate) {
        return rate / 1e6;
    });
    WriteRates("shuffled.txt", rates);
    ExpectNoWorseThanBaselines("--wifi=shuffled.txt");
    for (const std::string trace :
         {"5g_trace_100_walking",
          "walking-trace.csv",
          "wifi_campus_231115-193217.txt",
          "norway_bus_1",
          "mi_0120_ul_udp_150_2.csv --wifiColumn=7",
          "Download_Driving_B_2019.12.14_10.16.30.csv --wifiColumn=DL_bitrate"})
    {
        for (const char* peak : {"1500Mbps", "5Gbps"})
        {
            ExpectNoWorseThanBaselines(
                Concat("--wifi=", DataFile("traces"), '/', trace, " --wifiPeak=", peak));
        }
    }
}

} // namespace ns3::sew
