// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-learning-experiments.h"

#include "sew-resumable-jobs.h"

#include "ns3/rng-seed-manager.h"
#include "ns3/sew-cluster-generator.h"
#include "ns3/sew-scenario.h"

namespace ns3::sew
{

namespace
{
using SharedData = std::shared_ptr<const DataSet>;

SharedData
GenerateClusters(uint64_t rows,
                 double separation,
                 uint64_t seed,
                 size_t clusters = 10,
                 size_t features = 10)
{
    return std::make_shared<DataSet>(
        ClusterGenerator(clusters,
                         features,
                         separation,
                         RandomBits(RngSeedManager::GetRun(), seed + 1))
            .Store(rows));
}

/// The memory that holds one `ratio`-th of so many rows of doubles.
std::string
MemoryFor(double rows, size_t columns, double ratio)
{
    return ToText(std::round(rows * static_cast<double>(columns) * 8 / ratio)) + "B";
}

/// Trains with inference off, and appends the metrics under this name.
void
Train(Series& series,
      const std::string& name,
      const SharedData& data,
      const Options::Texts& options)
{
    Scenario scenario;
    scenario.SetTrainingData(data);
    scenario.Set("fps", "0")
        .Set("wifi", "1Gbps")
        .Set("cell", "1Gbps")
        .Set("trainThreads", "1")
        .Set("trainScoreRows", "200000");
    for (const auto& [option, value] : options)
    {
        scenario.Set(option, value);
    }
    for (const auto& [key, value] : scenario.Run().metrics)
    {
        series[Concat(name, '.', key)].push_back(value);
    }
}

struct ForestSource
{
    const char* label;
    const char* file;
    uint64_t rows;
    size_t features;
    size_t classes;
};

constexpr std::array<ForestSource, 4> FOREST_SOURCES{
    {{"Covertype", "covtype_binary_581012.csv.gz", 581'012, 54, 2},
     {"Wearable", "wearable.csv", 75'128, 8, 4},
     {"Adult", "adult.data", 48'842, 14, 2},
     {"Synthetic", "", 100'000, 64, 2}}};
} // namespace

std::vector<Series>
RunIoShare(const PaperRequest& request, const std::vector<double>& ratios)
{
    const uint64_t rows = request.full ? 5'000'000 : 500'000;
    ResumableJobs jobs(request, "K-means", Concat(rows));
    return jobs.Run(ratios.size(), [&](size_t job) {
        Series series;
        for (size_t separation = 0; separation < SEPARATIONS.size(); ++separation)
        {
            const auto data = GenerateClusters(rows, SEPARATIONS[separation], separation);
            for (const char* method : {"classic", "k-mlio", "stream"})
            {
                Train(series,
                      method,
                      data,
                      {{"train", "kmeans"},
                       {"trainMethod", method},
                       {"trainDevice", "beaglebone"},
                       {"trainMemory", MemoryFor(static_cast<double>(rows), 10, ratios[job])}});
            }
        }
        return series;
    });
}

std::vector<Series>
RunMixtures(const PaperRequest& request)
{
    const uint64_t rows = request.full ? 1'000'000 : 100'000;
    ResumableJobs jobs(request, "mixtures", Concat(rows));
    return jobs.Run(5 * SEPARATIONS.size(), [&](size_t job) {
        Series series;
        const auto data = GenerateClusters(rows, SEPARATIONS[job / 5], job);
        Options::Texts options{{"train", "gmm"},
                               {"trainCovariance", "diagonal"},
                               {"trainDevice", "beaglebone"},
                               {"trainMethod", "classic"}};
        Train(series, "ample", data, options);
        for (const double ratio : {2, 4, 8})
        {
            for (const char* method : {"classic", "partial", "pigmmalion", "incremental", "stream"})
            {
                options["trainMethod"] = method;
                options["trainMemory"] = MemoryFor(static_cast<double>(rows), 10, ratio);
                Train(series, method, data, options);
            }
        }
        return series;
    });
}

std::vector<ForestData>
RunForests(const PaperRequest& request, const std::vector<double>& ratios)
{
    std::vector<std::string> paths; // empty where there is no file
    paths.reserve(FOREST_SOURCES.size());
    for (const ForestSource& source : FOREST_SOURCES)
    {
        paths.push_back(request.Find(source.file).value_or(""));
    }
    ResumableJobs jobs(request, "forests", request.full ? "full" : "", paths);
    std::vector<ForestData> results;
    std::vector<SharedData> sets;
    for (const ForestSource& source : FOREST_SOURCES)
    {
        const uint64_t rows = request.full ? source.rows : 30'000;
        const std::string& path = paths[sets.size()];
        results.push_back(
            {Concat(source.label,
                    !path.empty() || *source.file == 0 ? "" : " (synthetic stand-in)"),
             {}});
        // Thinning also leaves parsing out of the times, which is the same for all methods.
        sets.push_back(
            !path.empty()
                ? std::make_shared<DataSet>(DataSet::Open(path, {true}).Thin(rows))
                : GenerateClusters(rows, -0.2, sets.size(), source.classes, source.features));
    }
    auto runs = jobs.Run(sets.size() * ratios.size(), [&](size_t job) {
        Series series;
        const SharedData& data = sets[job / ratios.size()];
        const std::string memory = MemoryFor(0.8 * static_cast<double>(data->GetRows()),
                                             data->GetWidth(),
                                             ratios[job % ratios.size()]); // a fifth is held out
        for (const char* method : {"classic", "rafio", "stream"})
        {
            Train(series,
                  method,
                  data,
                  {{"train", "forest"},
                   {"trainMethod", method},
                   {"trainTrees", request.full ? "25" : "8"},
                   {"trainDevice", "beaglebone"},
                   {"trainMemory", memory}});
        }
        return series;
    });
    for (size_t job = 0; job < runs.size(); ++job)
    {
        results[job / ratios.size()].ratios.push_back(std::move(runs[job]));
    }
    return results;
}

std::vector<Series>
RunDeadlines(const PaperRequest& request, const std::vector<double>& deadlines, double scale)
{
    const double rows = std::round(335'545 * scale) * 10;
    ResumableJobs jobs(request, "deadlines", ToText(scale));
    return jobs.Run(5 * SEPARATIONS.size(), [&](size_t job) {
        Series series;
        const auto data = GenerateClusters(static_cast<uint64_t>(rows), SEPARATIONS[job / 5], job);
        Options::Texts published{{"train", "kmeans"},
                                 {"trainDevice", "odroid"},
                                 {"trainMethod", "k-mlio"},
                                 {"trainChunks", "10"}};
        Options::Texts ours{{"train", "kmeans"},
                            {"trainDevice", "odroid"},
                            {"trainMemory", MemoryFor(rows, 10, 10)}};
        Train(series, "k-mlio", data, published);
        for (const double deadline : deadlines)
        {
            ours["trainDeadline"] = published["trainDeadline"] = ToText(deadline * scale) + "s";
            Train(series, "ek-means", data, published);
            Train(series, "stream", data, ours);
        }
        return series;
    });
}

} // namespace ns3::sew
