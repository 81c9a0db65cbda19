// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include <csignal>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ns3::sew
{

using testing::HasSubstr;
using Outputs = Fixture;

namespace
{

const std::string FRAMES_RUN = "sew run --steps=2 --frames --out=out >/dev/null";
const std::string SMALL_SWEEP =
    "sew sweep --vary=fps=1,2 --runs=1 --metric=mean_cost --out=out -- --steps=2";
const std::string SMALL_PAPER = "sew paper offloading --runs=2 --steps=10000 --jobs=1 --out=";

/// The command must say in one line that it leaves the file, and change nothing in the folder.
void
ExpectKept(const std::string& command, const std::string& file, const std::string& cause = "")
{
    const Exit run = Shell("rm -rf kept; cp -a out kept; " + command);
    EXPECT_EQ(run.status, 2) << command << ' ' << file;
    EXPECT_THAT(run.err, testing::AllOf(HasSubstr(file), HasSubstr(cause))) << command;
    EXPECT_EQ(run.err.find('\n') + 1, run.err.size()) << run.err;
    EXPECT_EQ(Shell("diff -r --no-dereference out kept").out, "") << command << ' ' << file;
}

/// A shell loop that waits for a file.
std::string
AwaitFile(const std::string& pattern)
{
    return "until ls -d " + pattern +
           " >/dev/null 2>&1; do kill -0 $! || exit 9; sleep 0.02; done; ";
}

} // namespace

TEST_F(Outputs, TheUsersOwnFilesAreRefusedBeforeRunning)
{
    // A run of 1000 days would not end, and a sweep or paper that began would leave its store.
    for (const auto& [command, names] : std::map<std::string, std::string>{
             {"sew run --duration=1000d --frames --out=out", "summary.json frames.csv .sew-files"},
             {SMALL_SWEEP,
              "runs.csv summary.csv failures.csv report.html sweep.sqlite lines-mean_cost.png "
              "lines-mean_cost.pdf lines-mean_cost.gp lines-mean_cost.csv"},
             {"sew sweep --vary=fps=1,2 --vary=users=1,2 --out=out", "heat-violation_rate.png"},
             {"sew split yolov5n --out=out/p.csv",
              "p-layers.csv p-layers.gp p-layers.png p-layers.pdf"},
             {"sew paper --out=out",
              "report.html kmeans-io.png kmeans-io-table.csv gmm.csv gmm-table.csv forest.pdf "
              "forest-table.csv deadline-energy.gp deadline-table.csv learning-results.csv"}})
    {
        for (const std::string& name : Words(names))
        {
            std::filesystem::remove_all("out");
            WriteFile("out/" + name, "time,rate\n0,5\n");
            ExpectKept(command, "out/" + name);
        }
    }
    ASSERT_EQ(Shell("rm -r out; mkdir out; ln -s nowhere out/summary.json").status, 0);
    ExpectKept(FRAMES_RUN, "out/summary.json");
    ASSERT_EQ(Shell("rm -r out; " + FRAMES_RUN + "; echo 5 >out/timeline.csv").status, 0);
    ExpectKept("sew plot out", "out/timeline.csv");
}

TEST_F(Outputs, AFileThatWasEditedIsTheUsers)
{
    ASSERT_EQ(Shell(FRAMES_RUN + " && sew plot out && mv out first").status, 0);
    // One byte changes, and neither the size nor the time.
    const auto edit = [](const std::string& name) {
        ASSERT_EQ(Shell(Concat("rm -rf out; cp -a first out; sed -i '0,/1/s/1/2/' out/",
                               name,
                               "; touch -r first/",
                               name,
                               " out/",
                               name))
                      .status,
                  0);
    };
    for (const char* name : {"summary.json", "frames.csv"})
    {
        edit(name);
        ExpectKept(FRAMES_RUN, name, "has changed since");
    }
    for (const char* name : {"frames.csv", "timeline.gp", "timeline.csv", "report.html"})
    {
        edit(name);
        const std::string bytes = ReadFile(Concat("out/", name));
        ASSERT_EQ(Shell("sew run --steps=1 --out=out && sew run --steps=1 --out=out").status, 0);
        EXPECT_THAT(Words(Shell("ls out").out),
                    testing::UnorderedElementsAre(name, "summary.json"));
        EXPECT_THAT(Shell("sew plot out").err, HasSubstr("--frames"));
        EXPECT_THAT(Shell(FRAMES_RUN + " && sew plot out").err, HasSubstr("has changed since"));
        EXPECT_EQ(ReadFile(Concat("out/", name)), bytes);
    }
    ASSERT_EQ(Shell("rm -r out; " + SMALL_SWEEP + " && echo >>out/runs.csv").status, 0);
    ExpectKept(SMALL_SWEEP, "out/runs.csv", "has changed since");
}

TEST_F(Outputs, AFileThatAppearsDuringTheRunStays)
{
    Trial trial("--steps=1 --out=out");
    trial.Build();
    WriteFile("out/summary.json", "mine");
    EXPECT_THAT(ErrorOf([&] { trial.Run(); }), HasSubstr("will not replace out/summary.json"));
    EXPECT_EQ(ReadFile("out/summary.json"), "mine");
}

TEST_F(Outputs, AnInputIsNeverReplaced)
{
    ASSERT_EQ(Shell(FRAMES_RUN + " && sew plot out && ln -s out/frames.csv link").status, 0);
    const std::string trace = " --wifi=link --wifiColumn=config --wifiUnit=Gbps --wifiTime=none";
    ExpectKept("sew run --frames --out=out" + trace, "out/frames.csv", "is an input");
    ExpectKept("sew run --savePolicy=out/frames.csv" + trace, "link", "reads");
    ExpectKept("sew train forest link --out=out/frames.csv", "link", "reads");
    ExpectKept("sew split yolov5n --times=link --out=out/frames.csv", "link", "reads");
    ASSERT_EQ(Shell("sew run --steps=1 --out=out --cell=out/timeline.csv --cellColumn=config "
                    "--cellUnit=Gbps" +
                    trace)
                  .err,
              "");
    EXPECT_EQ(Shell("ls out").out, "frames.csv\nsummary.json\ntimeline.csv\n");

    ASSERT_EQ(Shell("rm -r out; " + SMALL_SWEEP).status, 0);
    ExpectKept(SMALL_SWEEP + " --wifi=out/runs.csv", "out/runs.csv", "is an input");

    // What the user names as the output is replaced, and a policy may learn on.
    EXPECT_EQ(
        Shell("echo mine | tee q.json >p.csv; sew split yolov5n --out=p.csv && sew run --steps=1 "
              "--savePolicy=q.json && sew run --steps=1 --loadPolicy=q.json --savePolicy=q.json")
            .status,
        0);
}

TEST_F(Outputs, CommandsShareAFolder)
{
    const std::string all = "for n in 1 2 3 4; do sew split yolov5n --out=out/$n.csv & done; " +
                            FRAMES_RUN + " & " + FRAMES_RUN + "; wait";
    EXPECT_EQ(Shell(all).err, "");
    EXPECT_EQ(Shell("grep -c '\"$' out/.sew-files").out, "18\n"); // four figures of four, and a run
    EXPECT_EQ(Shell(all).err, "");
}

TEST_F(Outputs, AKillAtEachStepOfACommitLeavesKnownFilesOfOneAge)
{
    const OutputFolder::Names names{"a", "b \"\n", "c"};
    const auto commit = [&names](const std::string& text, const std::function<void()>& before) {
        OutputFolder folder("out");
        for (const std::string& name : names)
        {
            WriteFile(folder.Stage() / name, text);
        }
        before();
        folder.Commit(names, "test", {"test"});
    };
    std::set<std::string> states;
    for (int calls = 0, status = 1; status != 0; ++calls)
    {
        commit("o", [] {});
        const pid_t child = fork();
        if (child == 0)
        {
            commit("n", [] {
                if (ptrace(PTRACE_TRACEME, 0, nullptr, nullptr) != 0)
                {
                    _exit(1);
                }
                raise(SIGSTOP);
            });
            _exit(0);
        }
        waitpid(child, &status, 0);
        if (!WIFSTOPPED(status))
        {
            GTEST_SKIP() << "this needs ptrace, to count a child's system calls";
        }
        for (int stops = 0; stops < 2 * calls && WIFSTOPPED(status); ++stops) // in and out of each
        {
            ptrace(PTRACE_SYSCALL, child, nullptr, nullptr);
            waitpid(child, &status, 0);
        }
        if (WIFSTOPPED(status))
        {
            kill(child, SIGKILL);
            waitpid(child, &status, 0);
        }
        std::string state;
        for (const std::string& name : names)
        {
            state += std::filesystem::exists("out/" + name) ? ReadFile("out/" + name) : "-";
        }
        states.insert(state);
    }
    EXPECT_THAT(states, testing::UnorderedElementsAre("ooo", "oo-", "o--", "n--", "nn-", "nnn"));
    commit("o", [] {});
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator("out"), {}), 4);
}

TEST_F(Outputs, TheNextRunRemovesWhatAKillLeftAndNothingInUse)
{
    const std::string hidden = "ls -A out | grep -c 'part'; ";
    const Exit run = Shell("sew run --duration=1000d --frames --out=out & " +
                           AwaitFile("out/.*.part.d/.*.part") + FRAMES_RUN + "; " + hidden +
                           "kill -9 $!; wait $!; " + hidden + FRAMES_RUN + "; " + hidden);
    EXPECT_EQ(run.out, "2\n2\n0\n") << run.err;
    EXPECT_EQ(Shell("sew generate --rows=1e9 --out=out/a.csv & " + AwaitFile("out/.*.part") +
                    "kill -9 $!; wait $!; " + hidden + "sew generate --rows=9 --out=out/a.csv; " +
                    hidden)
                  .out,
              "1\n0\n");

    // Release 0.1.0 named them by process. No process has a number as high as the first.
    for (const int pid : {1 << 30, static_cast<int>(getpid())})
    {
        WriteFile(Concat("out/.frames.csv.", pid, ".part"), "");
        WriteFile(Concat("out/.part-", pid, "/runs.csv"), "");
        WriteFile(Concat("out/.mine.", pid, ".part"), "");
    }
    ASSERT_EQ(Shell(FRAMES_RUN).status, 0);
    EXPECT_THAT(Words(Shell("ls -A out | grep part").out),
                testing::UnorderedElementsAre(Concat(".frames.csv.", getpid(), ".part"),
                                              Concat(".part-", getpid()),
                                              Concat(".mine.", getpid(), ".part"),
                                              Concat(".mine.", 1 << 30, ".part")));
}

TEST_F(Outputs, AScriptKeepsItsSignalsAndALaterRunTidiesUp)
{
    const auto script = [](bool catches) {
        std::signal(SIGTERM, SIG_DFL); // whatever earlier tests have done
        if (catches)
        {
            Temporary::CatchSignals();
        }
        const DataSet data = ClusterGenerator(3, 2, 0, 1).Store(1000, "out");
        Training training(data, {TrainingSettings::FOREST});
        training.Step();
        const AtomicFile file("out/model");
        std::raise(SIGTERM);
    };
    std::filesystem::create_directory("out");
    EXPECT_EXIT(script(true), testing::KilledBySignal(SIGTERM), "");
    EXPECT_EQ(Shell("ls -A out").out, "");

    EXPECT_EXIT(script(false), testing::KilledBySignal(SIGTERM), "");
    EXPECT_THAT(Words(Shell("ls -A out").out), testing::ElementsAre(testing::EndsWith(".part")));
    WriteFile("out/other", "");
    EXPECT_EQ(Shell("ls -A out").out, "other\n");
}

TEST_F(Outputs, AReadOnlyFolderIsNamed)
{
    ASSERT_EQ(Shell(SMALL_SWEEP + " && mkdir empty && chmod -R a=rX out empty").status, 0);
    // Without its capabilities, root is held to the permissions as any owner is.
    const std::string user = geteuid() == 0 ? "setpriv --bounding-set=-all --inh-caps=-all " : "";
    for (const char* command : {"sweep --out=out",
                                "sweep --out=empty",
                                "sweep --out=empty/new",
                                "plot out",
                                "run --out=empty",
                                "run --savePolicy=empty/q",
                                "paper --out=empty",
                                "split yolov5n --out=empty/p.csv",
                                "generate --out=empty/a.csv"})
    {
        EXPECT_THAT(
            Shell(user + "sew " + command).err,
            testing::MatchesRegex("sew: cannot [a-z ]* (out|empty)[/a-z]*: Permission denied\n"))
            << command;
    }
    EXPECT_EQ(
        Shell("chmod -R u+w out empty; chmod a-w out/sweep.sqlite; " + user + SMALL_SWEEP).err,
        "sew: cannot write out/sweep.sqlite: Permission denied\n");
}

TEST_F(Outputs, PaperClaimsEveryFileAndResumes)
{
    const Exit whole = Shell(SMALL_PAPER + "out && mv out whole");
    ASSERT_EQ(whole.status, 0) << whole.err;
    const auto names = Words(Shell("cd whole; find * -type f -not -name .sew-files").out);
    EXPECT_EQ(names.size(), 10 * 4 + 4 + 2 * 3); // figures; tables and the page; the sweeps
    for (const std::string& name : names)
    {
        WriteFile("out/" + name, "mine\n");
        ExpectKept(SMALL_PAPER + "out", "out/" + name);
        std::filesystem::remove_all("out");
    }

    const std::string jobs = "ls -i out/.sew-jobs";
    const Exit killed = Shell(SMALL_PAPER + "out & " + AwaitFile("out/.sew-jobs/offloading-1-*") +
                              "kill -9 $!; wait $!; " + jobs);
    EXPECT_EQ(Shell(SMALL_PAPER + "out").out, whole.out);
    EXPECT_THAT(SplitList(Shell(jobs).out, '\n'),
                testing::IsSupersetOf(SplitList(killed.out, '\n')));
    EXPECT_EQ(Shell("diff -r -x '*.pdf' -x '*.sqlite' -x .sew-files out whole").out, "");

    // Nothing that changes the results finds the old ones.
    size_t count = 6;
    for (const char* other : {"--RngRun=2", "--RngSeed=2", "--ns3::sew::CostModel::SendPower=2"})
    {
        ASSERT_EQ(Shell(Concat(SMALL_PAPER, "out ", other)).status, 0);
        EXPECT_EQ(Words(Shell("ls out/.sew-jobs").out).size(), count += 6) << other;
        EXPECT_NE(ReadFile("out/figure3a-reward.csv"), ReadFile("whole/figure3a-reward.csv"));
    }
}

TEST_F(Outputs, PaperLearningGoesOnAfterASignalWithTheSameBuild)
{
    const auto runTo = [](const std::string& start, const std::string& job) {
        return Shell(start + "sew paper learning --jobs=1 --out=out & " + AwaitFile(job) +
                     "kill $!; wait $!; echo $?; cd out; ls -i .sew-jobs/*-0-*; ls -A")
            .out;
    };
    const std::string first = runTo("", "out/.sew-jobs/K-means-0-*");
    EXPECT_THAT(first,
                testing::MatchesRegex("143\n *[0-9]+ .sew-jobs/K-means-0-[0-9a-f]+\n.sew-jobs\n"));
    EXPECT_EQ(runTo("", "out/.sew-jobs/K-means-1-*"), first);
    const std::string other =
        runTo(R"(mkdir lib; cp "$SEW_BUILD"/lib/libns3-sew.so lib; echo >>lib/libns3-sew.so
                                       old=$(echo out/.sew-jobs/*-0-*); LD_LIBRARY_PATH=lib )",
              R"sh("$(ls out/.sew-jobs/*-0-* | grep -vx "$old")")sh");
    EXPECT_THAT(other, testing::ContainsRegex("K-means-0-.*K-means-0-"));
}

} // namespace ns3::sew
