// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

using testing::ElementsAre;
using testing::HasSubstr;
using Control = Fixture;

namespace
{
/// An adaptive policy that always wants the phone.
class PhoneLover : public Controller
{
  public:
    static TypeId GetTypeId()
    {
        static TypeId tid =
            TypeId("PhoneLover").SetParent<Controller>().AddConstructor<PhoneLover>();
        return tid;
    }

  private:
    Action DoDecide(const Observation& /* observation */) override
    {
        return Prefer(2);
    }
};

NS_OBJECT_ENSURE_REGISTERED(PhoneLover);

std::vector<double>
DecisionTimes(const std::string& arguments)
{
    Trial trial(arguments);
    trial.Finish();
    std::vector<double> times;
    for (const Observation& observation : trial.observations)
    {
        times.push_back(observation.time.GetSeconds());
    }
    return times;
}
} // namespace

TEST_F(Control, TheControllerSeesOnlyTheStepThatHasEnded)
{
    WriteFile("wifi.txt", "960\n96\n480\n");
    Trial trial("--preset=paper --steps=3 --controller=PhoneLover --wifi=wifi.txt");
    trial.Finish();
    const auto& seen = trial.observations;
    ASSERT_EQ(seen.size(), 3);
    EXPECT_EQ(seen[0].wifi.age, INFINITY);
    EXPECT_EQ(seen[1].wifi.bps, 960e6);
    EXPECT_NEAR(seen[1].cost, 0.06 * 7 / 139.056 + 0.02, 1e-12);
    EXPECT_EQ(seen[1].phoneSeconds, 0.03);
    EXPECT_EQ(seen[2].wifi.bps, 96e6);
    EXPECT_EQ(seen[2].violations, 1);
    EXPECT_NEAR(seen[2].cost, 0.06 * 70 / 139.056 + 0.9, 1e-12);
}

TEST_F(Control, AViolationBringsTheDecisionForward)
{
    WriteFile("wifi.txt", "0 960\n1 960\n2 960\n62.5 96\n63.5 960\n100.5 96\n101.5 960\n300 960\n");
    const std::string rule = "--controlPeriod=60s --violationPeriod=5s --controller=fixed:2 "
                             "--wifi=wifi.txt --fps=1 --steps=5";
    const auto times = DecisionTimes(rule);
    EXPECT_THAT(times,
                ElementsAre(0,
                            60,
                            65,
                            testing::DoubleNear(101.131, 1e-3),
                            testing::DoubleNear(161.131, 1e-3)));
}

TEST_F(Control, UnderStreamADecisionTravelsAndSilenceMeansLocal)
{
    WriteFile("wifi.txt", "0 960\n1 960\n1.5 0\n8 960\n20 960\n");
    Trial trial("--duration=10s --controller=PhoneLover --wifi=wifi.txt");
    trial.Finish();
    const auto configAt = [&trial](double seconds) {
        return trial.frames.at(std::lround(20 * seconds)).config;
    };
    EXPECT_EQ(configAt(0), 1); // the first order is still on its way
    EXPECT_EQ(configAt(0.05), 2);
    EXPECT_EQ(configAt(3.5), 2); // the last order came just after 1 s
    EXPECT_EQ(configAt(3.55), 1);
    EXPECT_EQ(configAt(8.05), 2);
}

TEST_F(Control, ProbesMeasureIdleLinksAtAPrice)
{
    Trial trial("--duration=10s --controller=PhoneLover --wifi=960Mbps --cell=80Mbps");
    EXPECT_EQ(trial.Finish().Get("cell_bytes"), 10 * 100'000);
    EXPECT_NEAR(trial.observations[5].wifi.bps, 960e6, 1e3);
    EXPECT_NEAR(trial.observations[5].cell.bps, 80e6, 1e3);
    EXPECT_NEAR(trial.observations[5].cell.age, 0.05 - 0.01, 1e-9);
}

TEST_F(Control, AnOutsideAgentAnswersWhileTheRunPauses)
{
    for (const char* preset : {"paper", "stream"})
    {
        Trial trial(
            Concat("--steps=4 --wifi=800Mbps --controller=ns3::sew::ExternalController --preset=",
                   preset));
        const auto agent = DynamicCast<ExternalController>(trial.GetWearer().controller);
        std::vector<double> asked;
        while (trial.RunToDecision())
        {
            asked.push_back(agent->GetQuestion()->time.GetSeconds());
            agent->Answer(Action::Keep());
        }
        EXPECT_THAT(asked, ElementsAre(0, 1, 2, 3));
        // Under stream the idle Wi-Fi link is probed once a period, for 1 ms at 0.7 W.
        EXPECT_NEAR(trial.Run().Get("energy_radio_j"), preset[0] == 's' ? 4 * 0.0007 : 0, 1e-9);
    }
}

TEST_F(Control, QValuesFollowTheUpdateRule)
{
    for (const std::string schedule : {"visits", "exponential"})
    {
        Trial trial(
            "--preset=paper --steps=3000 --controller=q-learning --savePolicy=q.json "
            "--learningRate=" +
            schedule +
            (schedule == "visits" ? "" : " --ns3::sew::QLearningController::DecaySteps=300"));
        trial.Finish();
        using State = std::array<int, 4>;
        const auto stateOf = [](const Observation& seen) {
            const auto bin = [](double share) {
                return std::min(9, static_cast<int>(10 * share + 1e-12));
            };
            return State{static_cast<int>(seen.config),
                         bin(seen.wifi.bps / 1500e6),
                         bin(seen.cell.bps / 230.7e6),
                         bin(seen.cloudSeconds / 0.05)};
        };
        std::map<State, std::array<double, 7>> q;
        std::map<State, std::array<double, 7>> visits;
        double greedy = 0;
        for (size_t step = 1; step < trial.actions.size(); ++step)
        {
            const State state = stateOf(trial.observations[step - 1]);
            const auto& next = q[stateOf(trial.observations[step])];
            const uint32_t action = trial.actions[step - 1].config;
            greedy +=
                q[state][action] == *std::min_element(q[state].begin(), q[state].end()) ? 1 : 0;
            const double rate =
                schedule == "visits"
                    ? 1 / ++visits[state][action]
                    : std::max(0.001, std::exp((1 - static_cast<double>(step)) / 300));
            q[state][action] = (1 - rate) * q[state][action] +
                               rate * (trial.observations[step].cost +
                                       0.99 * *std::min_element(next.begin(), next.end()));
        }
        EXPECT_NEAR(greedy / 3000, 0.985, 0.01);
        const auto states = nlohmann::json::parse(ReadFile("q.json"))["users"][0]["states"];
        ASSERT_EQ(states.size(), q.size());
        for (const auto& saved : states)
        {
            const auto& expected =
                q.at({saved["config"], saved["wifi"], saved["cell"], saved["cloud"]});
            EXPECT_THAT(saved["q"].get<std::vector<double>>(),
                        testing::Pointwise(testing::DoubleNear(1e-9), expected));
        }
    }
}

TEST_F(Control, AFrozenTableActsWellAndStaysAsItWas)
{
    const std::string agent = "--preset=paper --controller=q-learning ";
    const double learning = Simulate(agent + "--savePolicy=a.json").Get("mean_cost");
    const Summary frozen =
        Simulate(agent + "--steps=20000 --loadPolicy=a.json --freeze --savePolicy=b.json");
    EXPECT_LT(frozen.Get("mean_cost"), 0.8 * learning);
    EXPECT_EQ(Simulate(agent + "--steps=1 --loadPolicy=a.json --savePolicy=c.json").Get("frames"),
              1);
    EXPECT_TRUE(ReadFile("a.json") == ReadFile("b.json"));
}

TEST_F(Control, AVersionOnePolicyFileLoads)
{
    const std::string policy = R"({"format": "sew-policy", "version": 1, "configurations": 6,
        "controller": "ns3::sew::QLearningController", "users": [{"steps": 2, "wifi_range_bps": 1e9,
        "cell_range_bps": 1e8, "cloud_range_s": 0.05, "states": [{"config": 1, "wifi": 8, "cell": 5,
        "cloud": 0, "q": [0.2, 0, 0.1, 0, 0, 0, 0], "visits": [1, 0, 1, 0, 0, 0, 0]}]}]})";
    const std::string arguments = "--preset=paper --steps=3 --wifi=850Mbps --cell=55Mbps "
                                  "--controller=q-learning --freeze --loadPolicy=q.json";
    WriteFile("q.json", policy);
    {
        Trial trial(arguments);
        trial.Finish();
        // It takes the best action that was tried, and goes local in a state that it never saw.
        EXPECT_EQ(trial.frames[1].config, 2);
        EXPECT_EQ(trial.frames[2].config, 1);
    }
    for (const auto& [from, to] :
         std::map<std::string, std::string>{{"\"version\": 1", "\"version\": 9"},
                                            {"\"wifi\": 8", "\"wifi\": 10"},
                                            {": 6", ": 5"},
                                            {"0.1, 0,", ""},
                                            {"}]}]}", ""}})
    {
        WriteFile("q.json", std::string(policy).replace(policy.find(from), from.size(), to));
        EXPECT_THAT(ErrorOf([&] { Simulate(arguments); }), HasSubstr("cannot load q.json")) << from;
    }
}

TEST_F(Control, TheRealTracesGiveTheReferenceValues)
{
    const std::string traces = RealTraceArguments();
    if (traces.empty())
    {
        GTEST_SKIP() << "SEW_DATA_DIR has no real traces";
    }
    // From a separate step-by-step implementation of the model; see doc/reproduction.md.
    const std::vector<std::pair<std::string, std::array<double, 4>>> references{
        // %, mJ, cost, tolerance in %
        {"fixed:2", {33.2, 26.5, 0.307, 0.1}},
        {"fixed:3", {99.99, 26.5, 0.914, 0.01}},
        {"q-learning --learningRate=visits", {3.78, 67.7, 0.0677, 0.08}},
        {"q-learning --learningRate=exponential", {14.6, 83.1, 0.1766, 0.5}}};
    for (const auto& [controller, reference] : references)
    {
        std::array<double, 3> mean{};
        for (int run = 1; run <= 10; ++run)
        {
            const Summary summary = Simulate(
                Concat("--preset=paper --RngRun=", run, traces, "--controller=", controller));
            mean[0] += summary.Get("violation_rate") * 10;
            mean[1] += summary.Get("energy_mj_per_frame") / 10;
            mean[2] += summary.Get("mean_cost") / 10;
        }
        EXPECT_NEAR(mean[0], reference[0], reference[3]) << controller;
        EXPECT_NEAR(mean[1], reference[1], 0.015 * reference[1]) << controller;
        EXPECT_NEAR(mean[2], reference[2], reference[3] / 100 + 0.0005) << controller;
    }
}

} // namespace ns3::sew
