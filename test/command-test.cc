// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include <nlohmann/json.hpp>

namespace ns3::sew
{

using testing::HasSubstr;
using testing::StartsWith;
using Command = Fixture;

TEST_F(Command, RunPrintsAndSavesItsResults)
{
    const Exit run = Shell("sew run --preset=paper --steps=2 --controller=fixed:2 --wifi=960Mbps "
                           "--out='a b' --frames");
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(run.out, ReadFile("a b/summary.json"));
    EXPECT_EQ(nlohmann::json::parse(run.out)["run"]["options"]["wifi"], "960Mbps");
    EXPECT_EQ(ReadFile("a b/frames.csv"),
              "frame,user,time_s,config,sew_ms,wifi_ms,phone_ms,cell_ms,cloud_ms,latency_ms,energy_"
              "mj,outcome\n"
              "0,0,0,2,0,10,30,0,0,40,7,completed\n1,0,1,2,0,10,30,0,0,40,7,completed\n");

    const Exit again = Shell("sew run --steps=1 --controller=fixed:2 --wifi=0bps --out='a b'");
    EXPECT_TRUE(nlohmann::json::parse(again.out)["latency_ms_p50"].is_null());
    EXPECT_EQ(Shell("LC_ALL=C ls -A 'a b'").out, ".sew-files\nsummary.json\n");
}

TEST_F(Command, AMistakeGetsOneLineAndChangesNothing)
{
    ASSERT_EQ(Shell("sew run --steps=1 --out=out --frames; cp -r out kept; echo 'a,b' >bad.csv; "
                    "echo 5 >ok.txt")
                  .status,
              0);
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"--wifi=nowhere.csv", "cannot read nowhere.csv"},
        {"--wifi=out", "cannot read out"},
        {"--cell=bad.csv", "bad.csv"},
        {"--wifi=-5Mbps", "--wifi: '-5Mbps' is negative"},
        {"--wifi=800", "has no unit"},
        {"--wifi=800mbits", "is not a rate"},
        {"--deadline=50", "--deadline: '50' has no unit"},
        {"--deadline=50msec", "is not a time"},
        {"--deadline=2s", "--timeout"},
        {"--controller=magic", "'magic' is not"},
        {"--controller=fixed:7", "from 1 to 6"},
        {"--controller=ns3::Node", "ns3::Node"},
        {"--controller=ns3::sew::ExternalController", "outside agent"},
        {"--fps=0", "--fps is at least"},
        {"--fps=nan", "not a number"},
        {"--steps=-1", "--steps"},
        {"--steps=1e12", "--steps"},
        {"--duration=0s", "--duration"},
        {"--warmup=1h", "--warmup"},
        {"--cloudLoad=1", "--cloudLoad"},
        {"--tensorScale=0", "--tensorScale"},
        {"--preset=Paper", "not one of stream, paper"},
        {"--observe=maybe", "--observe"},
        {"--freeze", "--loadPolicy"},
        {"--controller=sarsa --violationBudget=1%", "--violationBudget would have no effect"},
        {"--loadPolicy=ok.txt", "cannot load ok.txt"},
        {"--savePolicy=ok.txt/q", "ok.txt"},
        {"--out=ok.txt", "ok.txt"},
        {"--dedline=1s", "did you mean --deadline?"},
        {"--wifi 5Mbps", "unexpected argument"},
        {"--wifi=", "needs a value"},
        {"--RngRun=x", "--RngRun"},
        {"--RngSeed=0", "--RngSeed"},
        {"--SchedulerType=x", "--SchedulerType"},
        {"--PrintAttributes=x", "no type"},
        {"--ns3::sew::CostModel::Deadline=50", "has no unit"},
        {"--ns3::sew::CostModel::Dedline=1s", "did you mean"},
        {"--ns3::sew::Nothing::X=1", "no type"},
        {"--ns3::sew::FluidLink::MaxBacklog=9", "write --ns3::sew::Link::MaxBacklog"},
        {"--ns3::sew::RateSource::Replay=x", "not one of"},
        {"\"$(printf -- '--wifi=a\\nb')\"", "cannot read a b"},
        // Settings that would leave a sweep flat.
        {"--controller=fixed:1 --learningRate=visits", "--learningRate would have no effect"},
        {"--wifi=5Mbps --wifiPeak=9Mbps", "--wifiPeak would have no effect"},
        {"--preset=paper --probeSize=1kB", "--probeSize would have no effect"},
        {"--violationPeriod=5s", "--violationPeriod has no effect"},
        {"--controller=fixed:1 --ns3::sew::QLearningController::Gamma=0.5", "would have no effect"},
        {"--ns3::SimpleChannel::Delay=1s", "would have no effect"},
    };
    for (const auto& [arguments, message] : mistakes)
    {
        const Exit run = Shell("sew run --out=out " + arguments);
        EXPECT_EQ(run.status, 2) << arguments;
        EXPECT_THAT(run.err, HasSubstr(message)) << arguments;
        EXPECT_EQ(run.err.find('\n') + 1, run.err.size()) << arguments;
        EXPECT_EQ(run.out, "") << arguments;
    }
    EXPECT_EQ(Shell("ulimit -f 64; sew run --out=out --frames >/dev/null").status,
              2); // as on a full disk
    EXPECT_EQ(Shell("diff -r out kept").status, 0);
}

TEST_F(Command, AnOptionBeatsAnAttributeWhichBeatsThePreset)
{
    const std::string common = "--preset=paper --duration=10s ";
    const std::string attribute =
        "--ns3::sew::GlassesApplication::Fps=20 "; // the class's own default
    EXPECT_EQ(Simulate(common).Get("frames"), 10);
    EXPECT_EQ(Simulate(common + attribute).Get("frames"), 200);
    EXPECT_EQ(Simulate(common + attribute + "--fps=3").Get("frames"), 30);
}

TEST_F(Command, ItSaysWhenReplicationsWouldBeIdentical)
{
    EXPECT_THAT(Shell("sew run --RngRun=2 --controller=fixed:2 --wifi=1Gbps --cell=1Gbps").err,
                HasSubstr("every RngRun"));
    EXPECT_EQ(Shell("sew run --RngRun=2 --controller=fixed:3 --wifi=1Gbps --cell=1Gbps").err, "");
}

TEST_F(Command, ItSaysWhenAPolicyWasLearntOnAnotherProfile)
{
    ASSERT_EQ(
        Shell("sew split yolov5n --out=n.csv && sed 's/^2,1.2288,0,0,0,7/2,1.2288,0,0,0,8/' n.csv "
              ">other.csv && sew run --profile=yolov5n --steps=9 --savePolicy=q.json")
            .status,
        0);
    const std::string line =
        "sew: q.json was learnt with another profile or tensor scale than this run has\n";
    for (const auto& [options, profile] : std::map<std::string, std::string>{
             {"--profile=n.csv --deadline=20ms", "same"},
             {"--profile=other.csv", "other"},
             {"--profile=yolov5n --tensorScale=0.5", "other"},
             {"--profile=yolov5n --tensorScale=0.7 --freeze --savePolicy=q.json", "other"},
             {"--profile=yolov5n --users=2", "same"}}) // since a frozen policy learns nothing
    {
        const Exit run = Shell("sew run --steps=9 --loadPolicy=q.json " + options);
        EXPECT_EQ(run.err, profile == "same" ? "" : line) << options;
        EXPECT_EQ(nlohmann::json::parse(run.out)["run"]["inputs"]["policy"]["profile"], profile);
    }
    EXPECT_EQ(
        Shell("sew sweep --vary=profile=n.csv,other.csv --runs=3 --metric=mean_cost --out=out -- "
              "--steps=9 --loadPolicy=q.json 2>&1 | grep learnt")
            .out,
        line);
}

TEST_F(Command, PaperDrawsEveryFigure)
{
    const Exit paper =
        Shell("sew paper offloading --runs=2 --steps=10000 --out=\"it's <here>\" && mv it* out");
    ASSERT_EQ(paper.status, 0) << paper.err;
    for (const char* name :
         {"2a-5g", "2b-wifi", "2c-cloud", "3a-reward", "3b-latency", "3c-energy"})
    {
        EXPECT_THAT(ReadFile(Concat("out/figure", name, ".png")), StartsWith("\x89PNG"));
        EXPECT_THAT(ReadFile(Concat("out/figure", name, ".pdf")), StartsWith("%PDF"));
        EXPECT_THAT(ReadFile(Concat("out/figure", name, ".gp")), HasSubstr("synthetic traces"));
    }
    EXPECT_THAT(ReadFile("out/report.html").substr(0, 2000), HasSubstr("&lt;here&gt;"));
    EXPECT_THAT(ReadFile("out/table1-configurations.csv"),
                HasSubstr("\n4,6.25,2.4,15,2987,15,7048,4,7347\n"));

    const double first =
        Simulate("--preset=paper --steps=10000 --controller=q-learning").Get("mean_cost");
    const double second =
        Simulate("--preset=paper --steps=10000 --controller=q-learning --RngRun=2")
            .Get("mean_cost");
    TableReader results{LineReader("out/offloading-results.csv")};
    while (results.Next() && results.GetCell(0).find("visits") == std::string::npos)
    {
    }
    EXPECT_NEAR(results.GetNumber(results.FindColumn("cost", "")), (first + second) / 2, 1e-9);
    EXPECT_NEAR(results.GetNumber(results.FindColumn("cost_ci95", "")),
                12.7062 * std::abs(first - second) / 2,
                1e-5);

    const Exit missing = Shell("sew paper offloading --data=out --out=other");
    EXPECT_EQ(missing.status, 2);
    EXPECT_THAT(missing.err, HasSubstr("there is no output_11ax"));
}

TEST_F(Command, TheExamplesRunFromAnyFolder)
{
    EXPECT_EQ(nlohmann::json::parse(Shell("sew-example").out)["frames"], 1200);
    EXPECT_EQ(Shell("sew-first --wifi=960Mbps --duration=1min").out,
              "1200 frames, 0% late or dropped, 7 mJ each\n");
    EXPECT_THAT(Shell("sew-cloud-pays --steps=1000").out, testing::ContainsRegex("fixed:2 +1.000"));
    EXPECT_EQ(Shell("sew-first --wifi=5").status, 2);
    // At 600 Mbit/s the tensor takes 16 of the 20 ms that the phone leaves: a margin of 1.25.
    const std::string own = "sew-own-policy --preset=paper --steps=10 --wifi=600Mbps";
    EXPECT_EQ(nlohmann::json::parse(Shell(own).out)["share_config_2"], 0.9);
    EXPECT_EQ(nlohmann::json::parse(Shell(own + " --Cautious::Margin=1.3").out)["share_config_2"],
              0);
}

TEST_F(Command, TheRadioExamplesRun)
{
    EXPECT_THAT(Shell("sew-wifi --duration=0.2s --users=1 --pcap").out,
                HasSubstr(": 3318 packets")); // 4 * 829, and the handshake
    EXPECT_GT(std::filesystem::file_size("sew-wifi-0-0.pcap"), 4'800'000);
    EXPECT_THAT(Shell("sew-record-replay --duration=0.3s --steps=100").out,
                HasSubstr("at packet level: "));
    EXPECT_THAT(Shell("sew-nr").err, HasSubstr("needs 5G-LENA"));
}

TEST_F(Command, TheShippedRecordingsDriveARun)
{
    const Exit run = Shell(
        R"(sew run --controller=fixed:3 --tensorScale=0.1 --wifi="$SEW_SOURCE/traces/wifi-nine-aps.csv" --cell="$SEW_SOURCE/traces/nr-uplink.csv")");
    const auto summary = nlohmann::json::parse(run.out);
    EXPECT_EQ(summary["run"]["inputs"]["cell"]["format"], "recording");
    EXPECT_EQ(summary["run"]["inputs"]["wifi"]["format"], "recording");
    EXPECT_GT(summary["completed"], 6000);
}

TEST_F(Command, TheTemplateChecksItsOwnValues)
{
    if (Shell("command -v my-scenario").status != 0)
    {
        GTEST_SKIP() << "the template has been removed";
    }
    EXPECT_THAT(Shell("my-scenario").out,
                HasSubstr("mean latency: 55.02 ms")); // 24 + 30 + 2 * 0.5 + 0.02
    EXPECT_THAT(Shell("my-scenario --threshold=50").err, HasSubstr("has no unit"));
}

TEST_F(Command, TheLauncherNamesMissingPackages)
{
    if (geteuid() != 0)
    {
        GTEST_SKIP() << "this drops root's rights";
    }
    ASSERT_EQ(
        Shell(
            R"(chmod 755 .; mkdir fake; cp -r "$SEW_SOURCE/sew" "$SEW_SOURCE/scripts" .; chmod -R a+rX .
        printf '#!/bin/sh\nshift 3; for p; do [ $p = libns3-dev ] || echo installed $p; done\n' >fake/dpkg-query
        printf '#!/bin/sh\nexit 1\n' >fake/sudo; chmod 755 fake/*)")
            .status,
        0);
    const Exit launch = Shell(
        "PATH=$PWD/fake:$PATH setpriv --reuid=65534 --regid=65534 --clear-groups ./sew paper");
    EXPECT_EQ(launch.status, 2);
    EXPECT_EQ(
        launch.err,
        "sew: packages are missing; as root, run: apt-get update && apt-get install libns3-dev\n");
}

} // namespace ns3::sew
