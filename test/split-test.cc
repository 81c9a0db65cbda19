// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>
#include <rapidcheck.h>
#include <set>

namespace ns3::sew
{

using testing::ElementsAre;
using testing::HasSubstr;
using Splits = Fixture;

namespace
{

const std::string PROFILE_HEADER =
    "to_phone_mb,to_cloud_mb,glasses_ms,glasses_mflops,phone_ms,cloud_ms\n";

SplitProfile
ProfileOf(const std::string& text)
{
    WriteFile("profile.csv", text);
    FileStamp stamp;
    return ReadProfile("profile.csv", stamp);
}

} // namespace

TEST_F(Splits, YoloMatchesThePublishedArchitecture)
{
    const LayerGraph graph = BuildYolo("yolov5s");
    const std::vector<double> cumulative{
        707.8,   1651.5,  2595.2,  3538.9,  5007.0,  5950.7,  7943.0,  8886.7,  9830.4,
        10354.7, 10459.5, 10459.5, 10459.5, 11613.0, 11717.8, 11717.8, 11717.8, 12871.3,
        13343.1, 13343.1, 14286.8, 14758.7, 14758.7, 15702.4, 16433.6};
    const std::vector<uint64_t> channels{32,  64,  64,  128, 128, 256, 256,  512, 512,
                                         512, 256, 256, 512, 256, 128, 128,  256, 128,
                                         128, 256, 256, 256, 512, 512, 25200};
    const std::vector<uint64_t> sides{320, 160, 160, 80, 80, 40, 40, 20, 20, 20, 20, 40, 40,
                                      40,  40,  80,  80, 80, 40, 40, 40, 20, 20, 20, 85};
    ASSERT_EQ(graph.GetLayers().size(), 25);
    double flops = 0;
    for (size_t i = 0; i < 25; ++i)
    {
        flops += graph.GetLayers()[i].flops;
        EXPECT_NEAR(flops / 1e6, cumulative[i], 0.05) << i;
        const auto& shape = graph.GetTensor(graph.GetLayers()[i].outputs[0]).shape;
        EXPECT_EQ(std::pair(shape[0], shape.back()), std::pair(channels[i], sides[i])) << i;
    }
    EXPECT_EQ(graph.GetCutBytes(2, 1)[0], 640 * 640 * 3);
    EXPECT_EQ(graph.GetCutBytes(2, 1)[10], 2 * 1'433'600);
    for (const auto& [size, published] :
         std::map<char, double>{{'n', 4.5}, {'m', 49.0}, {'l', 109.1}, {'x', 205.7}})
    {
        EXPECT_NEAR(BuildYolo(Concat("yolov5", size)).GetFlops() / 1e9 / published, 1, 0.008)
            << size;
    }
    EXPECT_EQ(BuildYolo("yolov5s", 320, 640).GetFlops(), flops / 2);
}

TEST_F(Splits, EnumerationEqualsBruteForce)
{
    EXPECT_TRUE(rc::check([] {
        const auto upTo = [](size_t most) {
            return *rc::gen::resize(100, rc::gen::inRange<size_t>(0, most + 1));
        };
        const size_t count = 1 + upTo(7);
        std::vector<uint64_t> sizes{1 + upTo(6)}; // tensor t is made by layer t - 1
        std::vector<std::vector<size_t>> reads;
        std::vector<size_t> flops;
        LayerGraph graph;
        graph.AddInput({sizes[0]});
        SplitSettings settings{{1, 2, 4}, {}, 2, 1};
        const bool measured = upTo(1) == 1;
        std::array<std::vector<double>, 3> seconds;
        for (size_t layer = 0; layer < count; ++layer)
        {
            reads.push_back({layer, upTo(layer)});
            flops.push_back(layer == 0 ? 1 : upTo(3));
            graph.AddLayer("",
                           "",
                           static_cast<double>(flops[layer]),
                           reads[layer],
                           {{sizes.emplace_back(1 + upTo(6))}});
            for (size_t device = 0; device < 3; ++device)
            {
                seconds[device].push_back(measured ? static_cast<double>(upTo(3))
                                                   : static_cast<double>(flops[layer]) /
                                                         settings.flopRates[device]);
            }
        }
        settings.layerSeconds = measured ? seconds : settings.layerSeconds;

        using Measures = std::array<double, 6>;
        std::set<Measures> all;
        for (size_t first = 0; first <= count; ++first)
        {
            for (size_t second = first; second <= count; ++second)
            {
                const auto deviceOf = [&](size_t layer) {
                    return layer < first ? 0 : layer < second ? 1 : 2;
                };
                Measures measures{};
                std::array<std::set<size_t>, 2> crossing;
                for (size_t layer = 0; layer < count; ++layer)
                {
                    const int device = deviceOf(layer);
                    measures[0] += device == 0 ? static_cast<double>(flops[layer]) : 0;
                    measures[1 + device] += seconds[device][layer];
                    for (const size_t tensor : reads[layer])
                    {
                        for (int hop = tensor == 0 ? 0 : deviceOf(tensor - 1); hop < device; ++hop)
                        {
                            measures[4 + hop] +=
                                crossing[hop].insert(tensor).second
                                    ? static_cast<double>(sizes[tensor] * (tensor == 0 ? 1 : 2))
                                    : 0;
                        }
                    }
                }
                measures[3] += measures[1] + measures[2];
                all.insert(measures);
            }
        }
        std::multiset<Measures> expected;
        std::copy_if(
            all.begin(),
            all.end(),
            std::inserter(expected, expected.end()),
            [&all](const Measures& own) {
                return std::none_of(all.begin(), all.end(), [&own](const Measures& other) {
                    return other != own &&
                           std::equal(other.begin(), other.end(), own.begin(), std::less_equal<>());
                });
            });
        std::multiset<Measures> found;
        for (const auto& [first, second, split] : FindSplits(graph, settings))
        {
            found.insert({split.glasses.flops,
                          split.glasses.seconds,
                          split.phone.seconds,
                          split.glasses.seconds + split.phone.seconds + split.cloud.seconds,
                          1.0 * split.toPhoneBytes,
                          1.0 * split.toCloudBytes});
        }
        RC_ASSERT(found == expected);
    }));
}

TEST_F(Splits, AWrittenProfileRunsAsTheBuiltInOneDoes)
{
    const Exit split = Shell(
        R"(sew split yolov5s --out='a `b" c/it'"'"'s.csv' && cp a*/it*s.csv . && cp a*/*.png figure.png && mv "it's.csv" p.csv)");
    ASSERT_EQ(split.status, 0) << split.err;
    EXPECT_NEAR(nlohmann::json::parse(split.out)["mflops"], 16433.6, 0.05);
    EXPECT_THAT(ReadFile("figure.png"), testing::StartsWith("\x89PNG"));
    const Summary summary = Simulate("--preset=paper --steps=2000 --profile=p.csv");
    EXPECT_EQ(summary.Get("mean_cost"),
              Simulate("--preset=paper --steps=2000 --profile=yolov5s").Get("mean_cost"));
    EXPECT_EQ(summary.inputs.at("profile").file.bytes, ReadFile("p.csv").size());
    EXPECT_NEAR(Simulate("--profile=p.csv --controller=fixed:1").Get("latency_ms_mean"),
                16433.6 / 435,
                1e-3);
}

TEST_F(Splits, AProfileReadsAsPeopleWriteIt)
{
    for (const std::string& text :
         {PROFILE_HEADER + "0,0,40,17382,0,0\n1.2,0.5,,,-,6\n",
          "# sew profile format 1.\nconfig," + PROFILE_HEADER +
              "1,0,0,40,17382,0,0\n2,1.2,0.5,0,0,0,6\n",
          std::string("\xef\xbb\xbfMy splits;;;;;;\r\nName;To phone (kB);TO_CLOUD_BYTES;Glasses "
                      "(s);Glasses GFLOPs;Phone (ms);Cloud (ms)\r\n\r\n\"all; "
                      "local\";;;0,04;17,382;;\r\ncloud;1200;500000;;;;6\r\n")})
    {
        const SplitProfile profile = ProfileOf(text);
        ASSERT_EQ(profile.GetCount(), 2) << text;
        EXPECT_DOUBLE_EQ(profile.At(1).glasses.seconds, 0.04);
        EXPECT_DOUBLE_EQ(profile.At(1).glasses.flops, 17382e6);
        EXPECT_EQ(profile.At(2).toPhoneBytes, 1'200'000);
        EXPECT_EQ(profile.At(2).toCloudBytes, 500'000);
        EXPECT_DOUBLE_EQ(profile.At(2).cloud.seconds, 0.006);
    }
    for (const auto& [text, message] : std::map<std::string, std::string>{
             {"a,b\n1,2\n", "no column to_phone_mb"},
             {"To phone (Mb),b\n1,2\n", "could mean bits"},
             {PROFILE_HEADER + "0,0,40,,0,0\n",
              "line 2, column glasses_mflops: the value is missing"},
             {PROFILE_HEADER + "0,0,40,1,0,0\n1,0,0,0,,0\n",
              "column phone_ms: the value is missing"},
             {PROFILE_HEADER + "0,0,40,1,5,0\n", "gets no tensor"},
             {PROFILE_HEADER + "0,0,-4,1,0,0\n", "is negative"},
             {PROFILE_HEADER + "0,0,4,1,0,0\n1200000,0,0,0,1,0\n", "limit of 1 GB"},
             {"config," + PROFILE_HEADER + "2,0,0,4,1,0,0\n", "configuration 1 by its place"},
             {"# sew profile format 2.\n" + PROFILE_HEADER, "newer"}})
    {
        EXPECT_THAT(ErrorOf([&text = text] { ProfileOf(text); }), HasSubstr(message));
    }
}

TEST_F(Splits, AGraphFileTakesMeasuredTimesAndNamesUnknownCosts)
{
    WriteFile(
        "net.json",
        R"({"format": "sew-graph", "version": 1, "inputs": [{"name": "x", "shape": [1000, 1000]}], "layers": [
      {"name": "a", "kind": "Conv", "flops": 4e6, "inputs": ["x"], "outputs": [{"name": "y", "shape": [1000]}]},
      {"name": "=b", "kind": "Odd", "flops": null, "inputs": ["y"], "outputs": []}]})");
    EXPECT_THAT(Shell("sew split net.json --out=p.csv").err,
                HasSubstr("the cost of 'Odd' is unknown"));
    WriteFile("times.csv", "Layer;Phone (ms)\na;1,5\n");
    const std::string command = "sew split net.json --out=p.csv --flops=Odd:2e6 --times=times.csv "
                                "--precision=fp16 --glassesGflops=1 --cloudGflops=2";
    EXPECT_THAT(Shell(command).err, HasSubstr("no time for the layer '=b'"));
    WriteFile("times.csv", "layer,glasses_ms,phone_time_ms\na,1,1\n");
    EXPECT_THAT(Shell(command).err, HasSubstr("must be named phone_ms"));
    WriteFile("times.csv", "Layer;Phone (ms)\na;1,5\n=b;7\n");
    EXPECT_THAT(Shell(command + " --phoneGflops=1").err, HasSubstr("would have no effect"));
    ASSERT_EQ(Shell(command).status, 0);
    EXPECT_THAT(
        ReadFile("p.csv"),
        testing::EndsWith(
            "\n1,0,0,6,6,0,0,0,0,,\n2,1,0,0,0,8.5,6,0,0,a,\n3,0.002,0,4,4,7,2,0,0,'=b,\n4,1,1,0,0,"
            "0,0,3,6,,a\n5,1,0.002,0,0,1.5,4,1,2,a,'=b\n6,0.002,0.002,4,4,0,0,1,2,,'=b\n"));
}

TEST_F(Splits, PredictiveCopesWithHundredsOfConfigurations)
{
    LayerGraph graph;
    size_t last = graph.AddInput({1'200'000});
    for (uint64_t layer = 1; layer <= 25; ++layer)
    {
        last = graph.AddLayer("", "", 7e8, {last}, {{300'000 / (layer + 1)}});
    }
    const SplitProfile profile = ToProfile(FindSplits(graph));
    ASSERT_EQ(profile.GetCount(), 26 * 27 / 2);
    const auto costOf = [&profile](const std::string& controller) {
        Trial trial("--preset=paper --steps=10000 --controller=" + controller);
        trial.SetProfile(profile);
        return trial.Run().Get("mean_cost");
    };
    const double ours = costOf("predictive");
    EXPECT_GT(ours, costOf("oracle"));
    for (uint32_t config = 1; config <= profile.GetCount(); ++config)
    {
        EXPECT_LT(ours, costOf(Concat("fixed:", config)) + 0.001) << config;
    }
}

TEST_F(Splits, OnlyFloatsChangeWithThePrecisionAndUnknownSizesAreNeverSent)
{
    const std::string text =
        R"({"format": "sew-graph", "version": 2, "inputs": [{"name": "x", "shape": [10], "type": "int64"},
        {"name": "u", "shape": [100]}], "layers": [
      {"name": "a", "flops": 1e6, "inputs": ["x", "u"], "outputs": [{"name": "y", "shape": [7], "type": "fp16"}]},
      {"name": "b", "flops": 1e6, "inputs": ["y"], "outputs": [{"name": "z", "shape": null}]},
      {"name": "c", "flops": 1e6, "inputs": ["z"], "outputs": [{"name": "w", "shape": [7], "type": "int4"}]},
      {"name": "d", "flops": 1e6, "inputs": ["w"], "outputs": []}]})";
    const LayerGraph graph = ParseGraph(text, "net.json");
    const uint64_t unknown = LayerGraph::UNKNOWN_BYTES;
    EXPECT_THAT(graph.GetCutBytes(0, 0), ElementsAre(80 + 400, 14, unknown, 4, 0));
    EXPECT_THAT(graph.GetCutBytes(4, 1), ElementsAre(80 + 100, 28, unknown, 4, 0));
    std::set<size_t> cuts;
    for (const CutSplit& split : FindSplits(graph))
    {
        cuts.insert({split.first, split.second});
    }
    EXPECT_THAT(cuts, ElementsAre(0, 1, 3, 4));

    const auto edited = [&text](const char* from, const char* to) {
        return ErrorOf([&] { ParseGraph(boost::replace_first_copy(text, from, to), "net.json"); });
    };
    EXPECT_THAT(edited("fp16", "half"), HasSubstr("the type 'half' is not one of fp64, fp32"));
    EXPECT_THAT(edited(": 2", ": 1"), HasSubstr("the shape of 'z' is not a list"));
    EXPECT_THAT(edited(": 2", ": 3"), HasSubstr("version 1 or 2"));
}

} // namespace ns3::sew
