// SPDX-License-Identifier: GPL-2.0-or-later

#include "learning-support.h"

#include <algorithm>
#include <cstring>

namespace ns3::sew
{

using LearnerQuality = Fixture;

namespace
{
using RowMaker = std::function<std::vector<double>(RandomSequence&)>;

Matrix
DrawRows(size_t count, uint64_t seed, const RowMaker& make)
{
    RandomSequence random(seed);
    Matrix rows(count);
    std::generate(rows.begin(), rows.end(), [&] { return make(random); });
    return rows;
}

/// The least budget that a training accepts, as an option.
std::string
LeastMemoryFor(const std::string& job)
{
    const std::string refusal = Shell("sew train --out=model --memory=1kB " + job).err;
    return Concat(" --memory=", std::stoi(refusal.substr(refusal.find("do is ") + 6)), "KiB");
}

template <typename Value>
Value
ValueAt(const std::string& bytes, size_t place)
{
    Value value{};
    std::memcpy(&value, &bytes.at(place), sizeof value);
    return value;
}

/// Each forest method on data.npy, with little memory too.
std::vector<std::string>
ForestJobs(int trees)
{
    const std::string job = Concat("forest data.npy --trees=", trees, " --method=");
    std::vector<std::string> jobs{job + "classic"};
    for (const std::string& lean : {job + "stream", job + "rafio"})
    {
        jobs.push_back(lean);
        jobs.push_back(lean + LeastMemoryFor(lean));
    }
    return jobs;
}

/// Scores each job on test.npy.
void
ExpectForestsReach(double accuracy, int trees = 9)
{
    for (const std::string& job : ForestJobs(trees))
    {
        EXPECT_GE(Trained(job, "test.npy")["accuracy"], accuracy) << job;
    }
}

/// Trains each method on data.npy, with little memory too, and compares its labels for test.npy.
void
ExpectForestsLabel(const std::string& labels, int trees)
{
    for (const std::string& job : ForestJobs(trees))
    {
        Printed("sew train --out=model " + job);
        EXPECT_EQ(Shell("sew predict model test.npy | tr -d '\\n'").out, labels) << job;
    }
}

/// The feature, with the side of its missing values, and the threshold at the root of a forest's
/// only tree.
std::pair<int32_t, double>
RootOf(const std::string& job)
{
    Printed("sew train forest data.npy --trees=1 --out=model " + job);
    const std::string bytes = ReadFile("model");
    const size_t root = bytes.find('\n') + 1;
    return {ValueAt<int32_t>(bytes, root), ValueAt<double>(bytes, root + sizeof(int32_t))};
}

/// Unit normal clusters in the plane, each given as x, y and rows, with its number last.
Matrix
ClustersAt(const std::vector<std::array<double, 3>>& clusters)
{
    RandomSequence random(3);
    Matrix rows;
    for (size_t i = 0; i < clusters.size(); ++i)
    {
        const auto [x, y, size] = clusters[i];
        for (int row = 0; row < static_cast<int>(size); ++row)
        {
            rows.push_back({x + random.Normal(), y + random.Normal(), static_cast<double>(i)});
        }
    }
    return rows;
}

/// Every seed must give each of the clusters its own centre.
void
ExpectClustersFound(const std::vector<std::array<double, 3>>& clusters, int seeds)
{
    const Matrix rows = ClustersAt(clusters);
    WriteNpy("data.npy", rows);
    // A unit normal in the plane has a mean square of 2, and an entropy of 1 + log(2 pi).
    double logLikelihood = -1 - std::log(2 * M_PI);
    for (const auto& cluster : clusters)
    {
        const double share = cluster[2] / static_cast<double>(rows.size());
        logLikelihood += share * std::log(share);
    }
    for (int seed = 1; seed <= seeds; ++seed)
    {
        const std::string job = Concat(" data.npy --label=3 --k=",
                                       clusters.size(),
                                       " --seed=",
                                       seed,
                                       seed % 2 == 0 ? " --memory=200kB" : "");
        const auto kmeans = Trained("kmeans" + job);
        EXPECT_NEAR(kmeans["error"], 2, 0.015) << job;
        EXPECT_EQ(kmeans["ari"], 1) << job;
        const auto gmm = Trained("gmm" + job);
        EXPECT_NEAR(gmm["log_likelihood"], logLikelihood, 0.01) << job;
        EXPECT_EQ(gmm["ari"], 1) << job;
    }
}
} // namespace

TEST_F(LearnerQuality, ARareTailIsFoundWithoutFalseAlarms)
{
    const auto make = [](RandomSequence& random) {
        const double x = random.Normal();
        return std::vector<double>{x, x > 3 ? 1.0 : 0.0};
    };
    WriteNpy("data.npy", DrawRows(20000, 1, make));
    // Near 3, the training rows lie 0.011 apart.
    Matrix test;
    for (int i = 5; i < 50; ++i)
    {
        test.push_back({3 - 0.01 * i, 0});
        test.push_back({3 + 0.01 * i, 1});
    }
    WriteNpy("test.npy", test);
    ExpectForestsReach(1);
}

// A border between classes is off by about half the distance between training rows, and a little
// more for the bootstrap. So each costs some 0.55 / rows of the accuracy.
TEST_F(LearnerQuality, AnOutlierBlursNoOtherValues)
{
    for (const auto& [low, high, outlier] : {std::tuple(1e-4, 9e-4, 1e12),
                                             std::tuple(1e-4, 9e-4, -1e12),
                                             std::tuple(1e-7, 9e-7, 4294967295.0),
                                             std::tuple(1.0, 1 + 0x1p-52, 2.0)})
    {
        Matrix rows(20, {low, 0});
        rows.insert(rows.end(), 20, {high, 1});
        WriteNpy("test.npy", rows);
        rows.push_back({outlier, 1});
        WriteNpy("data.npy", rows);
        EXPECT_EQ(Trained("forest data.npy --trees=9", "test.npy")["accuracy"], 1) << outlier;
    }
}

TEST_F(LearnerQuality, ATightClusterKeepsItsVarianceBesideAWideOne)
{
    WriteNpy("data.npy", DrawRows(10000, 1, [](RandomSequence& random) {
                 return std::vector{random.Below(2) == 0 ? 5 + 0.05 * random.Normal()
                                                         : 5000 + 1000 * random.Normal()};
             }));
    // Each half has the entropy of its normal, and log 2 for the choice between them.
    const double expected = -std::log(2) - std::log(2 * M_PI * M_E * 0.05 * 1000) / 2;
    EXPECT_NEAR(Trained("gmm data.npy --k=2")["log_likelihood"], expected, 0.15);
}

TEST_F(LearnerQuality, FiveHundredStripesAreLearnt)
{
    const auto make = [](RandomSequence& random) {
        const double x = random.Uniform();
        return std::vector<double>{x, std::fmod(std::floor(500 * x), 2)};
    };
    WriteNpy("data.npy", DrawRows(10000, 1, make));
    WriteNpy("test.npy", DrawRows(10000, 2, make));
    ExpectForestsReach(1 - 0.7 * 500 / 10000, 5);
}

TEST_F(LearnerQuality, TimeStampsTellDayFromNight)
{
    const auto make = [](RandomSequence& random) {
        const uint64_t seconds = 1'700'000'000 + random.Below(uint64_t{200} * 86400);
        return std::vector<double>{static_cast<double>(seconds),
                                   seconds % 86400 < 43200 ? 1.0 : 0.0};
    };
    WriteNpy("data.npy", DrawRows(10000, 1, make));
    WriteNpy("test.npy", DrawRows(10000, 2, make));
    ExpectForestsReach(1 - 0.7 * 400 / 10000, 5);
}

TEST_F(LearnerQuality, TwoHundredClassesAreLearnt)
{
    const auto make = [](RandomSequence& random) {
        std::vector<double> row(7);
        std::generate_n(row.begin(), 6, [&random] { return random.Uniform(); });
        row[6] = std::floor(200 * row[0]);
        return row;
    };
    WriteNpy("data.npy", DrawRows(20000, 1, make));
    WriteNpy("test.npy", DrawRows(5000, 2, make));
    // scikit-learn 1.7 reaches 0.78 to 0.83 on such rows.
    EXPECT_GT(Trained("forest data.npy --trees=25", "test.npy")["accuracy"], 0.75);
}

TEST_F(LearnerQuality, RareValuesStayApartInAnyColumn)
{
    // Each column has its common values, and two rare ones that alone tell the classes apart.
    const std::vector<std::array<double, 4>> columns{{0, 1, 0.5, 0.5000001},
                                                     {0, 1000, 7, 8},
                                                     {-1e100, 1e100, -1e100, -9e99},
                                                     {NAN, 3, NAN, -2},
                                                     {-0.0, 1e-320, 0, 1e-320},
                                                     {1.7e18, 1.7e18 + 256, 1.7e18, 1.7e18 + 256}};
    for (const auto& [low, high, first, second] : columns)
    {
        SCOPED_TRACE(Concat(first, ' ', second));
        const bool common = second == high;
        Matrix rows(20000, {low, 0});
        std::fill(rows.begin() + 10000, rows.end(), std::vector<double>{high, common ? 1.0 : 0.0});
        std::fill_n(rows.begin() + 100, 6, std::vector<double>{first, 0});
        std::fill_n(rows.begin() + 106, 6, std::vector<double>{second, 1});
        WriteNpy("data.npy", rows);
        WriteNpy("test.npy", rows);
        ExpectForestsReach(1, 3);
    }
}

TEST_F(LearnerQuality, CountingFindsTheCutThatSortingDoes)
{
    // Weak signs in much noise give many nearly equal cuts. The columns are bell-shaped, long-
    // tailed, mostly zero, whole, gappy in two ways, and ridden with an error code. The last two
    // tables have so few rows outside class 0 that only those are sorted.
    for (const auto& [rows, rarity] : {std::pair(6000, 1), std::pair(6000, 40), std::pair(60, 3)})
    {
        WriteNpy("data.npy", DrawRows(rows, 1, [rarity = rarity](RandomSequence& random) {
                     const auto label =
                         static_cast<double>(random.Below(rarity) == 0 ? random.Below(3) : 0);
                     const auto draw = [&] { return random.Normal() + 0.05 * label; };
                     const auto upTo = [](double most, double x) { return x > most ? NAN : x; };
                     return std::vector<double>{draw(),
                                                std::exp(8 * draw()),
                                                std::max(0.0, draw() - 1),
                                                std::round(1000 * draw()),
                                                random.Below(5) == 0 ? NAN : draw(),
                                                upTo(0.8, draw()),
                                                random.Below(500) == 0 ? 1e99 : draw(),
                                                label};
                 }));
        const std::string least = LeastMemoryFor("forest data.npy --trees=1");
        for (int seed = 1; seed <= 12; ++seed)
        {
            SCOPED_TRACE(Concat(rows, " rows, rarity ", rarity, ", seed ", seed));
            const auto [feature, threshold] = RootOf(Concat("--method=classic --seed=", seed));
            const auto found = RootOf(Concat("--seed=", seed, seed % 2 == 0 ? least : ""));
            EXPECT_EQ(found.first, feature);
            EXPECT_TRUE(found.second == threshold || std::abs(found.second - threshold) < 1e-8)
                << found.second << " against " << threshold;
        }
    }
}

TEST_F(LearnerQuality, StreamGrowsTheTreeThatClassicDoes)
{
    // Most labels are noise, so the tree is deep, and any other cut would show in other rows.
    const auto make = [](RandomSequence& random) {
        const auto label = static_cast<double>(random.Below(3) == 0 ? random.Below(4) : 0);
        const auto draw = [&] { return random.Normal() + 0.4 * label; };
        const double capped = draw();
        return std::vector<double>{draw(),
                                   std::round(3 * draw()),
                                   std::exp(5 * draw()),
                                   random.Below(3) == 0 ? NAN : draw(),
                                   capped > 0.5 ? NAN : capped,
                                   label};
    };
    WriteNpy("data.npy", DrawRows(8000, 1, make));
    WriteNpy("test.npy", DrawRows(3000, 2, make));
    const auto labels = [](const std::string& options) {
        Printed("sew train forest data.npy --trees=1 --out=model " + options);
        return Shell("sew predict model test.npy").out;
    };
    const std::string sorted = labels("--method=classic");
    EXPECT_TRUE(labels("") == sorted);
    EXPECT_TRUE(labels("--memory=120kB") == sorted);
    EXPECT_FALSE(labels("--seed=2") == sorted);
}

TEST_F(LearnerQuality, ATightGroupStaysApartAmongManyValues)
{
    // One row in 500 lies within a billionth of the range, and its class changes half way.
    WriteNpy("data.npy", DrawRows(30000, 1, [](RandomSequence& random) {
                 const double x = random.Uniform();
                 return random.Below(500) == 0 ? std::vector{0.5 + 1e-9 * x, x > 0.5 ? 1.0 : 0.0}
                                               : std::vector{x, 0.0};
             }));
    WriteNpy("test.npy", {{0.4}, {0.5 + 0.3e-9}, {0.5 + 0.7e-9}, {0.6}});
    ExpectForestsLabel("0010", 3);
}

TEST_F(LearnerQuality, ShortBurstsOfStampsStayApart)
{
    // Bursts of half a second lie two hours apart, so 2^24 steps would be over a second each.
    // In each, the later half of the rows has class 1.
    for (const int size : {4, 8, 20})
    {
        Matrix rows;
        Matrix test;
        for (int burst = 0; burst < 3000; ++burst)
        {
            const double start = 1.7e9 + 7200 * (burst + RandomUniform(1, burst) / 2);
            for (int i = 0; i < size; ++i)
            {
                const double place = (i + RandomUniform(2, rows.size())) / size;
                rows.push_back({start + place / 2, place > 0.5 ? 1.0 : 0.0});
            }
            test.push_back({start + 0.05, 0});
            test.push_back({start + 0.45, 1});
        }
        WriteNpy("data.npy", rows);
        WriteNpy("test.npy", test);
        // A tree errs only if it drew none of a half's rows: at most e^-2 of the time, or 14%.
        // Most of nine trees then err in 0.4% of the halves. Merged bursts would give 50%.
        const std::string job = "forest data.npy --trees=9";
        for (const std::string& memory : {std::string(), LeastMemoryFor(job)})
        {
            EXPECT_GE(Trained(job + memory, "test.npy")["accuracy"], 0.98) << size << memory;
        }
    }
}

TEST_F(LearnerQuality, ACrowdThatTheSampleMissesStaysApart)
{
    // 30 rows of 200,000 lie within a tiny width, which in the second case 2^47 steps would merge
    // too. Their sign is their class. The second feature is noise, so no two rows are equal.
    for (const double width : {1e-3, 1e-12})
    {
        Matrix rows = DrawRows(200'000, 1, [](RandomSequence& random) {
            return std::vector{1e6 * random.Normal(), random.Normal(), 0.0};
        });
        for (size_t i = 0; i < 30; ++i)
        {
            rows[6500 * i + 99][0] = width * (static_cast<double>(i) - 14.5) / 15;
            rows[6500 * i + 99][2] = i < 15 ? 1 : 2;
        }
        WriteNpy("data.npy", rows);
        Matrix test;
        for (const double noise : {-1.0, -0.5, 0.0, 0.5, 1.0})
        {
            test.push_back({-width / 2, noise, 1});
            test.push_back({width / 2, noise, 2});
        }
        WriteNpy("test.npy", test);
        for (const std::string memory : {"1GiB", "600kB"})
        {
            EXPECT_EQ(
                Trained("forest data.npy --trees=15 --memory=" + memory, "test.npy")["accuracy"],
                1)
                << width << ' ' << memory;
        }
    }
}

TEST_F(LearnerQuality, EvenlySpreadValuesArePackedOnce)
{
    WriteNpy("data.npy", DrawRows(100'000, 1, [](RandomSequence& random) {
                 return std::vector{random.Normal(),
                                    random.Uniform(),
                                    static_cast<double>(random.Below(2))};
             }));
    // The file's 24 bytes a row twice, and for the tree 8: the class, a weight and two of 24 bits.
    EXPECT_NEAR(Printed("sew train forest data.npy --trees=1 --out=model")["bytes_read"],
                5.6e6,
                1e4);
}

TEST_F(LearnerQuality, ALeafOfEqualRowsKeepsItsShares)
{
    Matrix rows(7000, {5, 0});
    rows.insert(rows.end(), 3000, {5, 1});
    WriteNpy("data.npy", rows);
    for (const std::string& job : ForestJobs(1))
    {
        Printed("sew train --out=model " + job);
        const std::string bytes = ReadFile("model");
        const std::string leaf = bytes.substr(bytes.find('\n') + 1);
        ASSERT_EQ(leaf.size(), 4 + 2 * 5) << job;
        EXPECT_EQ(ValueAt<int32_t>(leaf, 0), -257 - 2);
        // A bootstrap's weight is Poisson, so these are four deviations.
        EXPECT_EQ(leaf[4], 0);
        EXPECT_NEAR(ValueAt<uint32_t>(leaf, 5), 7000, 335);
        EXPECT_EQ(leaf[9], 1);
        EXPECT_NEAR(ValueAt<uint32_t>(leaf, 10), 3000, 220);
    }
}

TEST_F(LearnerQuality, OneCutSendsMissingValuesToTheirClass)
{
    for (const int gapClass : {0, 1})
    {
        // Values below 1 are of class 0, and those above 2 of class 1.
        WriteNpy("data.npy", DrawRows(20000, 1, [gapClass](RandomSequence& random) {
                     const auto label = static_cast<double>(random.Below(2));
                     const bool gap = label == gapClass && random.Below(3) == 0;
                     return std::vector{gap ? NAN
                                            : 2 * label + std::floor(100 * random.Uniform()) / 100,
                                        label};
                 }));
        WriteNpy("test.npy", {{0.5}, {NAN}, {2.5}});
        ExpectForestsLabel(Concat(0, gapClass, 1), 1);
        for (const std::string& job : ForestJobs(1))
        {
            Printed("sew train --out=model " + job);
            const std::string bytes = ReadFile("model");
            EXPECT_EQ(bytes.size() - bytes.find('\n') - 1, 12 + 4 + 4)
                << job; // a split, two leaves
        }
    }
}

TEST_F(LearnerQuality, AGapThatTrainingNeverSawGoesToTheLargerChild)
{
    for (const int larger : {0, 1})
    {
        Matrix rows(6000, {1.0 * larger, 1.0 * larger});
        rows.insert(rows.end(), 4000, {1.0 - larger, 1.0 - larger});
        WriteNpy("data.npy", rows);
        WriteNpy("test.npy", {{-9}, {NAN}, {9}});
        ExpectForestsLabel(Concat(0, larger, 1), 3);
    }
}

TEST_F(LearnerQuality, RafioPartsRowsThatShareABin)
{
    // The class is a third of one of 256 bins, and a bin's rows do not fit in the least budget.
    Matrix rows;
    for (int i = 0; i < 200'000; ++i)
    {
        rows.push_back({1.0 * i, i >= 80'000 && i < 80'250 ? 1.0 : 0.0});
    }
    WriteNpy("data.npy", rows);
    WriteNpy("test.npy", {{79'980, 0}, {80'020, 1}, {80'230, 1}, {80'270, 0}});
    const std::string job = "forest data.npy --trees=3 --method=rafio";
    EXPECT_EQ(Trained(job + LeastMemoryFor(job), "test.npy")["accuracy"], 1);
}

TEST_F(LearnerQuality, SmallFarClustersAreFound)
{
    ExpectClustersFound(
        {{0, 0, 1e5}, {20, 0, 1e5}, {0, 20, 1e5}, {300, 0, 15}, {0, -300, 15}, {-300, 300, 15}},
        8);
}

TEST_F(LearnerQuality, MoreFarClustersThanNearOnesAreFound)
{
    std::vector<std::array<double, 3>> clusters{{0, 0, 1e5}, {20, 0, 1e5}};
    for (int i = 1; i <= 10; ++i)
    {
        clusters.push_back({400.0 * i, 1000.0 * (i % 3), 8});
    }
    ExpectClustersFound(clusters, 4);
}

TEST_F(LearnerQuality, AMixtureFindsShapesThatKMeansCutsAcross)
{
    // Four long, staggered lines side by side, each with deviations of 30 and 0.1.
    WriteNpy("data.npy", DrawRows(40000, 1, [](RandomSequence& random) {
                 const auto line = static_cast<double>(random.Below(4));
                 return std::vector<double>{20 * line + 30 * random.Normal(),
                                            3 * line * line + 0.1 * random.Normal()};
             }));
    for (int seed = 1; seed <= 3; ++seed)
    {
        EXPECT_NEAR(Trained(Concat("gmm data.npy --k=4 --seed=", seed))["log_likelihood"],
                    -1 - std::log(2 * M_PI * 30 * 0.1 * 4),
                    0.02)
            << seed;
    }
}

TEST_F(LearnerQuality, AChallengeIsTheSameOnAnyThreadsAndKeepsItsBudget)
{
    WriteNpy("data.npy", ClustersAt({{0, 0, 5e4}, {20, 0, 5e4}, {500, 0, 5}}));
    for (const char* family : {"kmeans", "gmm"})
    {
        const std::string job =
            Concat("sew train ", family, " data.npy --k=3 --label=3 --memory=100kB");
        auto one = Printed(job + " --threads=1 --out=one");
        auto two = Printed(job + " --threads=2 --out=two");
        EXPECT_GT(one["passes"], 2);
        EXPECT_LE(one["workspace_peak_bytes"], 100e3);
        EXPECT_EQ(one["bytes_read"], two["bytes_read"]);
        EXPECT_EQ(ReadFile("one"), ReadFile("two"));
    }
}

} // namespace ns3::sew
