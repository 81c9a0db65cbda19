// SPDX-License-Identifier: GPL-2.0-or-later

#include "report/sew-gnuplot-script.h"
#include "sew-learning-experiments.h"
#include "sew-resumable-jobs.h"
#include "sew-training-runs.h"

#include <algorithm>
#include <iomanip>

namespace ns3::sew
{

namespace
{

constexpr const char* FOREST_SCRIPT = R"(
set multiplot layout 2,2 margins 0.14,0.97,0.11,0.88 spacing 0.13,0.13
set key at screen 0.54,0.99 center top maxrows 1
set logscale xy
set xrange [0.85:9.4]
set xtics (1, 2, 4, 8)
set ylabel 'Build time (s)'
${panels}
unset multiplot
)";

constexpr const char* FOREST_PANEL = R"(
set title ${title} offset 0,-0.6
${xLabel}
plot data every ::${first}::${last} using 2:3 with linespoints lt 1 ps 0.6 \
         title 'classic, swapping', \
     data every ::${first}::${last} using 2:4 with linespoints lt 2 ps 0.6 title 'RaFIO', \
     data every ::${first}::${last} using 2:5 with linespoints lt 3 ps 0.6 title 'stream'
unset key
)";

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

struct ForestData
{
    std::string label;
    std::vector<Series> ratios; ///< classic, rafio and stream at each N/M
};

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
            RunTraining(series,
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

std::string
Rounded(double value)
{
    return Concat(std::fixed, std::setprecision(1), value);
}

} // namespace

void
ReportForests(const PaperRequest& request, Report& report, Table& headlines)
{
    const std::vector<double> ratios{1, 2, 4, 8};
    const auto sets = RunForests(request, ratios);
    Table table{{"data",
                 "n_over_m",
                 "classic_s",
                 "rafio_s",
                 "stream_s",
                 "rafio_saved",
                 "stream_saved",
                 "classic_accuracy",
                 "rafio_accuracy",
                 "stream_accuracy"}};
    std::array<std::vector<double>, 2> saved;
    std::string panels;
    for (const ForestData& set : sets)
    {
        const size_t first = table.rows.size();
        panels +=
            FillScript(FOREST_PANEL,
                       {{"title", GnuplotText(set.label)},
                        {"xLabel", first < 2 * ratios.size() ? "" : "set xlabel 'Data / memory'"},
                        {"first", first},
                        {"last", first + ratios.size() - 1}});
        for (size_t i = 0; i < ratios.size(); ++i)
        {
            const auto metric = [&](const std::string& key) { return set.ratios[i].at(key)[0]; };
            saved[0].push_back(100 - 100 * metric("rafio.train_seconds") /
                                         metric("classic.train_seconds"));
            saved[1].push_back(100 - 100 * metric("stream.train_seconds") /
                                         metric("classic.train_seconds"));
            table.rows.push_back({set.label,
                                  ratios[i],
                                  metric("classic.train_seconds"),
                                  metric("rafio.train_seconds"),
                                  metric("stream.train_seconds"),
                                  saved[0].back(),
                                  saved[1].back(),
                                  metric("classic.train_accuracy"),
                                  metric("rafio.train_accuracy"),
                                  metric("stream.train_accuracy")});
        }
    }
    const auto range = [](const std::vector<double>& values) {
        return Rounded(*std::min_element(values.begin(), values.end())) + " to " +
               Rounded(*std::max_element(values.begin(), values.end()));
    };
    headlines.rows.push_back(
        {"RaFIO: build time saved, %", "51 to 95", range(saved[0]), range(saved[1])});
    const std::string caption =
        "Forests on the BeagleBone: build time, the percent saved against the swapping baseline, "
        "and accuracy on held-out rows. RaFIO's authors report 51 to 95% less time than ranger.";
    report.AddTable("forest-table", caption, table);
    report.AddFigure(
        {"forest", caption, table, FillScript(FOREST_SCRIPT, {{"panels", panels}}), 6.5, 4.8});
}

} // namespace ns3::sew
