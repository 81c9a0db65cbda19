// SPDX-License-Identifier: GPL-2.0-or-later

#include "report/sew-gnuplot-script.h"
#include "sew-learning-experiments.h"
#include "sew-resumable-jobs.h"
#include "sew-training-runs.h"

#include "ns3/sew-device-profile.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <cmath>

namespace ns3::sew
{

namespace
{

constexpr const char* DEADLINE_SCRIPT = R"(
${mark}
set multiplot layout 1,3 margins 0.105,0.98,0.23,0.82 spacing 0.12
set key at screen 0.5,0.99 center top maxrows 2
set style data linespoints
set pointsize 0.6
set xlabel 'Deadline (s)'
set xrange [250:1100]
set xtics 300
set yrange [0:*]
set ylabel 'Dynamic energy (J)'
plot data using 1:2 lt 1 title 'K-MLIO', \
     '' using 1:3 lt 5 title 'EK-means at the top frequency', \
     '' using 1:4 lt 2 title 'EK-means', \
     '' using 1:5 lt 3 title 'stream'

unset key
unset label
set ylabel 'Total energy (J)'
plot data using 1:6 lt 1, '' using 1:7 lt 2, '' using 1:8 lt 3

set ylabel 'ARI'
set yrange [*<0.65:0.72<*]
set ytics 0.02
plot data using 1:9 lt 1, '' using 1:10 lt 2, '' using 1:11 lt 3
unset multiplot
)";

/// The slides' range of times, and the percent of runs in time, by separation and deadline.
constexpr std::array<std::array<const char*, 6>, 3> PUBLISHED_TIMES{
    {{"96 to 251", "295 to 406", "424 to 514", "572 to 767", "744 to 899", "823 to 958"},
     {"55 to 135", "192 to 229", "287 to 338", "371 to 436", "482 to 591", "578 to 661"},
     {"57 to 249", "193 to 325", "247 to 562", "358 to 530", "405 to 821", "558 to 813"}}};

/// On an ODROID, five seeds for each separation: "k-mlio" without a deadline, and "ek-means" and
/// "stream" under each. Rows and deadlines are multiplied by `scale`.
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
        RunTraining(series, "k-mlio", data, published);
        for (const double deadline : deadlines)
        {
            ours["trainDeadline"] = published["trainDeadline"] = ToText(deadline * scale) + "s";
            RunTraining(series, "ek-means", data, published);
            RunTraining(series, "stream", data, ours);
        }
        return series;
    });
}

Table
DeadlineTable(const std::vector<Series>& runs, const std::vector<double>& deadlines, double scale)
{
    Table table{{"separation",
                 "deadline_s",
                 "published_s",
                 "published_met",
                 "ekmeans_s",
                 "ekmeans_met",
                 "chunks",
                 "ekmeans_ari",
                 "stream_s",
                 "stream_met",
                 "stream_ari"}};
    for (size_t cell = 0; cell < SEPARATIONS.size() * deadlines.size(); ++cell)
    {
        const size_t separation = cell / deadlines.size();
        const size_t deadline = cell % deadlines.size();
        const auto seeds = [&](const std::string& key) {
            return Gather(
                {&runs[5 * separation], &runs[5 * separation] + 5},
                [&](const Series& series) { return std::vector{series.at(key)[deadline]}; });
        };
        const auto range = [&](const std::string& method) {
            const auto times = seeds(method + ".train_seconds");
            return Concat(std::round(*std::min_element(times.begin(), times.end()) / scale),
                          " to ",
                          std::round(*std::max_element(times.begin(), times.end()) / scale));
        };
        table.rows.push_back({SEPARATIONS[separation],
                              deadlines[deadline],
                              PUBLISHED_TIMES[separation][deadline],
                              cell == 3 ? 80.0 : 100.0,
                              range("ek-means"),
                              100 * MeanOf(seeds("ek-means.train_deadline_met")),
                              MeanOf(seeds("ek-means.train_chunks")),
                              MeanOf(seeds("ek-means.train_ari")),
                              range("stream"),
                              100 * MeanOf(seeds("stream.train_deadline_met")),
                              MeanOf(seeds("stream.train_ari"))});
    }
    return table;
}

double
GetTopJoulesPerCycle()
{
    const DeviceProfile odroid = DeviceProfile::Get("odroid");
    return odroid.GetJoulesPerCycle(odroid.points.size() - 1);
}

Table
DeadlineEnergyTable(const std::vector<Series>& runs,
                    const std::vector<double>& deadlines,
                    double scale)
{
    const double topJoulesPerCycle = GetTopJoulesPerCycle();
    Table table{{"deadline_s",
                 "kmlio_dynamic_j",
                 "ekmeans_unscaled_j",
                 "ekmeans_dynamic_j",
                 "stream_dynamic_j",
                 "kmlio_total_j",
                 "ekmeans_total_j",
                 "stream_total_j",
                 "kmlio_ari",
                 "ekmeans_ari",
                 "stream_ari"}};
    for (size_t i = 0; i < deadlines.size(); ++i)
    {
        const auto mean = [&](const std::string& key) {
            return MeanOf(Gather(runs, [&](const Series& series) {
                return std::vector{series.at(key)[i % series.at(key).size()]};
            }));
        };
        table.rows.push_back({deadlines[i],
                              mean("k-mlio.train_dynamic_j") / scale,
                              topJoulesPerCycle * mean("ek-means.train_cycles") / scale,
                              mean("ek-means.train_dynamic_j") / scale,
                              mean("stream.train_dynamic_j") / scale,
                              mean("k-mlio.train_energy_j") / scale,
                              mean("ek-means.train_energy_j") / scale,
                              mean("stream.train_energy_j") / scale,
                              mean("k-mlio.train_ari"),
                              mean("ek-means.train_ari"),
                              mean("stream.train_ari")});
    }
    return table;
}

void
AddDeadlineHeadlines(const std::vector<Series>& runs, Table& headlines)
{
    const double topJoulesPerCycle = GetTopJoulesPerCycle();
    const auto below = [&runs](const std::string& method, const std::string& key) {
        return 100 - 100 * MeanOf(runs, method + key) / MeanOf(runs, "k-mlio" + key);
    };
    const auto byScaling = [&](const std::string& method) {
        return 100 - 100 * MeanOf(runs, method + ".train_dynamic_j") /
                         (topJoulesPerCycle * MeanOf(runs, method + ".train_cycles"));
    };
    headlines.rows.insert(headlines.rows.end(),
                          {{"EK-means: deadlines met, %",
                            "98",
                            100 * MeanOf(runs, "ek-means.train_deadline_met"),
                            100 * MeanOf(runs, "stream.train_deadline_met")},
                           {"EK-means: ARI below K-MLIO's, %",
                            "1.43",
                            below("ek-means", ".train_ari"),
                            below("stream", ".train_ari")},
                           {"EK-means: dynamic energy saved, %",
                            "over 50",
                            below("ek-means", ".train_dynamic_j"),
                            below("stream", ".train_dynamic_j")},
                           {"EK-means: saved by less work alone, %",
                            NO_RESULT,
                            below("ek-means", ".train_cycles"),
                            below("stream", ".train_cycles")},
                           {"EK-means: saved by lower voltage alone, %",
                            NO_RESULT,
                            byScaling("ek-means"),
                            byScaling("stream")},
                           {"EK-means: total energy saved, %",
                            NO_RESULT,
                            below("ek-means", ".train_energy_j"),
                            below("stream", ".train_energy_j")}});
}

} // namespace

void
ReportDeadlines(const PaperRequest& request, Report& report, Table& headlines)
{
    const std::vector<double> deadlines{300, 450, 600, 750, 900, 1050};
    const double scale = request.full ? 1 : 0.2;
    const auto runs = RunDeadlines(request, deadlines, scale);
    const std::string scaled = request.full
                                   ? ""
                                   : " Rows and deadlines are a fifth of the published ones, and "
                                     "times and joules are shown multiplied by five.";
    report.AddTable("deadline-table",
                    "EK-means and stream on the ODROID: the range of times over five seeds, and "
                    "the percent of runs in time." +
                        scaled,
                    DeadlineTable(runs, deadlines, scale));

    AddDeadlineHeadlines(runs, headlines);
    const std::string caption = "Energy and ARI under a deadline, over three separations and five "
                                "seeds. K-MLIO has no deadline and runs at the top frequency." +
                                scaled;
    report.AddFigure({"deadline-energy",
                      caption,
                      DeadlineEnergyTable(runs, deadlines, scale),
                      FillScript(DEADLINE_SCRIPT, {{"mark", MarkSynthetic("data")}}),
                      6.5,
                      3});
}

} // namespace ns3::sew
