// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Sweeps = Fixture;

namespace
{

std::vector<std::string>
CellsOf(const std::string& path, const std::string& column)
{
    TableReader table{LineReader(path), true};
    std::vector<std::string> cells;
    while (table.Next())
    {
        cells.emplace_back(table.GetCell(table.FindColumn(column, "")));
    }
    return cells;
}

/// A program that logs each real run, and obeys the files "fail" and "hang" before it is `sew run`.
void
WriteWrapper()
{
    WriteFile("wrapper", R"sh(#!/bin/sh
if [ -z "$SEW_SWEEP_CHECK" ]; then
    key="$(echo "$@" | sed 's/.*--wifi=\(.*\) --RngRun=/\1 /')"
    echo "$key" >>log
    if grep -qsx "$key" fail; then echo 'it <b>broke</b>' >&2; exit 1; fi
    if grep -qsx "$key" hang; then echo $$ >hung; exec sleep 100; fi
fi
exec sew run "$@"
)sh");
    permissions("wrapper", std::filesystem::perms::owner_all);
}

size_t
CountToDo(const std::string& command)
{
    const Exit dry = Shell(std::string(command).insert(command.find(" --"), " --dryRun"));
    EXPECT_EQ(dry.status, 0) << dry.err;
    return std::count(dry.out.begin(), dry.out.end(), '\n');
}

} // namespace

TEST_F(Sweeps, TheTablesHoldPairedRunsAndStudentIntervals)
{
    const Exit sweep = Shell("sew sweep --vary=controller=fixed:2,q-learning "
                             "--vary=ns3::sew::CostModel::Deadline=50ms,0.1s --runs=3 --out=out -- "
                             "--steps=30 --RngRun=5 --learningRate=exponential");
    ASSERT_EQ(sweep.status, 0) << sweep.err;
    EXPECT_THAT(ReadFile("out/runs.csv"),
                testing::StartsWith("controller,ns3::sew::CostModel::Deadline,run,frames,"));
    EXPECT_THAT(CellsOf("out/summary.csv", "ns3::sew::CostModel::Deadline_in_ms"),
                ElementsAre("50", "100", "50", "100"));
    const auto costs = CellsOf("out/runs.csv", "mean_cost");
    ASSERT_EQ(costs.size(), 12);
    std::vector<double> last;
    for (size_t run = 0; run < 3; ++run)
    {
        const std::string world = Concat(" --steps=30 --RngRun=", 5 + run);
        EXPECT_EQ(std::stod(costs[run]), Simulate("--controller=fixed:2" + world).Get("mean_cost"));
        last.push_back(
            Simulate("--controller=q-learning --learningRate=exponential --deadline=0.1s" + world)
                .Get("mean_cost"));
        EXPECT_EQ(std::stod(costs[9 + run]), last.back());
    }
    const double mean = (last[0] + last[1] + last[2]) / 3;
    const double deviation =
        std::hypot(last[0] - mean, last[1] - mean, last[2] - mean) / std::sqrt(2);
    EXPECT_NEAR(std::stod(CellsOf("out/summary.csv", "mean_cost_mean")[3]), mean, 1e-12);
    EXPECT_NEAR(std::stod(CellsOf("out/summary.csv", "mean_cost_ci95")[3]),
                4.302653 * deviation / std::sqrt(3),
                1e-6);
    for (const char* file :
         {"lines-mean_cost.png", "heat-mean_cost.pdf", "heat-mean_cost.gp", "heat-mean_cost.csv"})
    {
        EXPECT_GT(ReadFile(Concat("out/", file)).size(), 100) << file;
    }
    EXPECT_THAT(ReadFile("out/lines-mean_cost.gp"), HasSubstr("synthetic traces"));
    ASSERT_EQ(Shell("sew plot out --metric=cell_bytes --at=controller=q-learning").status, 0);
    EXPECT_THAT(CellsOf("out/lines-cell_bytes.csv", "mean"),
                ElementsAre(CellsOf("out/summary.csv", "cell_bytes_mean")[2], testing::_));

    // New tables take the old figures with them, and leave the user's own.
    const std::string other = "sew sweep --vary=cell=1Mbps,2Mbps --runs=1 --out=out --metric=";
    EXPECT_THAT(Shell(other + "mean_cots -- --steps=1").err, HasSubstr("did you mean mean_cost?"));
    EXPECT_THAT(Shell("cp out/lines-cell_bytes.gp out/lines-mine.gp; " + other +
                      "frames -- --steps=1 --controller=fixed:1")
                    .err,
                HasSubstr("varying cell changed no number"));
    EXPECT_EQ(Shell("cd out; ls *.gp").out, "lines-frames.gp\nlines-mine.gp\n");
}

TEST_F(Sweeps, RangesGiveTheValuesThatPeopleMean)
{
    for (const auto& [range, values] : std::map<std::string, std::string>{
             {"controller=fixed:1..3,sarsa", "fixed:1 fixed:2 fixed:3 sarsa "},
             {"wifi=600Mbps..1Gbps:0.2Gbps", "600Mbps 800Mbps 1000Mbps "},
             {"deadline=30..10ms:-10", "30ms 20ms 10ms "},
             {"tensorScale=0.1..0.3:0.1", "0.1 0.2 0.3 "},
             {"users=1..9:x2", "1 2 4 8 "}})
    {
        EXPECT_EQ(Shell("sew sweep --dryRun --runs=1 --out=out --vary=" + range +
                        R"( | sed 's/[^=]*=\([^ ]*\).*/\1/' | tr '\n' ' ')")
                      .out,
                  values);
    }
    EXPECT_FALSE(std::filesystem::exists("out"));
}

TEST_F(Sweeps, AMistakeIsNamedBeforeAnyRun)
{
    for (const auto& [arguments, message] : std::map<std::string, std::string>{
             {"--vary=dedline=1ms,2ms", "did you mean --deadline?"},
             {"--vary=ns3::sew::CostModel::Dedline=1ms", "did you mean"},
             {"--vary=wifi=1Gbps,nowhere.csv,2Gbps", "cannot read nowhere.csv"},
             {"--vary=learningRate=visits,exponential", "would have no effect"},
             {"--vary=wifi=1Gbps..2Gbps", "without a step"},
             {"--vary=wifi=100..500Mbps", "add one, as in 100..500Mbps:100Mbps"},
             {"--vary=tensorScale=0.5..0.1", "add one, as in 0.5..0.1:-0.1"},
             {"--vary=fps=5..1", "is not a range"},
             {"--vary=fps=1,1", "twice"},
             {"--vary=ns3::sew::CostModel::Deadline=20ms,80ms -- --deadline=50ms",
              "--deadline overrides it"},
             {"--vary=ns3::TcpSocket::SegmentSize=500,1000", "would have no effect"},
             {"--vary=fps=1,2 -- --fps=3", "given again"},
             {"--vary=RngRun=1,2", "--runs"},
             {"--vary=fps=1..2000 --vary=users=1..2000", "limit"},
             {"--vary=fps=1,2 --users=2", "after --"},
             {"--vary=fps=1,2 --x=users", "does not vary"},
             {"-- --frames", "one file"},
             {"--program=nowhere", "cannot run"},
             {"--program=/bin/true", "call sew::Publish"},
             {"--program=\"$(command -v sew-first)\" --vary=wfi=1Gbps", "did you mean --wifi?"}})
    {
        const Exit sweep = Shell("sew sweep --out=out " + arguments);
        EXPECT_EQ(sweep.status, 2) << arguments;
        EXPECT_THAT(sweep.err, HasSubstr(message)) << arguments;
        EXPECT_EQ(sweep.err.find('\n') + 1, sweep.err.size()) << arguments;
        EXPECT_FALSE(std::filesystem::exists("out")) << arguments;
    }
}

TEST_F(Sweeps, AfterAKillAndAFailureOnlyTheRestIsRun)
{
    WriteWrapper();
    const std::string sweep = "sew sweep --program=wrapper --vary=wifi=1Gbps,2Gbps,3Gbps --runs=4 "
                              "--metric=mean_cost --jobs=1 --out=";
    const std::string options = " -- --steps=3 --controller=fixed:3";
    ASSERT_EQ(Shell(sweep + "whole" + options).status, 0);

    WriteFile("fail", "1Gbps 2\n");
    WriteFile("hang", "3Gbps 2\n");
    const Exit killed =
        Shell(sweep + "out" + options + " & while [ ! -s hung ]; do sleep 0.05; done\n" + sweep +
              "out" + options + "\nkill -9 $!; wait $!");
    EXPECT_EQ(killed.status, 128 + 9);
    EXPECT_THAT(killed.err, HasSubstr("another sweep is using it"));
    EXPECT_NE(Shell("sleep 0.2; grep -s '^State:.S' /proc/$(cat hung)/status").status,
              0); // no run outlives it

    const Exit failing = Shell("rm log; " + sweep + "out --timeLimit=2s" + options);
    EXPECT_EQ(failing.status, 1);
    EXPECT_EQ(ReadFile("log"), "1Gbps 2\n3Gbps 2\n3Gbps 3\n3Gbps 4\n");
    EXPECT_THAT(CellsOf("out/summary.csv", "runs"), ElementsAre("3", "4", "3"));
    EXPECT_THAT(CellsOf("out/failures.csv", "cause"),
                ElementsAre("exit status 1: it <b>broke</b>", "time limit"));
    EXPECT_THAT(ReadFile("out/report.html"), Not(HasSubstr("<b>")));

    ASSERT_EQ(Shell("rm log fail hang; " + sweep + "out" + options).status, 0);
    EXPECT_EQ(ReadFile("log"), "1Gbps 2\n3Gbps 2\n");
    EXPECT_EQ(ReadFile("out/runs.csv"), ReadFile("whole/runs.csv"));
    EXPECT_EQ(ReadFile("out/summary.csv"), ReadFile("whole/summary.csv"));
    EXPECT_FALSE(std::filesystem::exists("out/failures.csv"));

    ASSERT_EQ(Shell("rm log; " + sweep + "out --runs=5" + options).status, 0);
    EXPECT_EQ(ReadFile("log"), "1Gbps 5\n2Gbps 5\n3Gbps 5\n");
    EXPECT_EQ(CountToDo("sew sweep --program=wrapper --vary=controller=fixed:3,fixed:2 --runs=5 "
                        "--out=out -- --wifi=1Gbps --steps=3"),
              5);
}

TEST_F(Sweeps, KillsAtAnyMomentLoseNothing)
{
    const std::string sweep = "sew sweep --vary=fps=1..40 --runs=10 --metric=mean_cost --out=";
    ASSERT_EQ(Shell(sweep + "whole -- --steps=3").status, 0);
    ASSERT_EQ(
        Shell("for t in 0.03 0.05 0.08 0.13 0.2 0.25 0.3 0.4 0.5 0.7; do timeout -s KILL $t " +
              sweep + "out -- --steps=3; done; " + sweep + "out -- --steps=3")
            .status,
        0);
    EXPECT_EQ(ReadFile("out/runs.csv"), ReadFile("whole/runs.csv"));
}

TEST_F(Sweeps, ResultsAreTiedToTheirInputsProgramAndLibraries)
{
    ASSERT_EQ(
        Shell(
            R"(echo 960 >a.txt; echo 480 >b.txt; mkdir lib; cp "$SEW_BUILD"/lib/libns3-sew.so lib; cp "$SEW_BUILD/examples/sew-first" .)")
            .status,
        0);
    const std::string sweep =
        "LD_LIBRARY_PATH=lib sew sweep --program=sew-first --vary=wifi=a.txt,b.txt --runs=2 "
        "--metric=latency_ms_mean --out=out -- --preset=paper --steps=1";
    ASSERT_EQ(Shell(sweep).status, 0);
    EXPECT_THAT(CellsOf("out/summary.csv", "latency_ms_mean_mean"), ElementsAre("40", "50"));
    EXPECT_EQ(CountToDo("touch a.txt sew-first; " + sweep), 0);
    EXPECT_EQ(CountToDo("echo 240 >b.txt; " + sweep), 2);
    EXPECT_THAT(Shell(sweep).err, HasSubstr("2 stored runs do not count"));
    EXPECT_THAT(CellsOf("out/summary.csv", "latency_ms_mean_mean"), ElementsAre("40", "70"));
    ASSERT_EQ(Shell("echo 480 >b.txt; " + sweep).status, 0); // the old runs count again
    EXPECT_THAT(CellsOf("out/summary.csv", "latency_ms_mean_mean"), ElementsAre("40", "50"));
    EXPECT_EQ(CountToDo("NS_GLOBAL_VALUE=RngSeed=2 " + sweep), 4);
    EXPECT_EQ(CountToDo("echo >>lib/libns3-sew.so; " + sweep), 4);
    EXPECT_EQ(CountToDo(R"(cp "$SEW_BUILD"/lib/libns3-sew.so lib; echo >>sew-first; )" + sweep), 4);
}

TEST_F(Sweeps, AnInputThatChangesMidwayStopsIt)
{
    WriteFile("wrapper",
              "#!/bin/sh\n[ -n \"$SEW_SWEEP_CHECK\" ] || echo 5 >>a.txt\nexec sew run \"$@\"\n");
    const Exit sweep = Shell("chmod +x wrapper; echo 5 >a.txt; sew sweep --program=wrapper "
                             "--out=out -- --wifi=a.txt --steps=1");
    EXPECT_THAT(sweep.err, HasSubstr("a.txt changed during the sweep"));
    EXPECT_FALSE(std::filesystem::exists("out/runs.csv"));
}

TEST_F(Sweeps, AScriptsOwnOptionsAndNumbersTakePart)
{
    if (Shell("command -v my-scenario").status != 0)
    {
        GTEST_SKIP() << "the template has been removed";
    }
    ASSERT_EQ(
        Shell(
            R"sh(sew sweep --program="$(command -v my-scenario)" --vary=threshold=50ms,60ms --runs=1 --out=out)sh")
            .status,
        0);
    EXPECT_THAT(CellsOf("out/runs.csv", "slow_frames"),
                ElementsAre("4", "0")); // four end, after 55 ms each
    EXPECT_TRUE(std::filesystem::exists("out/lines-slow_frames.png"));
}

TEST_F(Sweeps, NamesStayText)
{
    const std::string name = "=<i>`touch x`$(touch x)\"';@a%s.txt";
    WriteFile(name, "900\n");
    WriteFile("a,b", "500\n");
    setenv("NAME", name.c_str(), 1);
    const Exit sweep = Shell(
        R"(sew sweep --vary="wifi=$NAME,a\,b" --vary="cell=$NAME,5Mbps" --runs=1 --metric=mean_cost --out=out -- --steps=2)");
    ASSERT_EQ(sweep.status, 0) << sweep.err;
    EXPECT_EQ(Shell("find . -name x").out, "");
    EXPECT_THAT(ReadFile("out/report.html"), Not(HasSubstr("<i>")));
    EXPECT_THAT(ReadFile("out/runs.csv"), HasSubstr("\n\"a,b\",\"'=<i>"));
}

TEST_F(Sweeps, PunctuationBeforeDigitsIsDrawnAsItIs)
{
    std::vector<std::string> names{"a\\n\\U+221E"};
    std::string list = names[0];
    for (char c = '!'; c <= '~'; ++c)
    {
        if (std::ispunct(c) != 0)
        {
            names.push_back(Concat('a', c, "1078", c, c, '7'));
            list += ',' + boost::replace_all_copy(names.back(), ",", "\\,");
        }
    }
    for (const std::string& name : names)
    {
        WriteFile(name, "900\n");
    }
    // As marks on an axis, in a key and in a title. SVG keeps what gnuplot has made of each text.
    const auto drawn = [](const std::string& axes) {
        setenv("AXES", axes.c_str(), 1);
        const Exit sweep = Shell(
            R"(set -f; sew sweep $AXES --runs=1 --metric=frames --out=out -- --steps=1 >/dev/null &&
            cd out && sed 's/set terminal p..cairo [^}]*/set terminal svg noenhanced /' lines-frames.gp >svg &&
            gnuplot svg && cat lines-frames.png && rm lines-frames.png lines-frames.pdf)");
        EXPECT_EQ(sweep.status, 0) << sweep.err;
        return boost::replace_all_copy(boost::replace_all_copy(sweep.out, "&lt;", "<"),
                                       "&amp;",
                                       "&");
    };
    const std::string marks = drawn("--vary=wifi=" + list);
    for (const std::string& name : names)
    {
        EXPECT_THAT(marks, HasSubstr('>' + name + '<'));
    }
    const std::string all = "#1\"2'3`4@5{6}7;0\\1%2$3_4^5";
    WriteFile(all, "900\n");
    const std::string shown =
        drawn(R"(--vary=fps=1,2 --vary=wifi=1Gbps,a#1078##7,a\1078\\7 --vary=cell=)" + all);
    for (const std::string& text :
         {"cell = " + all, std::string("a#1078##7"), std::string(R"(a\1078\\7)")})
    {
        EXPECT_THAT(shown, HasSubstr('>' + text + '<'));
    }
}

TEST_F(Sweeps, RanksGiveTheLocalTables)
{
    if (Shell(R"(command -v mpirun && test -e "$SEW_BUILD/bin/sew-mpi.so")").status != 0)
    {
        GTEST_SKIP() << "this needs Open MPI and Boost.MPI";
    }
    // Open MPI leaks, in parts that it has unloaded before LeakSanitizer could name them.
    const std::string mpirun = "ASAN_OPTIONS=detect_leaks=0 OMPI_ALLOW_RUN_AS_ROOT=1 "
                               "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 mpirun "
                               "--oversubscribe --mca btl self,vader -n 3 ";
    const std::string sweep = "sew sweep --vary=users=1..4 --metric=mean_cost --out=";
    ASSERT_EQ(Shell(sweep + "local --runs=6 -- --steps=20").status, 0);
    const Exit ranks = Shell(sweep + "ranks --runs=1 -- --steps=20 && " + mpirun + sweep +
                             "ranks --runs=6 -- --steps=20");
    ASSERT_EQ(ranks.status, 0) << ranks.err;
    EXPECT_THAT(ranks.err, Not(HasSubstr("do not count")));
    EXPECT_EQ(ReadFile("ranks/runs.csv"), ReadFile("local/runs.csv"));
    EXPECT_EQ(ReadFile("ranks/summary.csv"), ReadFile("local/summary.csv"));

    WriteFile("wrapper",
              "#!/bin/sh\n[ -n \"$SEW_SWEEP_CHECK\" ] || echo $OMPI_COMM_WORLD_RANK "
              ">>ranks.txt\nexec sew run \"$@\"\n");
    EXPECT_EQ(Shell("chmod +x wrapper; " + mpirun + sweep +
                    "wrapped --program=wrapper -- --steps=1 >/dev/null; sort -u ranks.txt")
                  .out,
              "0\n1\n2\n");
    const Exit mistake = Shell(mpirun + sweep + "other -- --stps=1");
    EXPECT_EQ(mistake.status, 2);
    EXPECT_THAT(mistake.err, HasSubstr("did you mean --steps?"));
}

TEST_F(Sweeps, ARunsFiguresShowItsFrames)
{
    WriteFile("wifi.txt", "960\n0\n480\n240\n");
    const Exit plot = Shell("sew run --preset=paper --steps=4 --controller=fixed:2 --wifi=wifi.txt "
                            "--frames --out=out && sew plot out");
    ASSERT_EQ(plot.status, 0) << plot.err;
    EXPECT_THAT(CellsOf("out/timeline.csv", "latency_ms_mean"), ElementsAre("40", "", "50", "70"));
    EXPECT_THAT(CellsOf("out/timeline.csv", "violation_rate"), ElementsAre("0", "1", "0", "1"));
    EXPECT_THAT(ReadFile("out/latency-cdf.csv"), HasSubstr("\n70,0.75\n"));
    EXPECT_THAT(Shell("sew run --steps=1 --out=out && sew plot out").err, HasSubstr("--frames"));
    EXPECT_EQ(Shell("LC_ALL=C ls -A out").out, ".sew-files\nsummary.json\n");
}

} // namespace ns3::sew
