// SPDX-License-Identifier: GPL-2.0-or-later

#include "learning-support.h"

#include <list>

namespace ns3::sew
{

using testing::HasSubstr;
using TrainingCrowd = Fixture;

namespace
{

/// All that can be seen of a training, step by step. Its pacer allows `allowed` questions all their
/// units, and later ones half. It is told to stop before step `stop`.
std::vector<std::string>
WatchTraining(const DataSet& data, const TrainingSettings& settings, size_t allowed, size_t stop)
{
    std::vector<std::string> seen;
    Training training(data, settings);
    if (allowed != SIZE_MAX)
    {
        training.SetPacer([&, asked = size_t{0}](const RemainingWork& remaining) mutable {
            seen.push_back(Concat("asked ",
                                  remaining.pace,
                                  ' ',
                                  remaining.units,
                                  ' ',
                                  remaining.each.bytesRead));
            return asked++ < allowed ? remaining.units : remaining.units / 2;
        });
    }
    for (size_t step = 0, more = 1; more != 0; ++step)
    {
        if (step == stop)
        {
            training.Stop();
        }
        more = training.Step() ? 1 : 0;
        const Work work = training.TakeWork();
        seen.push_back(nlohmann::json{work.operations,
                                      work.bytesRead,
                                      work.bytesWritten,
                                      work.seeks,
                                      training.GetProgress(),
                                      training.GetPeakBytes(),
                                      training.GetFacts(),
                                      training.HasModel()}
                           .dump());
        if (training.HasModel() && (more == 0 || step % 50 == 9))
        {
            training.WriteModel([&seen](std::string_view bytes) { seen.back() += bytes; });
        }
    }
    return seen;
}

/// Trainings under way that take all the resident places.
std::list<Training>
FillResidence(const DataSet& data)
{
    std::list<Training> trainings;
    while (trainings.size() < Training::MOST_RESIDENT)
    {
        trainings.emplace_back(data, TrainingSettings{TrainingSettings::KMEANS, "stream", 2})
            .Step();
    }
    return trainings;
}

size_t
CountThreads()
{
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

} // namespace

TEST_F(TrainingCrowd, ATrainingIsTheSameWithoutAThreadOfItsOwn)
{
    WriteNpy("data.npy", Blobs({4000, 4000, 4000}));
    const DataSet data = DataSet::Open("data.npy", {true});
    for (const std::string family :
         {TrainingSettings::KMEANS, TrainingSettings::GMM, TrainingSettings::FOREST})
    {
        for (const std::string& method : LearnerRegistry::GetFamily(family).ListMethods())
        {
            TrainingSettings settings{family, method, 3, 6, false, 150'000, 2};
            settings.swap = settings.GetMethod().Supports(LearnerMethod::SWAP);
            for (const auto& [allowed, stop] :
                 std::vector<std::pair<size_t, size_t>>{{SIZE_MAX, SIZE_MAX},
                                                        {0, SIZE_MAX},
                                                        {3, SIZE_MAX},
                                                        {20, 25},
                                                        {SIZE_MAX, 0},
                                                        {999, 4}})
            {
                const auto resident = WatchTraining(data, settings, allowed, stop);
                const auto others = FillResidence(data);
                EXPECT_TRUE(WatchTraining(data, settings, allowed, stop) == resident)
                    << family << ' ' << method << ' ' << allowed << ' ' << stop;
            }
        }
    }
}

TEST_F(TrainingCrowd, ALongTrainingAndItsErrorsAreTheSameToo)
{
    const DataSet data = ClusterGenerator(10, 40, -0.2, 1).Store(30'000);
    const TrainingSettings settings{TrainingSettings::KMEANS,
                                    "classic",
                                    60}; // 7e7 operations a step
    const auto resident = WatchTraining(data, settings, SIZE_MAX, 100);
    EXPECT_GT(resident.size(), 80);

    Matrix rows = Blobs({5000});
    rows.back()[0] = NAN;
    WriteNpy("bad.npy", rows);
    const DataSet bad = DataSet::Open("bad.npy", {});
    const auto others = FillResidence(data);
    EXPECT_TRUE(WatchTraining(data, settings, SIZE_MAX, 100) == resident);
    EXPECT_THAT(ErrorOf([&] { WatchTraining(bad, settings, SIZE_MAX, SIZE_MAX); }),
                HasSubstr("row 5000"));
}

TEST_F(TrainingCrowd, ThreadsDoNotGrowWithUsers)
{
    const size_t before = CountThreads();
    size_t during = 0;
    Trial trial("--users=300 --fps=0 --train=kmeans --trainRows=500 --trainThreads=3");
    trial.Build();
    Alarm count([&during](const Time&) { during = CountThreads(); });
    count.Set(Time(), MilliSeconds(1));
    const Summary summary = trial.Run();
    EXPECT_GT(summary.Get("train_seconds"), 0.001);
    EXPECT_GT(during, before);
    EXPECT_LE(during, before + Training::MOST_RESIDENT + 2);
}

TEST_F(TrainingCrowd, ResidentMemoryDoesNotHoldEveryUsersWorkspace)
{
    const auto kilobytes = [](int users) {
        const Exit run =
            Shell(Concat("env time -f %M sew run --fps=0 --train=kmeans --trainRows=20000 --users=",
                         users));
        EXPECT_EQ(run.status, 0) << run.err;
        return std::stod(run.err);
    };
    // A user's workspace holds all 20,000 rows of 88 bytes: 1,760 kB.
    EXPECT_LT(kilobytes(110) - kilobytes(10), 100 * 176);
}

TEST_F(TrainingCrowd, MessagesNameTheOptionsOfTheirCommand)
{
    std::string numbers;
    std::string unsure = "0,1,2\n";
    std::string texts = "a,b\n";
    for (int row = 0; row < 900; ++row)
    {
        numbers += Concat(row % 7 + 0.5, ',', row, '\n');
        unsure += "5,1,7\n";
        texts += row == 800 ? "x1,1\n" : "1,1\n";
    }
    WriteFile("numbers.csv", numbers);
    WriteFile("texts.csv", texts);
    WriteFile("unsure.csv", unsure);
    WriteNpy("data.npy", Blobs({900}));
    // A family and its data, the options, and the one that the message must name.
    for (const std::string mistake : {"kmeans data.npy k=2 memory=1kB memory",
                                      "kmeans data.npy k=901 k",
                                      "kmeans data.npy k=2 label=9 label",
                                      "kmeans texts.csv k=2 label=c label",
                                      "kmeans texts.csv k=2 label",
                                      "kmeans unsure.csv k=1 header",
                                      "forest texts.csv categorical",
                                      "forest texts.csv categorical=c categorical",
                                      "forest numbers.csv label"})
    {
        const auto words = Words(mistake);
        const auto capital = [](std::string word) {
            word[0] = static_cast<char>(std::toupper(word[0]));
            return word;
        };
        std::string train = Concat("sew train --out=model ", words[0], ' ', words[1]);
        std::string run = Concat("sew run --fps=0 --train=", words[0], " --trainData=", words[1]);
        for (size_t i = 2; i + 1 < words.size(); ++i)
        {
            train += " --" + words[i];
            run += " --train" + capital(words[i]);
        }
        EXPECT_THAT(Shell(train).err, HasSubstr(" --" + words.back())) << train;
        const std::string line = Shell(run).err;
        EXPECT_THAT(line, HasSubstr(" --train" + capital(words.back()))) << run;
        EXPECT_THAT(line, testing::Not(HasSubstr("--" + words.back()))) << run;
    }
    for (const auto& [options, named] : std::map<std::string, std::string>{
             {"--trainMemory=1kB", "--trainMemory is too small"},
             {"--trainSeparation=2 --trainOn=cloud", "--trainSeparation"},
             {"--trainK=9000 --trainFeatures=900", "--trainK and --trainFeatures"},
             {"--trainMethod=k-mlio --trainChunks=9000", "--trainChunks"}})
    {
        EXPECT_THAT(Shell("sew run --fps=0 --train=kmeans " + options).err, HasSubstr(named));
    }
}

} // namespace ns3::sew
