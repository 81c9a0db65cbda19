// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include <boost/math/distributions/lognormal.hpp>
#include <boost/math/statistics/univariate_statistics.hpp>

namespace ns3::sew
{

using testing::HasSubstr;

/// Local, a poor JPEG, a good one, and the raw frame to the cloud.
class Accuracies : public Fixture
{
  protected:
    void SetUp() override
    {
        Fixture::SetUp();
        WriteFile("p.csv",
                  "to_phone_mb,to_cloud_mb,glasses_ms,glasses_mflops,phone_ms,cloud_ms,codec,"
                  "accuracy,glasses_coding_ms,to_phone_sd_mb\n"
                  "0,0,40,17382,0,0,,0.40,,\n"
                  "0.01,0,1,0,30,0,jpeg:10,0.10,1,\n"
                  "0.05,0,2,0,30,0,jpeg:75,0.38,2,0.02\n"
                  "1.2,1.2,0,0,0,6,none,0.45,,\n");
    }

    static Summary Run(const std::string& arguments)
    {
        return Simulate("--profile=p.csv --preset=paper --wifi=100Mbps --cell=50Mbps " + arguments);
    }
};

TEST_F(Accuracies, CodingTakesTimeAndEnergy)
{
    const Summary summary = Run("--steps=5 --controller=fixed:2 --accuracyWeight=2");
    EXPECT_NEAR(summary.Get("latency_ms_mean"), 1 + 0.8 + 30, 1e-6);
    EXPECT_NEAR(summary.Get("energy_mj_per_frame"), 1 + 0.7 * 0.8, 1e-6);
    EXPECT_NEAR(summary.Get("mean_cost"), 0.06 * 1.56 / 139.056 + 2 * 0.35 + 0.02 / 5, 1e-9);
    EXPECT_EQ(summary.Get("accuracy"), 0.1);
    EXPECT_EQ(summary.Get("timely_accuracy"), 0.1);
}

TEST_F(Accuracies, SizesAreLogNormalAndTheForecastKnows)
{
    // 2 ms of coding and 30 on the phone leave 6 ms, or 75 kB.
    Trial trial("--profile=p.csv --preset=paper --wifi=100Mbps --steps=40000 --controller=fixed:3 "
                "--deadline=38ms");
    trial.GetWearer().loop->Refresh();
    const double risk =
        trial.GetWearer().controller->GetContext().forecaster->Predict(3, 100e6, 0).risk;
    const Summary summary = trial.Finish();
    std::vector<double> bytes;
    bytes.reserve(trial.frames.size());
    for (const Frame& frame : trial.frames)
    {
        bytes.push_back(frame.stages[Frame::WIFI].GetSeconds() * 100e6 / 8);
    }
    EXPECT_NEAR(boost::math::statistics::mean(bytes), 50'000, 300);
    EXPECT_NEAR(std::sqrt(boost::math::statistics::variance(bytes)), 20'000, 400);
    const double sigma = std::sqrt(std::log(1.16));
    const double late =
        1 - cdf(boost::math::lognormal(std::log(50'000) - sigma * sigma / 2, sigma), 75'000);
    EXPECT_NEAR(risk, late, 1e-6);
    EXPECT_NEAR(summary.Get("violation_rate"), late, 0.005);
    EXPECT_EQ(summary.Get("accuracy"), 0.38);
    EXPECT_NEAR(summary.Get("timely_accuracy"), 0.38 * (1 - summary.Get("violation_rate")), 1e-9);
    EXPECT_TRUE(summary.seedMatters);
}

TEST_F(Accuracies, NoControllerGoesBelowTheFloor)
{
    for (const std::string controller :
         {"predictive", "neurosurgeon", "oracle", "q-learning", "sarsa --warmStart"})
    {
        SCOPED_TRACE(controller);
        const std::string run = "--steps=3000 --controller=" + controller;
        EXPECT_GT(Run(run).Get("share_config_2"), 0.1);
        const Summary floored = Run(run + " --minAccuracy=0.3");
        EXPECT_EQ(floored.Get("share_config_2"), 0);
        EXPECT_GT(floored.Get("share_config_3"), 0.1);
        EXPECT_GE(floored.Get("accuracy"), 0.38);
        // Not even the first frame is local, though all others are late.
        EXPECT_EQ(Run(run + " --minAccuracy=42%").Get("share_config_4"), 1);
    }
    EXPECT_EQ(Simulate("--profile=p.csv --minAccuracy=0.42 --wifi=0bps --duration=20s")
                  .Get("share_config_4"),
              1);
}

TEST_F(Accuracies, AWeightBuysAccuracyWhereItIsWorthItsEnergy)
{
    // Configuration 3 costs 0.0014 more than 2 for 0.28, and 1 costs 0.058 more than 3 for 0.02.
    for (const std::string controller : {"predictive", "neurosurgeon", "oracle"})
    {
        for (const auto& [weight, config] : {std::pair(0.004, 2), {0.006, 3}, {2.7, 3}, {3.1, 1}})
        {
            const Summary summary = Run(Concat("--steps=3000 --warmup=2000s --controller=",
                                               controller,
                                               " --accuracyWeight=",
                                               weight));
            EXPECT_GT(summary.Get(Concat("share_config_", config)), 0.95)
                << controller << ' ' << weight;
        }
    }
}

TEST_F(Accuracies, NoneIsClaimedThatNobodyMeasured)
{
    EXPECT_TRUE(
        std::isnan(Run("--steps=5 --controller=fixed:2 --tensorScale=0.5").Get("accuracy")));
    EXPECT_EQ(Run("--steps=5 --tensorScale=0.5 --minAccuracy=0.01").Get("share_config_1"), 1);
    EXPECT_THAT(ErrorOf([] { Simulate("--steps=5").Get("accuracy"); }), HasSubstr("no figure"));
    ASSERT_EQ(Shell("sew split yolov5n --precision=int8 --out=narrow.csv").status, 0);
    FileStamp stamp;
    const SplitProfile narrow = ReadProfile("narrow.csv", stamp);
    for (const Split& split : narrow.GetSplits())
    {
        const int devices = (split.glasses.flops > 0 ? 1 : 0) + (split.phone.flops > 0 ? 1 : 0) +
                            (split.cloud.flops > 0 ? 1 : 0);
        EXPECT_EQ(std::isnan(split.accuracy), devices > 1);
    }
}

TEST_F(Accuracies, WhatCannotBeMetIsRefused)
{
    const std::string yolo = "--profile=yolov5n ";
    for (const auto& [arguments, words] : std::vector<std::pair<std::string, std::string>>{
             {"--minAccuracy=0.3", "--minAccuracy needs a profile with accuracies"},
             {"--accuracyWeight=1", "--accuracyWeight needs a profile with accuracies"},
             {"--profile=p.csv --minAccuracy=0.5", "best accuracy, 0.45"},
             {"--profile=p.csv --minAccuracy=0.3 --controller=fixed:2", "its accuracy is 0.1"},
             {"--profile=p.csv --codecs=int:4", "only jpeg:10, jpeg:75, none"},
             {"--profile=p.csv --codecs=none --controller=fixed:2",
              "'jpeg:10', which is not allowed"},
             {"--codecs=jpeg:75", "needs a built-in YOLOv5 or a file"},
             {yolo + "--codecs=jpeg:33", "jpeg:33 was not measured"},
             {yolo + "--codecs=jpeg:75 --imageSize=256", "a side of 160, 320, 416, 480, 640"}})
    {
        EXPECT_THAT(ErrorOf([&run = arguments] { Simulate(run); }), HasSubstr(words));
    }
    WriteFile("p.csv",
              "to_phone_mb,to_cloud_mb,glasses_ms,glasses_mflops,phone_ms,cloud_ms,accuracy\n0,0,1,"
              "1,0,0,37.4\n");
    EXPECT_THAT(ErrorOf([] { Run(""); }), HasSubstr("37.4, which is not from 0 to 1"));
}

TEST_F(Accuracies, ABuiltInProfileAndItsFileAreOne)
{
    const std::string choice = " --codecs=none+jpeg:75+int:4 --imageSize=640+320";
    ASSERT_EQ(Shell("sew split yolov5s+yolov5n --out=y.csv" + choice).status, 0);
    const std::string run = " --minAccuracy=0.42 --wifiPeak=60Mbps --duration=60s";
    const Summary builtIn = Simulate("--profile=yolov5s+yolov5n" + choice + run);
    EXPECT_EQ(builtIn.metrics, Simulate("--profile=y.csv" + run).metrics);
    EXPECT_EQ(builtIn.inputs.at("profile").texts.at("accuracy"),
              "yolov5n measured on 128 COCO images, yolov5s carried over from yolov5n");
    // yolov5s has twice the channels, and its published mAP is 37.4 against 28.0.
    const auto coded = [](const char* model) {
        return ToProfile(ChooseYolos({model, "640", "int:4"})).At(4);
    };
    EXPECT_EQ(coded("yolov5s").toPhoneBytes, 2 * coded("yolov5n").toPhoneBytes);
    EXPECT_NEAR(coded("yolov5s").accuracy, coded("yolov5n").accuracy * 37.4 / 28, 1e-4);
}

TEST_F(Accuracies, LeavingOutACodecChangesNeitherCostsNorAFilesNumbers)
{
    const std::string run = "--profile=yolov5n --steps=20 --wifi=100Mbps --cell=100Mbps ";
    EXPECT_EQ(Simulate(run + "--codecs=jpeg:75 --controller=fixed:3").Get("mean_cost"),
              Simulate(run + "--codecs=none+jpeg:75 --controller=fixed:23").Get("mean_cost"));
    const Summary summary = Run("--steps=100 --codecs=jpeg:75");
    EXPECT_GT(summary.Get("share_config_3"), 0.9);
    EXPECT_EQ(summary.Get("share_config_2"), 0);
}

TEST_F(Accuracies, WithoutARateNeurosurgeonKeepsToTheFallback)
{
    WriteFile("p.csv",
              "to_phone_mb,to_cloud_mb,glasses_ms,glasses_mflops,phone_ms,cloud_ms\n1.2,0,0,0,20,"
              "0\n0.1,0,1,0,21,0\n");
    EXPECT_EQ(Run("--steps=5 --controller=neurosurgeon").Get("share_config_2"), 1);
}

TEST_F(Accuracies, ADeviceMayTakeAFixedTimeAndOneForEachByte)
{
    ASSERT_EQ(Shell("sew split yolov5n --codecs=jpeg:75 --out=plain.csv && sew split yolov5n "
                    "--codecs=jpeg:75 --out=slow.csv "
                    "--glassesFixed=20ms --glassesPerMbOut=10ms --phoneFixed=9ms "
                    "--phonePerMbIn=20ms --phonePerMbOut=5ms --cloudFixed=1ms --cloudPerMbIn=2ms")
                  .status,
              0);
    FileStamp stamp;
    const SplitProfile plain = ReadProfile("plain.csv", stamp);
    const SplitProfile slow = ReadProfile("slow.csv", stamp);
    const double mb = plain.At(2).toPhoneBytes / 1e6;
    const std::vector<std::array<double, 3>> extra{{20, 0, 0},
                                                   {20 + 10 * mb, 9 + 20 * mb, 0},
                                                   {20 + 10 * mb, 9 + 25 * mb, 1 + 2 * mb}};
    for (uint32_t config = 1; config <= 3; ++config)
    {
        const Split& with = slow.At(config);
        const Split& without = plain.At(config);
        EXPECT_THAT((std::array{1e3 * (with.glasses.seconds - without.glasses.seconds),
                                1e3 * (with.phone.seconds - without.phone.seconds),
                                1e3 * (with.cloud.seconds - without.cloud.seconds)}),
                    testing::Pointwise(testing::DoubleNear(1e-6), extra[config - 1]));
    }
    EXPECT_EQ(slow.WithoutPhone().At(3).cloud.seconds, slow.At(3).cloud.seconds);
}

TEST_F(Accuracies, TheAuthorsSplitsNeedNoLocalRow)
{
    const auto entry = [](int number, double toPhone, double toCloud, int work) {
        return Concat(R"("config_)",
                      number,
                      R"(": {"data_to_phone": )",
                      toPhone,
                      R"(, "data_to_cloud": )",
                      toCloud,
                      R"(, "partitions": {"p_1": {"workload": )",
                      work,
                      R"(, "latency": 50}, "p_2": {"workload": )",
                      5000 - work,
                      R"(, "latency": 100}, "p_3": {"workload": 0, "latency": 0}}})");
    };
    WriteFile("system.json",
              R"({"Configurations": {)" + entry(2, 1, 0, 1000) + ',' + entry(1, 4, 2, 0) + "}}");
    const Summary summary = Simulate(
        "--profile=system.json --preset=paper --steps=4 --deadline=400ms --wifi=1Gbps --cell=0bps");
    EXPECT_EQ(summary.Get("share_config_2"), 1);
    EXPECT_EQ(summary.Get("reconfigurations"), 0);
    EXPECT_NEAR(summary.Get("latency_ms_mean"), 158.388608, 1e-6);
    EXPECT_NEAR(summary.Get("mean_cost"), 0.06 * (8 + 0.7 * 8.388608) / 40, 1e-9);
    WriteFile("system.json", R"({"Configurations": {)" + entry(1, -1, 0, 0) + "}}");
    EXPECT_THAT(ErrorOf([] { Simulate("--profile=system.json"); }),
                HasSubstr("config_1: data_to_phone"));

    if (const std::string path = DataFile("devices/yolov5-splits-system.json"); !path.empty())
    {
        FileStamp stamp;
        const SplitProfile profile = ReadProfile(path, stamp);
        ASSERT_EQ(profile.GetCount(), 104);
        EXPECT_NEAR(profile.At(100).toCloudBytes, 1.56 * (1 << 20), 1);
        EXPECT_DOUBLE_EQ(profile.At(100).glasses.flops, 1667e6);
        EXPECT_DOUBLE_EQ(profile.At(100).phone.seconds, 0.052);
    }
}

TEST(Cuts, TheNarrowestOfEachShareOfTheWorkAreMeasured)
{
    LayerGraph graph;
    size_t last = graph.AddInput({100});
    graph.SetName(last, "input");
    for (const uint64_t values : {90, 40, 70, 60, 80, 30, 50, 10})
    {
        const std::string name = Concat("/block", graph.GetLayers().size() / 2, "/to", values);
        last = graph.AddLayer(name, "Conv", 1e6, {last}, {{values}});
        graph.SetName(last, name);
    }
    EXPECT_THAT(ChooseCuts(graph, 1), testing::ElementsAre(0));
    EXPECT_THAT(ChooseCuts(graph, 3), testing::ElementsAre(0, 2, 6));
    EXPECT_THAT(ChooseCuts(graph, 50), testing::SizeIs(8));
    EXPECT_EQ(FindCut(graph, "block1", "cuts"), 4);
    EXPECT_THAT(ErrorOf([&graph] { FindCut(graph, "block3", "cuts"); }), HasSubstr("its end"));
}

} // namespace ns3::sew
