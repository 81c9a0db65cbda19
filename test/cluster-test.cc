// SPDX-License-Identifier: GPL-2.0-or-later

#include "cluster/sew-gmm-learner.h"
#include "learning-support.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <numeric>

namespace ns3::sew
{

using Clustering = Fixture;

namespace
{
/// Checks that the file `model` has finite centres, or is a proper mixture.
void
ExpectSoundModel()
{
    const auto model = nlohmann::json::parse(ReadFile("model"));
    for (const auto& centre : model.value("centers", model.value("means", Matrix())))
    {
        EXPECT_TRUE(
            std::all_of(centre.begin(), centre.end(), [](double x) { return std::isfinite(x); }));
    }
    const auto weights = model.value("weights", std::vector<double>{1});
    EXPECT_NEAR(std::accumulate(weights.begin(), weights.end(), 0.0), 1, 1e-12);
    for (const auto& covariance : model.value("covariances", nlohmann::json::array()))
    {
        const auto d = static_cast<Eigen::Index>(covariance.size());
        Eigen::MatrixXd matrix = Eigen::MatrixXd::Zero(d, d);
        for (Eigen::Index i = 0; i < d * d; ++i)
        {
            const auto& row = covariance[i / d];
            matrix(i) = row.is_array()   ? row[i % d].get<double>()
                        : i / d == i % d ? row.get<double>()
                                         : 0;
        }
        EXPECT_EQ(matrix.llt().info(), Eigen::Success);
    }
}
} // namespace

TEST_F(Clustering, EveryKernelMatchesTheFormulas)
{
    constexpr size_t ROWS = 21;
    std::vector<double> tiles(96);
    RandomSequence random(1);
    std::generate(tiles.begin(), tiles.end(), [&random] { return random.Normal(); });
    const auto at = [&tiles](size_t row, size_t j) {
        return tiles[(row / 16 * 3 + j) * 16 + row % 16];
    };
    const std::vector<double> centres{0, 0, 0, 1, 0, -1, -1, 1, 0};
    const std::vector<double> whitening{2, 0.5, 1, -1, 0.25, 3};
    for (const Kernels& kernels : GetAvailableKernels())
    {
        SCOPED_TRACE(kernels.name);
        std::vector<double> labels(128);
        std::vector<double> distances(128);
        std::vector<double> shares(256);
        std::vector<double> scratch(512);
        std::vector<double> sums(10);
        kernels.nearest(tiles.data(), ROWS, 3, centres.data(), 3, labels.data(), distances.data());
        kernels.logDensity(tiles.data(),
                           ROWS,
                           3,
                           &centres[3],
                           whitening.data(),
                           true,
                           7,
                           scratch.data(),
                           shares.data());
        kernels.normalise(shares.data(), ROWS, 2, scratch.data(), &scratch[128], &scratch[256]);
        std::fill(&shares[ROWS], &shares[128], 0);
        kernels.addMoments(tiles.data(),
                           ROWS,
                           3,
                           &centres[3],
                           shares.data(),
                           true,
                           scratch.data(),
                           sums.data());
        double product = 0;
        for (size_t row = 0; row < ROWS; ++row)
        {
            std::array<double, 3> squares{};
            for (size_t i = 0; i < 9; ++i)
            {
                squares[i / 3] += std::pow(at(row, i % 3) - centres[i], 2);
            }
            EXPECT_EQ(labels[row],
                      std::min_element(squares.begin(), squares.end()) - squares.begin());
            EXPECT_NEAR(distances[row], *std::min_element(squares.begin(), squares.end()), 1e-12);
            const double x = at(row, 0) - 1;
            const double y = at(row, 1);
            const double z = at(row, 2) + 1;
            const double density = 7 - (std::pow(2 * x, 2) + std::pow(0.5 * x + y, 2) +
                                        std::pow(-x + 0.25 * y + 3 * z, 2)) /
                                           2;
            EXPECT_NEAR(shares[row], 1 / (1 + std::exp(-density)), 1e-12);
            product += z * y / (1 + std::exp(-density));
        }
        EXPECT_NEAR(sums[8], product, 1e-10);
    }
}

TEST_F(Clustering, SortedFilesGiveTheTrueClusters)
{

    WriteNpy("five.npy", Blobs({8000, 8000, 8000, 8000, 8000}));
    for (const std::string& method : ClusterMethods())
    {
        SCOPED_TRACE(method);
        const auto result = Trained(method + " five.npy --k=5 --label=3", "five.npy");
        EXPECT_EQ(result["ari"], 1);
        EXPECT_LE(result["workspace_peak_bytes"],
                  method.find("classic") == std::string::npos ? 150e3 : 5e6);
        // A unit normal in the plane has a mean square of 2, and an entropy of 1 + log(2 pi).
        const bool kmeans = method[0] == 'k';
        EXPECT_NEAR(result[kmeans ? "error" : "log_likelihood"],
                    kmeans ? 2 : -1 - std::log(2 * M_PI * 5),
                    0.025);
    }
}

TEST_F(Clustering, ATinyClusterIsFound)
{
    Matrix rows = Blobs({30000, 30000, 100, 40000});
    for (size_t i = 60000; i < 60100; ++i)
    {
        rows[i][1] -= 100;
    }
    WriteNpy("data.npy", rows);
    for (const char* method :
         {"kmeans", "kmeans --method=k-mlio", "gmm", "gmm --covariance=diagonal"})
    {
        EXPECT_EQ(Trained(Concat(method, " data.npy --k=4 --label=3 --memory=300kB"))["ari"], 1)
            << method;
    }
    // One that no sample holds is met in the pass over all rows.
    rows = Blobs({50000, 1, 50000});
    rows[50000][1] = 1e4;
    WriteNpy("data.npy", rows);
    EXPECT_EQ(Trained("kmeans data.npy --k=3 --label=3 --memory=50kB")["ari"], 1);
}

TEST_F(Clustering, AnOutlierThatTheSampleMissesGetsItsOwnCluster)
{
    for (const double far : {1e3, 1e6})
    {
        Matrix rows = Blobs({70000, 70000, 70000, 1});
        rows.back() = {far, far, 3};
        WriteNpy("data.npy", rows);
        for (int seed = 1; seed <= 3; ++seed)
        {
            const std::string job =
                Concat(" data.npy --k=4 --label=3 --memory=500kB --seed=", seed);
            EXPECT_NEAR(Trained("kmeans" + job)["error"], 2, 0.02) << far;
            EXPECT_NEAR(Trained("gmm" + job)["log_likelihood"], -1 - std::log(2 * M_PI * 3), 0.01)
                << far;
        }
    }
}

TEST_F(Clustering, FewDistinctRowsAreReported)
{
    Matrix rows(20002, {1, 1}); // whole chunks of equal rows
    std::fill_n(rows.begin() + 12000, 4000, std::vector<double>{5, 2});
    std::fill_n(rows.begin() + 16000, 4002, std::vector<double>{-3, 8});
    WriteNpy("data.npy", rows);
    for (const std::string& method : ClusterMethods())
    {
        SCOPED_TRACE(method);
        EXPECT_EQ(Trained(method + " data.npy --k=5")["clusters"], 3);
        ExpectSoundModel();
    }
}

TEST_F(Clustering, DegenerateDataGivesSoundModelsAtAnyScale)
{
    for (const auto& [scale, offset] :
         {std::pair(1e-6, 0.0), std::pair(1e6, 0.0), std::pair(1.0, 1e9)})
    {
        Matrix rows = Blobs({3000, 3000, 3000});
        rows[77][1] = 1e7;
        for (auto& row : rows) // a constant column, and two equal ones
        {
            row = {offset + scale * row[0],
                   offset + scale * row[1],
                   offset + scale * row[0],
                   offset + 3 * scale,
                   row[2]};
        }
        WriteNpy("data.npy", rows);
        WriteNpy("wide.npy",
                 {{offset, 2 * scale, 3, 4, 5, 6},
                  {offset + scale, 0, 3, 9, 5, 1},
                  {offset, scale, 3, 1, 2, 1}});
        for (const std::string& method : ClusterMethods())
        {
            SCOPED_TRACE(Concat(method, ' ', scale));
            const char* measure = method[0] == 'k' ? "error" : "log_likelihood";
            const auto result = Trained(method + " data.npy --k=4 --label=5");
            EXPECT_TRUE(result[measure].is_number());
            EXPECT_TRUE(method.find("classic") == std::string::npos || result["ari"] > 0.999);
            ExpectSoundModel();
            EXPECT_TRUE(Trained(method + " wide.npy --k=2", "wide.npy")[measure].is_number());
            ExpectSoundModel();
        }
    }
}

TEST_F(Clustering, MergedIncrementsHaveTheMomentsOfAllRows)
{
    Matrix rows;
    for (int i = 0; i < 30000; ++i)
    {
        rows.push_back({1.0 * i, 2.0 * i + i % 2});
    }
    WriteNpy("data.npy", rows);
    for (const char* method : {"incremental", "stream"})
    {
        Trained(Concat("gmm data.npy --k=1 --memory=60kB --method=", method));
        const auto model = nlohmann::json::parse(ReadFile("model"));
        EXPECT_NEAR(model["means"][0][0], 14999.5, 1e-6);
        EXPECT_NEAR(model["covariances"][0][0][1], (30000.0 * 30000 - 1) / 6 + 0.25, 1e-3);
    }
    EXPECT_EQ(GmmLearner::CountIncrements(10, 0.3, 0.5), 4);
}

TEST_F(Clustering, ManyOverlappingDimensionsReachTheTrueCentresError)
{
    ClusterGenerator generator(24, 48, 0, 3);
    const DataSet data = generator.Store(150'000);
    TrainingSettings settings;
    settings.k = 24;
    settings.memory = data.GetBytes() / 8;
    Training training(data, settings);
    training.Run();
    EXPECT_LE(training.TakeWork().bytesRead, 3 * data.GetBytes());
    std::string bytes;
    training.WriteModel([&bytes](std::string_view part) { bytes += part; });
    auto truth = nlohmann::json::parse(bytes);
    for (size_t i = 0; i < 24; ++i)
    {
        truth["centers"][i] = generator.GetClusters()[i].mean;
    }
    EXPECT_LT(TrainedModel::Parse(bytes, "model")->Evaluate(data).error,
              TrainedModel::Parse(truth.dump(), "truth")->Evaluate(data).error);
}

TEST_F(Clustering, TheGeneratorMeetsItsSeparation)
{
    for (const auto& [mean, index] :
         {std::pair(4.0, 0.0101), std::pair(6.0, 0.2097), std::pair(8.0, 0.3423)})
    {
        EXPECT_NEAR(ClusterGenerator::GetSeparation({{0}, {1}}, {{mean}, {1}}), index, 1e-4);
    }
    for (const double separation : {-0.2, 0.0, 0.2})
    {
        const auto clusters = ClusterGenerator(10, 10, separation, 1).GetClusters();
        for (const auto& cluster : clusters)
        {
            double nearest = 1;
            for (const auto& other : clusters)
            {
                nearest = &other == &cluster
                              ? nearest
                              : std::min(nearest, ClusterGenerator::GetSeparation(cluster, other));
            }
            EXPECT_NEAR(nearest, separation, 1e-4);
        }
    }
}

TEST_F(Clustering, TheAdjustedRandIndexMatchesAWorkedExample)
{
    // Labels 0 0 1 1 against 0 0 1 2: one pair agrees, 1/3 is expected, and at most 3/2 could.
    EXPECT_NEAR(AdjustedRandIndex({{{0, 0}, 2}, {{1, 1}, 1}, {{1, 2}, 1}}), 4.0 / 7, 1e-12);
}

} // namespace ns3::sew
