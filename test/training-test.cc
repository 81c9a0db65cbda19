// SPDX-License-Identifier: GPL-2.0-or-later

#include "learning-support.h"

#include <algorithm>
#include <rapidcheck.h>

namespace ns3::sew
{

using testing::HasSubstr;
using Learning = Fixture;

namespace
{
/// The class is the quadrant of the first two of nine features; the last is constant.
Matrix
Quadrants(size_t count, uint64_t seed)
{
    RandomSequence random(seed);
    Matrix rows(count, std::vector<double>(10));
    for (auto& row : rows)
    {
        std::generate_n(row.begin(), 8, [&random] { return random.Uniform() - 0.5; });
        row[9] = (row[0] > 0 ? 1 : 0) + (row[1] > 0 ? 2 : 0);
    }
    std::stable_sort(rows.begin(), rows.end(), [](const auto& a, const auto& b) {
        return a[9] < b[9];
    });
    return rows;
}

std::string
ModelOf(const Training& training)
{
    std::string bytes;
    training.WriteModel([&bytes](std::string_view part) { bytes += part; });
    return bytes;
}
} // namespace

TEST_F(Learning, EveryForestMethodLearnsASortedFile)
{
    WriteNpy("data.npy", Quadrants(20000, 1));
    WriteNpy("test.npy", Quadrants(2000, 2));
    for (const char* method :
         {"classic", "stream", "stream --memory=120kB", "rafio --memory=250kB"})
    {
        const auto result =
            Trained(Concat("forest data.npy --trees=9 --method=", method), "test.npy");
        EXPECT_GT(result["accuracy"], 0.99) << method;
        for (const char* scenario : {"subtrees_loaded", "nodes_loaded", "nodes_streamed"})
        {
            EXPECT_EQ(result.contains(scenario), method[0] == 'r') << scenario;
        }
    }
}

TEST_F(Learning, AnyConsistentTableIsLearntByHeart)
{
    // Trees grow until pure, and most trees have any given row in their sample.
    EXPECT_TRUE(rc::check([] {
        const auto features = *rc::gen::inRange<size_t>(1, 40);
        std::map<std::vector<double>, int> table;
        for (int count = *rc::gen::inRange(1, 30); count > 0; --count)
        {
            table[*rc::gen::container<std::vector<double>>(
                features,
                rc::gen::element(-1e9, 0.0, 0.0, 0.5, 7.0))] = *rc::gen::inRange(0, 5);
        }
        Matrix rows;
        for (const auto& [values, label] : table)
        {
            std::vector<double> row = values;
            row.push_back(label);
            rows.insert(rows.end(), 8, row);
        }
        WriteNpy("data.npy", rows);
        const DataSet data = DataSet::Open("data.npy", {true});
        Training training(
            data,
            {TrainingSettings::FOREST, *rc::gen::element("stream", "classic", "rafio"), 0, 7});
        training.Run();
        RC_ASSERT(TrainedModel::Parse(ModelOf(training), "model")->Evaluate(data).accuracy == 1);
    }));
}

TEST_F(Learning, ForestsTakeTextAndGaps)
{
    std::string text = ",Kind,colour,size\n";
    for (int i = 0; i < 600; ++i)
    {
        const std::array<const char*, 4> rows{"\"big, red\",red,9",
                                              "small,red,1",
                                              "green,green,9",
                                              "unknown,red,?"};
        text += Concat(i, ',', rows[i % 4], '\n');
    }
    WriteFile("data.csv", text);
    WriteFile("named.csv", "SIZE;Colour\n8,5;red\n;red\n9;green\n");
    WriteFile("bare.csv", "red,2\nred,8\n");
    for (const char* method : {"classic", "stream", "rafio"})
    {
        EXPECT_EQ(Trained(Concat("forest data.csv --label=kind --method=", method),
                          "data.csv")["accuracy"],
                  1);
        EXPECT_EQ(Shell("sew predict model named.csv; sew predict model bare.csv").out,
                  "big, red\nunknown\ngreen\nsmall\nbig, red\n");
    }
}

TEST_F(Learning, NoRowIsGainedOrLost)
{
    const auto table = [](const std::string& head, const char* start, const char* end) {
        std::string text = head;
        for (int i = 0; i < 40; ++i)
        {
            text += Concat(start,
                           i % 11,
                           end,
                           ',',
                           i % 7,
                           end,
                           ',',
                           i % 5,
                           end,
                           ',',
                           i < 20       ? "1"
                           : i % 2 == 0 ? "2"
                                        : "2.0",
                           '\n');
        }
        return text;
    };
    for (const auto& [text, rows] : std::vector<std::pair<std::string, int>>{
             {table("0,1,2,label\n", "", ".5"), 40},
             {table("1,2,3,4\n", "", ".5"), -1},
             {table("# a,b,c,y\n", "", ""), 40},
             {table(",,,1\n", "", ""), 41},
             {table("", "#", ""), 40},
             {table("\"a\",\"b\",\"c\",\"y\"\n", "\"7\",", ""), 40}})
    {
        WriteFile("data.csv", text);
        const auto result = Printed(
            Concat("sew train forest data.csv --trees=1 --out=model", rows < 0 ? " --header" : ""));
        EXPECT_EQ(result["rows"], rows < 0 ? 40 : rows) << text.substr(0, 30);
        EXPECT_EQ(result["features"], 3) << text.substr(0, 30);
        EXPECT_EQ(result["classes"], 2) << text.substr(0, 30);
    }
    WriteFile("gaps.csv", "1,1,1\n,,\n39,4,4\n");
    EXPECT_EQ(Shell("sew predict model gaps.csv | wc -l").out, "3\n");
    WriteFile("data.csv", table("0,1,2,3\n", "", ""));
    EXPECT_THAT(Shell("sew train forest data.csv --out=model").err, HasSubstr("--header=true"));
}

TEST_F(Learning, EveryFormatGivesTheSameModel)
{
    const std::vector<float> byRow{1, 2, 3, 4.5, 50, 60, 52, 61};
    const std::vector<float> byColumn{1, 3, 50, 52, 2, 4.5, 60, 61};
    for (const auto& [name, values] :
         {std::pair("rows.npy", byRow), std::pair("columns.npy", byColumn)})
    {
        std::string header = MakeNpyHeader(4, 2);
        header.replace(header.find("<f8"), 3, "<f4")
            .replace(header.find("False"), 5, name[0] == 'c' ? "True " : "False");
        WriteFile(name, header + std::string(reinterpret_cast<const char*>(values.data()), 32));
    }
    WriteFile("spaces.txt", "1 2\n3 4.5\n50 60\n52 61\n");
    ASSERT_EQ(Shell("(echo x,y; tr ' ' , <spaces.txt) | gzip >named.csv.gz").status, 0);
    for (const char* file : {"rows.npy", "columns.npy", "spaces.txt", "named.csv.gz"})
    {
        Trained(Concat("kmeans --k=2 ", file), file);
        EXPECT_THAT(
            nlohmann::json::parse(ReadFile("model"))["centers"].get<Matrix>(),
            testing::UnorderedElementsAre(testing::Pointwise(testing::DoubleEq(), {2.0, 3.25}),
                                          testing::Pointwise(testing::DoubleEq(), {51.0, 60.5})));
    }
}

TEST_F(Learning, ThreadsAndSteppingChangeNeitherModelNorWork)
{
    WriteNpy("data.npy", Quadrants(30000, 1));
    const DataSet data = DataSet::Open("data.npy", {true});
    for (const std::string family :
         {TrainingSettings::KMEANS, TrainingSettings::GMM, TrainingSettings::FOREST})
    {
        for (const std::string& method : LearnerRegistry::GetFamily(family).ListMethods())
        {
            SCOPED_TRACE(Concat(family, method));
            TrainingSettings settings{family,
                                      method,
                                      3,
                                      3,
                                      false,
                                      method == "classic" ? 9'000'000U : 500'000U};
            Training alone(data, settings);
            alone.Run();
            settings.threads = 2;
            Training stepped(data, settings);
            Work sum;
            int steps = 0;
            for (bool more = true; more; ++steps)
            {
                more = stepped.Step();
                sum += stepped.TakeWork();
            }
            const Work work = alone.TakeWork();
            EXPECT_GT(steps, 3);
            EXPECT_TRUE(ModelOf(alone) == ModelOf(stepped));
            EXPECT_THAT(sum.operations, testing::Pointwise(testing::FloatEq(), work.operations));
            EXPECT_EQ(sum.bytesRead, work.bytesRead);
            EXPECT_LE(work.bytesRead,
                      (family == TrainingSettings::FOREST ? 1000
                       : method == "k-mlio"               ? 2
                                                          : 3) *
                          data.GetBytes());

            Training stopped(data, settings);
            stopped.Stop();
            while (stopped.Step())
            {
            }
            EXPECT_EQ(stopped.GetFacts().at("stopped_early"), 1);
            const Score score = TrainedModel::Parse(ModelOf(stopped), "model")->Evaluate(data);
            EXPECT_TRUE(score.error < 1 || std::isfinite(score.logLikelihood) ||
                        score.accuracy > 0.95);
            EXPECT_TRUE(Training(data, settings).Step()); // and left half way
        }
    }
}

TEST_F(Learning, TheRandomNumbersAreSplitMix64)
{
    EXPECT_EQ(RandomBits(0, 1), 0xe220a8397b1dcdaf); // the generator's first output from state 0
    const Exit uses = Shell(
        R"(grep -rE 'std::(shuffle|mt19937|[a-z_]+_distribution)|include "ns3/' "$SEW_SOURCE/contrib/sew/model/learn" | grep -v ns3/sew-)");
    EXPECT_EQ(uses.out, "");
}

TEST_F(Learning, ResidentMemoryKeepsToTheBudget)
{
    ASSERT_EQ(Shell("sew generate --out=big.npy --rows=300000 --k=3 --separation=0.3 --labels; sew "
                    "generate --out=ten.npy --rows=10 --labels")
                  .status,
              0);
    const auto resident = [](const std::string& arguments) {
        const Exit run =
            Shell("/usr/bin/time -f %M sew train --out=model --label=11 --memory=3MB " + arguments);
        EXPECT_EQ(run.status, 0) << run.err;
        return 1024 * std::stod(run.err);
    };
    for (const std::string job : {"kmeans --k=3",
                                  "kmeans --k=3 --method=k-mlio",
                                  "gmm --k=3",
                                  "gmm --k=3 --method=incremental",
                                  "forest --trees=2",
                                  "forest --trees=2 --method=rafio"})
    {
        EXPECT_LT(resident(job + " big.npy"), resident(job + " ten.npy") + 1.1 * 3e6 + 0.5e6)
            << job; // the kernel counts in batches of pages
    }
}

TEST_F(Learning, TheLeastBudgetThatIsNamedWillDo)
{
    Matrix rows = Quadrants(5000, 1);
    for (int rare = 0; rare < 30; ++rare) // classes of one row each, which a sample would miss
    {
        rows[1 + 20 * rare].back() = 4 + rare;
    }
    WriteNpy("data.npy", rows);
    for (const std::string job : {"kmeans --k=5",
                                  "kmeans --k=5 --method=classic",
                                  "kmeans --k=5 --method=k-mlio",
                                  "gmm --k=5",
                                  "gmm --k=5 --method=pigmmalion",
                                  "forest --trees=2",
                                  "forest --trees=2 --method=classic",
                                  "forest --trees=2 --method=rafio"})
    {
        const std::string command = "sew train " + job + " data.npy --out=model --memory=";
        const Exit refusal = Shell(command + "1kB");
        ASSERT_THAT(refusal.err, HasSubstr("the least that would do is "));
        const int least = std::stoi(refusal.err.substr(refusal.err.find("do is ") + 6));
        EXPECT_EQ(Shell(Concat(command, least - 1, "KiB")).status, 2) << job;
        EXPECT_LE(Printed(Concat(command, least, "KiB"))["workspace_peak_bytes"], 1024 * least)
            << job;
    }
}

TEST_F(Learning, BadInputGetsOneLineAndKeepsTheOldModel)
{
    WriteNpy("data.npy", Quadrants(3000, 1));
    WriteNpy("nan.npy", {{1, 2}, {3, NAN}});
    ASSERT_EQ(
        Shell(
            R"(sew train forest data.npy --out=model && cp model kept; head -c 9000 data.npy >cut.npy; head -c 2000 model >cut
        printf '1,2\n3,4\n5\n' >ragged.csv; printf 'a,b\n1,2\n3,x\n4,5\n' >text.csv; printf '1,2\nNaN,4\n' >nan.csv)")
            .status,
        0);
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"kmeans --k=1 ragged.csv", "ragged.csv line 3 has 1 cells"},
        {"gmm --k=1 text.csv", "line 3, column b: 'x'"},
        {"forest text.csv --label=a", "--categorical"},
        {"kmeans --k=1 nan.csv", "line 2, column 1"},
        {"kmeans --k=1 nan.npy", "row 2, column 2"},
        {"kmeans --k=3001 data.npy", "3000 rows"},
        {"kmeans data.npy", "--k"},
        {"kmeans --k=2 cut.npy", "cut short"},
        {"kmeans --k=2 none.csv", "none.csv"},
        {"forest data.npy --label=1", "is --label right?"},
        {"forest data.npy --k=3", "no effect"},
        {"forest data.npy --memory=50", "no unit"},
        {"gmm data.npy --k=2 --method=rafio", "not one of"},
        {"tree data.npy", "not one of"},
        {"forest", "write sew train"}};
    for (const auto& [arguments, message] : mistakes)
    {
        const Exit run = Shell("sew train --out=model " + arguments);
        EXPECT_EQ(run.status, 2) << arguments;
        EXPECT_THAT(run.err, HasSubstr(message)) << arguments;
        EXPECT_EQ(run.err.find('\n') + 1, run.err.size()) << arguments;
    }
    EXPECT_THAT(Shell("ulimit -f 20; sew train forest data.npy --out=model").err,
                HasSubstr("cannot write")); // as on a full disk
    EXPECT_EQ(Shell("cmp model kept && ! ls -A | grep -e part -e scratch").status, 0);
    EXPECT_THAT(Shell("sew predict cut data.npy").err, HasSubstr("cut short"));
    EXPECT_THAT(Shell("sew predict model nan.npy").err, HasSubstr("the model takes 9"));
}

TEST_F(Learning, VersionOneModelsLoad)
{
    const std::string head =
        R"({"format":"sew-model","version":1,"features":1,"feature_names":[],"categories":[],"label_column":null,"label_name":"",)";
    WriteFile("x.txt", "0\n9\n");
    WriteFile("kmeans", head + R"("family":"kmeans","centers":[[10],[1]]})");
    WriteFile(
        "gmm",
        head +
            R"("family":"gmm","covariance":"full","weights":[1],"means":[[0]],"covariances":[[[9]]]})");
    // Split on feature 0 at 2.0, then leaves of classes 1 and 0.
    WriteFile("forest",
              head + R"("family":"forest","trees":1,"classes":["a","b"]})" +
                  std::string("\n\0\0\0\0\0\0\0\0\0\0\0\x40\xfe\xff\xff\xff\xff\xff\xff\xff", 21));
    EXPECT_EQ(Shell("sew predict kmeans x.txt; sew predict forest x.txt").out, "1\n0\nb\na\n");
    EXPECT_NEAR(Printed("sew predict gmm x.txt --score")["log_likelihood"],
                -std::log(18 * M_PI) / 2 - 2.25,
                1e-8);
    // In such a forest, a missing value always goes left.
    WriteNpy("gap.npy", {{NAN}});
    EXPECT_EQ(Shell("sew predict forest gap.npy").out, "b\n");
}

TEST_F(Learning, AForestAveragesTheSharesOfItsLeaves)
{
    const auto bytesOf = [](auto value) {
        return std::string(reinterpret_cast<const char*>(&value), sizeof value);
    };
    const auto leaf = [&](uint32_t a, uint32_t b) {
        return bytesOf(-259) + '\0' + bytesOf(a) + '\1' + bytesOf(b);
    };
    const auto predict = [](int version, const std::string& trees) {
        WriteFile(
            "forest",
            Concat(
                R"({"format":"sew-model","features":1,"feature_names":[],"categories":[],"label_column":null,)",
                R"("label_name":"","family":"forest","trees":3,"classes":["a","b"],"version":)",
                version,
                "}\n",
                trees));
        return Shell("sew predict forest x.npy");
    };
    WriteNpy("x.npy", {{0}, {NAN}, {9}});
    // Two trees give b 0.4 each. The third gives it 0.6 up to 2, and 0.75 above or for a missing
    // value. That makes 1.4 and 1.55 of 3, where whole votes or summed weights would always say a.
    const std::string two = leaf(600, 400) + leaf(3, 2);
    const std::string children = bytesOf(2.0) + leaf(2, 3) + leaf(1, 3);
    EXPECT_EQ(predict(2, two + bytesOf(1 << 30) + children).out, "a\nb\nb\n");
    EXPECT_EQ(predict(2, two + bytesOf(0) + children).out, "a\na\nb\n");

    EXPECT_THAT(predict(1, two + bytesOf(0) + children).err, HasSubstr("damaged"));
    EXPECT_THAT(predict(2, two + leaf(0, 0)).err, HasSubstr("damaged"));
    EXPECT_THAT(predict(2, two + bytesOf(-258) + '\2' + bytesOf(1)).err, HasSubstr("damaged"));
    EXPECT_THAT(predict(2, two + bytesOf((1 << 30) + 1) + children).err, HasSubstr("damaged"));
    EXPECT_THAT(predict(2, two + bytesOf(-259)).err, HasSubstr("cut short"));
    EXPECT_THAT(predict(3, two + leaf(1, 1)).err, HasSubstr("this release reads 1 to 2"));
}

} // namespace ns3::sew
