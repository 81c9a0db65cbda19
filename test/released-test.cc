// SPDX-License-Identifier: GPL-2.0-or-later

#include "learning-support.h"

namespace ns3::sew
{

using testing::ElementsAre;
using testing::HasSubstr;

/// Works on a copy of what release 0.1.0 wrote.
class Released : public Fixture
{
  protected:
    void SetUp() override
    {
        Fixture::SetUp();
        ASSERT_EQ(Shell(R"(cp -r "$SEW_SOURCE"/test/released/. . && chmod -R u+w . && mkdir sweep &&
                           cp sweep.sqlite sweep && cp sweep-summary.csv sweep/summary.csv)")
                      .status,
                  0);
    }

    const std::string m_sweep = "sew sweep --vary=fps=10,20 --runs=2 --out=sweep -- --duration=5s";
};

TEST_F(Released, ModelsGiveTheirLabels)
{
    for (const std::filesystem::path model : {"kmeans.json", "gmm.json", "forest.model"})
    {
        EXPECT_EQ(Shell("sew predict " + model.string() + " points.npy | tr -d '\\n'").out,
                  ReadFile(model.stem().string() + ".labels"))
            << model;
    }
}

TEST_F(Released, PoliciesKeepAllTheirKnowledge)
{
    for (const char* name : {"predictive", "q-learning"})
    {
        const Exit run =
            Shell(Concat("sew run --steps=5 --freeze --savePolicy=again.json --controller=",
                         name,
                         " --loadPolicy=",
                         name,
                         ".json"));
        ASSERT_EQ(run.err, "");
        EXPECT_EQ(nlohmann::json::parse(run.out)["run"]["inputs"]["policy"]["profile"], "unknown");
        for (const auto& change :
             nlohmann::json::diff(nlohmann::json::parse(ReadFile(Concat(name, ".json"))),
                                  nlohmann::json::parse(ReadFile("again.json"))))
        {
            EXPECT_EQ(change["op"], "add") << name << change["path"];
        }
    }
}

TEST_F(Released, TheProfileAndTheGraphOpen)
{
    FileStamp stamp;
    const SplitProfile profile = ReadProfile("profile.csv", stamp);
    ASSERT_EQ(profile.GetCount(), 21);
    EXPECT_EQ(profile.At(3).toPhoneBytes, 6'553'600);
    EXPECT_DOUBLE_EQ(profile.At(3).glasses.flops, 353.8944e6);
    EXPECT_DOUBLE_EQ(profile.At(21).cloud.seconds, 1.542327113e-3);
    // Configuration 2 sends 1.2288 MB in 10 ms, and the phone takes 7.717 ms.
    EXPECT_NEAR(Simulate("--preset=paper --steps=1 --profile=profile.csv --controller=fixed:2 "
                         "--wifi=983.04Mbps")
                    .Get("latency_ms_mean"),
                17.716963,
                1e-5);

    const auto graph = Printed("sew split graph.json --out=split/graph.csv");
    EXPECT_EQ(graph["layers"], 66);
    EXPECT_DOUBLE_EQ(graph["mflops"], 698.303872); // the sum of the file's layers
    EXPECT_EQ(ReadProfile("split/graph.csv", stamp).GetCount(), 52);
}

TEST_F(Released, TheRecordingOpens)
{
    const RateTrace trace = ReadTraceFile("recording.csv");
    ASSERT_EQ(trace.rates.size(), 20);
    EXPECT_THAT(trace.sizes, ElementsAre(1000, 8333, 25000, 75000, 150000, 300000));
    EXPECT_NEAR(trace.GetMean(), 1778.6e6, 1);
    EXPECT_NEAR(trace.GetBits(0, 300000) / 1175e6, 2.043e-3, 1e-9);
    EXPECT_NEAR(trace.GetBits(19, 150000) / 1994e6, 0.673e-3, 1e-9);
    EXPECT_NEAR(trace.GetBackBits(19, 1000, 0) / 1994e6, 0.07101e-3, 1e-9);
}

TEST_F(Released, TheDeviceOpens)
{
    const DeviceProfile device = DeviceProfile::Get("device.json");
    ASSERT_EQ(device.points.size(), 2);
    EXPECT_THAT((std::vector{device.memoryBytes,
                             device.points[0].hertz,
                             device.points[0].volts,
                             device.points[1].hertz,
                             device.points[1].volts,
                             device.capacitance,
                             device.staticWatts,
                             device.storageWatts,
                             device.readRate,
                             device.writeRate,
                             device.randomReadRate}),
                testing::Pointwise(testing::DoubleEq(),
                                   {1e9, 6e8, 0.9, 1.5e9, 1.1, 250e-12, 0.2, 0.1, 4e7, 2e7, 8e6}));
    EXPECT_THAT(device.cycles, ElementsAre(6, 60, 10, 4));
}

TEST_F(Released, TheSweepIsDrawnAndGoesOn)
{
    ASSERT_EQ(Shell("sew plot sweep --metric=frames,mean_cost").err, "");
    EXPECT_EQ(Shell("cut -d, -f1,2 sweep/lines-frames.csv | tail -n 2").out, "10,50\n20,100\n");
    EXPECT_THAT(ReadFile("sweep/lines-mean_cost.csv"),
                HasSubstr("10,0.039836618961,0.25620004765"));

    // Its table is replaced only if the store gives every byte of it.
    ASSERT_EQ(Shell("sed -i s/410022/410023/ sweep/summary.csv").status, 0);
    EXPECT_THAT(Shell(m_sweep).err, HasSubstr("will not replace sweep/summary.csv"));
    const Exit again = Shell("cp sweep-summary.csv sweep/summary.csv; " + m_sweep);
    EXPECT_EQ(again.status, 0) << again.err;
    EXPECT_THAT(again.err, HasSubstr("4 stored runs do not count")); // they are another build's
    EXPECT_EQ(Shell("wc -l <sweep/runs.csv").out, "5\n");
}

TEST_F(Released, TheRunIsDrawnAndReplaced)
{
    ASSERT_EQ(Shell("cp -r run plotted; rm plotted/timeline.csv; sew plot plotted").err, "");
    EXPECT_EQ(Shell("tail -n +2 plotted/timeline.csv").out,
              "0,40,40,0,7,2\n1,40,40,0,7,2\n2,40,40,0,7,2\n3,40,40,0,7,2\n");
    for (const std::string folder : {"run", "plotted"})
    {
        ASSERT_EQ(Shell("sew run --steps=1 --out=" + folder).err, "");
        EXPECT_EQ(Shell("LC_ALL=C ls -A " + folder).out, ".sew-files\nsummary.json\n");
    }
}

TEST_F(Released, WhatTheUserHasChangedInTheRunStays)
{
    for (const auto& [name, change] :
         std::map<std::string, std::string>{{"summary.json", R"(sed -i '1a\  "note": "mine",')"},
                                            {"frames.csv", "sed -i 3d"},
                                            {"timeline.csv", "echo 5,9 >"},
                                            {"timeline.gp", "touch -d '+5 min'"},
                                            {"timeline.png", "echo mine >"},
                                            {"report.html", "echo mine >>"}})
    {
        const Exit run =
            Shell(Concat("rm -rf out; cp -r run out; ",
                         change,
                         " out/",
                         name,
                         "; cp out/",
                         name,
                         " kept; sew run --steps=1 --frames --out=out && sew plot out"));
        EXPECT_THAT(run.err, HasSubstr("will not replace out/" + name));
        EXPECT_EQ(ReadFile("out/" + name), ReadFile("kept"));
    }
}

} // namespace ns3::sew
