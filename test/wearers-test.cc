// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

namespace ns3::sew
{

using testing::HasSubstr;
using Wearers = Fixture;

namespace
{

Summary
WithTable(const std::string& table, const std::string& arguments = "")
{
    WriteFile("w.csv", table);
    return Simulate("--wearers=w.csv " + arguments);
}

double
OfUser(const Summary& summary, size_t user, const std::string& key)
{
    Summary own;
    own.metrics = summary.perUser.at(user);
    return own.Get(key);
}

const std::string BARE =
    "--resultSize=0B --wifiDelay=0s --cellDelay=0s --cloudTime=constant --duration=10s ";

} // namespace

TEST_F(Wearers, WithNothingSharedEachIsAsIfAlone)
{
    WriteFile("a.csv", "time_s,rate_mbps\n0,900\n2,100\n3,1500\n");
    const std::vector<std::string>
        names{"wifi", "cell", "fps", "controller", "profile", "deadline", "battery", "phoneSpeed"};
    const std::vector<std::vector<std::string>> rows{
        {"a.csv", "300Mbps", "10", "neurosurgeon", "paper", "80ms", "2J", "1"},
        {"a.csv", "1Gbps", "30", "predictive", "yolov5n", "20ms", "1Wh", "2"},
        {"400Mbps", "1Gbps", "5", "fixed:5", "paper", "50ms", "1Wh", "0.5"}};
    std::string table = "server," + ListOf(names) + '\n';
    for (size_t user = 0; user < rows.size(); ++user)
    {
        table += Concat(user, ',', ListOf(rows[user]), '\n');
    }
    const std::string common =
        "--duration=20s --cloudTime=constant --ns3::sew::GlassesApplication::RandomPhase=false";
    const Summary all = WithTable(table, common);
    for (size_t user = 0; user < rows.size(); ++user)
    {
        std::string arguments = common;
        for (size_t i = 0; i < names.size(); ++i)
        {
            arguments += Concat(" --", names[i], '=', rows[user][i]);
        }
        const Summary alone = Simulate(arguments);
        for (const char* key : {"frames",
                                "violations",
                                "mean_cost",
                                "latency_ms_mean",
                                "cell_bytes",
                                "battery_lifetime_s"})
        {
            EXPECT_EQ(OfUser(all, user, key), alone.Get(key)) << user << ' ' << key;
        }
    }
    EXPECT_EQ(all.inputs.at("wifi_1").file.path, "a.csv");
    EXPECT_EQ(all.attributes.at("glasses").at("Fps"), "varies");
    EXPECT_EQ(all.attributes.at("ledger").at("Timeout"), "1s");
}

TEST_F(Wearers, BlankCellsTakeTheRunsOptions)
{
    const std::string options =
        " --fps=10 --duration=60s --wifiPeak=3Gbps --train=kmeans --trainRows=500";
    const Summary table = WithTable("name,fps,controller\na,,\nb,10,\nc,,predictive\n", options);
    const Summary plain = Simulate("--users=3" + options);
    EXPECT_EQ(ToJson(table.metrics), ToJson(plain.metrics));
}

TEST_F(Wearers, AHopOrAServerIsSharedByThoseWhoNameIt)
{
    const std::string inStep =
        BARE +
        "--ns3::sew::GlassesApplication::RandomPhase=false --controller=fixed:3 --cell=9600Gbps ";
    const Summary summary = WithTable(
        "wifi,wifiGroup,server,cloudWorkers\n960Mbps,hall,a,2\n,hall,a,\n960Mbps,,b,\n,,c,\n,,c,\n",
        inStep + "--wifi=4.8Gbps");
    EXPECT_NEAR(OfUser(summary, 0, "latency_ms_mean"), 20 + 6, 0.01);
    EXPECT_NEAR(OfUser(summary, 1, "latency_ms_mean"), 20 + 6, 0.01);
    EXPECT_NEAR(OfUser(summary, 2, "latency_ms_mean"), 10 + 6, 0.01);
    EXPECT_NEAR(OfUser(summary, 3, "latency_ms_mean") + OfUser(summary, 4, "latency_ms_mean"),
                (4 + 6) + (4 + 12),
                0.02);
    EXPECT_NEAR(Simulate(inStep + "--wifi=9.6Gbps --users=4 --servers=2").Get("latency_ms_mean"),
                4 + 9,
                0.01);
}

TEST_F(Wearers, TheyJoinAndLeave)
{
    const std::string table = "start,stop,battery\n0s,,\n2s,4.51s,100J\n9s,,\n";
    const Summary summary =
        WithTable(table, BARE + "--controller=fixed:2 --wifi=9.6Gbps --idlePower=1W");
    EXPECT_EQ(OfUser(summary, 0, "completed"), 200);
    EXPECT_EQ(OfUser(summary, 1, "completed"), 51);
    EXPECT_EQ(OfUser(summary, 2, "completed"), 20);
    EXPECT_NEAR(summary.Get("energy_idle_j"), 10 + 2.51 + 1, 1e-9);
    EXPECT_EQ(summary.Get("battery_lifetime_s"), OfUser(summary, 1, "battery_lifetime_s"));
    // Each takes its own steps, unless it leaves first.
    const Summary steps = WithTable(table, "--preset=paper --steps=20 --cloudLoad=0.1");
    EXPECT_EQ(steps.Get("frames"), 20 + 3 + 20);
    EXPECT_EQ(steps.Get("duration_s"), 29);
}

TEST_F(Wearers, WithoutAPhoneTheyShareAnAccessPointAndItsServer)
{
    const std::string direct =
        "--phone=false --controller=fixed:3 --cloudTime=constant --duration=1s ";
    const Summary fluid = Simulate(direct + "--wifi=960Mbps --resultSize=0B");
    EXPECT_NEAR(fluid.Get("latency_ms_mean"), 10 + 0.5 + 6, 1e-6);
    EXPECT_EQ(fluid.Get("cell_bytes"), 0);
    EXPECT_EQ(fluid.Get("mean_cost"),
              Simulate("--controller=fixed:2 --wifi=960Mbps --duration=1s").Get("mean_cost"));

    Trial radio(direct +
                "--wifi=80211ax --users=12 --servers=2 --tensorScale=0.01 --cloudWorkers=2");
    EXPECT_EQ(radio.GetWifi().devices.GetN(), 12 + 2);
    EXPECT_EQ(radio.Run().Get("violations"), 0);
}

TEST_F(Wearers, OnARadioEachStandsAtItsOwnDistance)
{
    const Summary summary =
        WithTable("wifiDistance\n1m\n25m\n90m\n",
                  "--wifi=80211ax --controller=fixed:2 --tensorScale=0.1 --fps=5 --duration=2s");
    EXPECT_LT(OfUser(summary, 0, "latency_ms_p50") + 1, OfUser(summary, 1, "latency_ms_p50"));
    EXPECT_EQ(OfUser(summary, 1, "violations"), 0);
    EXPECT_EQ(OfUser(summary, 2, "wifi_never_up"), 1);
}

TEST_F(Wearers, ATableReadsAsPeopleSaveIt)
{
    const std::string right =
        ToJson(WithTable("fps,phone\n29.97,false\n5,true\n", "--duration=5s").metrics);
    for (const char* table : {"\xef\xbb\xbf"
                              "FPS;Phone\r\n29,97;FALSE\r\n5;TRUE\r\n",
                              "# two wearers\n--fps\t--phone\n29.97\tfalse\n\n5\t\n",
                              ",fps,phone,\n0,29.97,False,\n1,5.0,True,\n"})
    {
        EXPECT_EQ(ToJson(WithTable(table, "--duration=5s").metrics), right) << table;
    }
    EXPECT_EQ(WithTable("fps,Phone Speed\n5,\n,\n1,\n", "--users=2 --duration=1s").Get("frames"),
              5 + 1);
    EXPECT_EQ(WithTable("fps,phone_speed\n5,\n,\n1,\n", "--users=3 --duration=1s").Get("frames"),
              5 + 20 + 1);
}

TEST_F(Wearers, AMistakeNamesItsPlace)
{
    const std::vector<std::array<const char*, 3>> mistakes{
        {"fsp\n5\n", "", "the column 'fsp' is no option"},
        {"duration\n5s\n", "", "duration is the same for all wearers"},
        {"fps,FPS\n5,5\n", "", "two columns for fps"},
        {"fps\n", "", "w.csv"},
        {"fps,deadline\n5,\n5,40\n", "", "line 3: --deadline"},
        {"fps,deadline\n5,2s\n",
         "",
         "line 2: --deadline is longer than the 1 s after which a frame is dropped; raise "
         "--timeout"},
        {"start,stop\n5s,2s\n", "", "line 2: stop must be after start"},
        {"start\n700s\n", "", "line 2: the wearer would start after"},
        {"fps,phone\n5,\n,\n", "", "line 3 has only blank cells"},
        {"fps\n5\n", "--users=2", "--users is 2, but w.csv has 1"},
        {"wifiDistance\n5m\n", "", "line 2: --wifiDistance would have no effect"},
        {"phone,cell\nfalse,5Mbps\n", "", "line 2: --cell would have no effect"},
        {"fps\n5\n6\n", "--fps=7", "--fps would have no effect: it needs a wearer whose cell"},
        {"fps\n5\n\n6\n", "", "the line before w.csv line 4 has only blank cells"},
        {"cloudWorkers\n2\n3\n",
         "",
         "line 3: cloudWorkers is '3', but another wearer on the same server has '2'"},
        {"wifi\n80211ax\n80211ax\n", "", "line 3: a run has one radio"},
        {"controller\nsarsa\npredictive\n", "--savePolicy=p.json", "need the same controller"},
        {"fps\n5\n", "--savePolicy=w.csv", "--savePolicy"}};
    for (const auto& mistake : mistakes)
    {
        EXPECT_THAT(ErrorOf([&] { WithTable(mistake[0], mistake[1]); }), HasSubstr(mistake[2]));
    }
}

TEST_F(Wearers, APlotJudgesEachByItsOwnDeadlineAndASweepSeesTheTableChange)
{
    WriteFile("w.csv", "deadline\n30ms\n50ms\n");
    ASSERT_EQ(Shell("sew run --wearers=w.csv --controller=fixed:1 --duration=0.999s --frames "
                    "--out=o && sew plot o")
                  .status,
              0);
    EXPECT_THAT(ReadFile("o/timeline.gp"), HasSubstr("Shortest deadline"));
    EXPECT_THAT(Shell("sed -n 3p o/timeline.csv").out, HasSubstr(",40,40,0.5,"));

    const std::string sweep =
        "sew sweep --runs=1 --vary=fps=5,10 --out=s -- --wearers=w.csv --duration=1s";
    ASSERT_EQ(Shell(sweep).status, 0);
    const std::string before = ReadFile("s/runs.csv");
    WriteFile("w.csv", "deadline\n50ms\n50ms\n");
    const Exit again = Shell(sweep);
    EXPECT_TRUE(again.status != 0 || ReadFile("s/runs.csv") != before) << again.err;
}

} // namespace ns3::sew
