// SPDX-License-Identifier: GPL-2.0-or-later

#include "report/sew-gnuplot-script.h"
#include "report/sew-statistics.h"
#include "sew-learning-experiments.h"

#include "ns3/sew-device-profile.h"
#include "ns3/sew-error.h"

#include <algorithm>
#include <cmath>
#include <iomanip>

namespace ns3::sew
{

namespace
{
constexpr double NONE = NAN;

constexpr const char* BARS =
    "set style data histograms\nset style histogram clustered gap 1.5\nset style fill solid 0.9 "
    "noborder\nunset grid\nset grid ytics lc rgb '#dddddd' lt 1 lw 0.5\nset xtics scale 0\n";
constexpr const char* SYNTHETIC = "set label 99 'synthetic data' at screen 0.995, character 0.55 "
                                  "right textcolor rgb '#666666' font ',8'\n";

double
Mean(const std::vector<double>& values)
{
    return EstimateMean(values).mean;
}

std::string
Rounded(double value)
{
    return Concat(std::fixed, std::setprecision(1), value);
}

/// Each of a's values over b's, in percent. The shorter list is repeated.
std::vector<double>
Percent(const std::vector<double>& a, const std::vector<double>& b)
{
    std::vector<double> percent;
    for (size_t i = 0; i < a.size(); ++i)
    {
        percent.push_back(100 * a[i] / b[i % b.size()]);
    }
    return percent;
}

/// One list from what `get` gives for each Series.
template <typename Get>
std::vector<double>
Gather(const std::vector<Series>& all, Get get)
{
    std::vector<double> values;
    for (const Series& series : all)
    {
        const std::vector<double> more = get(series);
        values.insert(values.end(), more.begin(), more.end());
    }
    return values;
}

double
MeanOf(const std::vector<Series>& all, const std::string& key)
{
    return Mean(Gather(all, [&key](const Series& series) { return series.at(key); }));
}

void
ReportIoShare(const PaperRequest& request, Report& report, Table& headlines)
{
    const std::vector<double> ratios{1.5, 2.7, 4};
    const std::vector<std::pair<double, double>> published{{67, 3.5}, {73, 3.5}, {75, 3}};
    const auto runs = RunIoShare(request, ratios);
    Table table{{"n_over_m",
                 "kmeans_published",
                 "kmeans",
                 "kmlio_published",
                 "kmlio",
                 "stream",
                 "kmeans_s",
                 "kmlio_s",
                 "stream_s"}};
    for (size_t i = 0; i < ratios.size(); ++i)
    {
        const auto seconds = [&](const std::string& method) {
            return Mean(runs[i].at(method + ".train_seconds"));
        };
        const auto share = [&](const std::string& method) {
            return 100 * Mean(runs[i].at(method + ".train_storage_seconds")) / seconds(method);
        };
        table.rows.push_back({ratios[i],
                              published[i].first,
                              share("classic"),
                              published[i].second,
                              share("k-mlio"),
                              share("stream"),
                              seconds("classic"),
                              seconds("k-mlio"),
                              seconds("stream")});
    }
    headlines.rows.push_back({"K-means: time in I/O at N/M = 4, %", "75", table.rows[2][2], NONE});
    headlines.rows.push_back(
        {"K-MLIO: time in I/O at N/M = 4, %", "3", table.rows[2][4], table.rows[2][5]});
    const std::string caption =
        "K-means on the BeagleBone: the share of time in I/O, in percent, over three separations. "
        "stream computes so little that reading is much of its far shorter time.";
    report.AddTable("kmeans-io-table", caption, table);
    report.AddFigure(
        {"kmeans-io",
         caption,
         table,
         Concat(BARS,
                SYNTHETIC,
                "set multiplot layout 1,2 margins 0.11,0.98,0.2,0.82 spacing 0.12\nset key at "
                "screen 0.5,0.99 center top maxrows 2\nset xlabel 'Data / memory'\n",
                "set ylabel 'Time in I/O (%)'\nset yrange [0:100]\n",
                "plot data using 2:xtic(1) lt 1 fs pattern 6 border title 'K-means, published', '' "
                "using 3 lt 1 title 'K-means', '' using 4 lt 2 fs pattern 6 border title 'K-MLIO, "
                "published', '' using 5 lt 2 title 'K-MLIO', '' using 6 lt 3 title 'stream'\n",
                "unset key\nunset label\nset ylabel 'Training time (s)'\nset yrange [0:*]\nplot "
                "data using 7:xtic(1) lt 1, '' using 8 lt 2, '' using 9 lt 3\nunset multiplot\n"),
         6.5,
         3});
}

void
ReportMixtures(const PaperRequest& request, Report& report, Table& headlines)
{
    const auto runs = RunMixtures(request);
    Table table{{"method",
                 "over_60_published",
                 "over_60",
                 "over_60_without_swap",
                 "time_saved",
                 "ari_lost"}};
    for (const auto& [method, published] :
         std::vector<std::pair<std::string, double>>{{"partial", 91.94},
                                                     {"pigmmalion", 59.72},
                                                     {"incremental", 2.5},
                                                     {"stream", NONE}})
    {
        const auto times = [&, &method = method](const std::string& baseline) {
            return Gather(runs, [&](const Series& series) {
                return Percent(series.at(method + ".train_seconds"),
                               series.at(baseline + ".train_seconds"));
            });
        };
        const auto over60 = [](const std::vector<double>& percent) {
            return 100.0 *
                   static_cast<double>(std::count_if(percent.begin(),
                                                     percent.end(),
                                                     [](double p) { return p < 40; })) /
                   static_cast<double>(percent.size());
        };
        table.rows.push_back(
            {method,
             published,
             over60(times("classic")),
             over60(times("ample")),
             100 - Mean(times("classic")),
             100 - 100 * MeanOf(runs, method + ".train_ari") / MeanOf(runs, "classic.train_ari")});
    }
    for (size_t i = 0; i < 3; ++i)
    {
        headlines.rows.push_back(
            {"GMM, " + std::get<std::string>(table.rows[i][0]) + ": runs that save over 60%, %",
             table.rows[i][1],
             table.rows[i][2],
             table.rows[3][2]});
    }
    const std::string caption = "Diagonal mixtures on the BeagleBone, in percent, over 45 runs: "
                                "three separations, five seeds, and N/M of 2, 4 and 8. The "
                                "baseline is EM, which swaps; one column gives it ample memory.";
    report.AddTable("gmm-table", caption, table);
    report.AddFigure(
        {"gmm",
         caption,
         table,
         Concat(
             BARS,
             SYNTHETIC,
             "set multiplot layout 1,2 margins 0.11,0.98,0.25,0.86 spacing 0.12\nset key at screen "
             "0.5,0.99 center top maxrows 1\nset xtics rotate by 25 right\n",
             "set ylabel 'Runs saving > 60% (%)'\nset yrange [0:100]\n",
             "plot data using 2:xtic(1) lt 1 fs pattern 6 border title 'Published', '' using 3 lt "
             "1 title 'EM swaps', '' using 4 lt 6 title 'EM in memory'\n",
             "unset key\nunset label\nset ylabel 'ARI lost against EM (%)'\nset yrange [*:*]\nset "
             "xzeroaxis lt 7 lw 0.8\nplot data using 6:xtic(1) lt 2\nunset multiplot\n"),
         6.5,
         3});
}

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
        const auto line = [&](int column, const char* title) {
            return Concat("data every ::",
                          table.rows.size(),
                          "::",
                          table.rows.size() + ratios.size() - 1,
                          " using 2:",
                          column,
                          " with linespoints lt ",
                          column - 2,
                          " ps 0.6 title '",
                          title,
                          "'");
        };
        panels +=
            Concat("set title ",
                   GnuplotText(set.label),
                   " offset 0,-0.6\n",
                   table.rows.size() < 2 * ratios.size() ? "" : "set xlabel 'Data / memory'\n",
                   "plot ",
                   line(3, "classic, swapping"),
                   ", ",
                   line(4, "RaFIO"),
                   ", ",
                   line(5, "stream"),
                   "\nunset key\n");
        for (size_t i = 0; i < ratios.size(); ++i)
        {
            const auto figure = [&](const std::string& key) { return set.ratios[i].at(key)[0]; };
            saved[0].push_back(100 - 100 * figure("rafio.train_seconds") /
                                         figure("classic.train_seconds"));
            saved[1].push_back(100 - 100 * figure("stream.train_seconds") /
                                         figure("classic.train_seconds"));
            table.rows.push_back({set.label,
                                  ratios[i],
                                  figure("classic.train_seconds"),
                                  figure("rafio.train_seconds"),
                                  figure("stream.train_seconds"),
                                  saved[0].back(),
                                  saved[1].back(),
                                  figure("classic.train_accuracy"),
                                  figure("rafio.train_accuracy"),
                                  figure("stream.train_accuracy")});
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
    report.AddFigure({"forest",
                      caption,
                      table,
                      Concat("set multiplot layout 2,2 margins 0.14,0.97,0.11,0.88 spacing "
                             "0.13,0.13\nset key at screen 0.54,0.99 center top maxrows 1\n",
                             "set logscale xy\nset xrange [0.85:9.4]\nset xtics (1, 2, 4, 8)\nset "
                             "ylabel 'Build time (s)'\n",
                             panels,
                             "unset multiplot\n"),
                      6.5,
                      4.8});
}

/// The slides' range of times, and the percent of runs in time, by separation and deadline.
constexpr std::array<std::array<const char*, 6>, 3> PUBLISHED_TIMES{
    {{"96 to 251", "295 to 406", "424 to 514", "572 to 767", "744 to 899", "823 to 958"},
     {"55 to 135", "192 to 229", "287 to 338", "371 to 436", "482 to 591", "578 to 661"},
     {"57 to 249", "193 to 325", "247 to 562", "358 to 530", "405 to 821", "558 to 813"}}};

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
                              100 * Mean(seeds("ek-means.train_deadline_met")),
                              Mean(seeds("ek-means.train_chunks")),
                              Mean(seeds("ek-means.train_ari")),
                              range("stream"),
                              100 * Mean(seeds("stream.train_deadline_met")),
                              Mean(seeds("stream.train_ari"))});
    }
    return table;
}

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

    const DeviceProfile odroid = DeviceProfile::Get("odroid");
    const double topJoulesPerCycle = odroid.GetJoulesPerCycle(odroid.points.size() - 1);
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
            return Mean(Gather(runs, [&](const Series& series) {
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
                            NONE,
                            below("ek-means", ".train_cycles"),
                            below("stream", ".train_cycles")},
                           {"EK-means: saved by lower voltage alone, %",
                            NONE,
                            byScaling("ek-means"),
                            byScaling("stream")},
                           {"EK-means: total energy saved, %",
                            NONE,
                            below("ek-means", ".train_energy_j"),
                            below("stream", ".train_energy_j")}});
    const std::string caption = "Energy and ARI under a deadline, over three separations and five "
                                "seeds. K-MLIO has no deadline and runs at the top frequency." +
                                scaled;
    report.AddFigure(
        {"deadline-energy",
         caption,
         table,
         Concat(
             SYNTHETIC,
             "set multiplot layout 1,3 margins 0.105,0.98,0.23,0.82 spacing 0.12\nset key at "
             "screen "
             "0.5,0.99 center top maxrows 2\nset style data linespoints\nset pointsize 0.6\n",
             "set xlabel 'Deadline (s)'\nset xrange [250:1100]\nset xtics 300\nset yrange "
             "[0:*]\nset ylabel 'Dynamic energy (J)'\n",
             "plot data using 1:2 lt 1 title 'K-MLIO', '' using 1:3 lt 5 title 'EK-means at the "
             "top frequency', '' using 1:4 lt 2 title 'EK-means', '' using 1:5 lt 3 title "
             "'stream'\n",
             "unset key\nunset label\nset ylabel 'Total energy (J)'\nplot data using 1:6 lt 1, '' "
             "using 1:7 lt 2, '' using 1:8 lt 3\n",
             "set ylabel 'ARI'\nset yrange [*<0.65:0.72<*]\nset ytics 0.02\nplot data using 1:9 lt "
             "1, '' using 1:10 lt 2, '' "
             "using 1:11 lt 3\nunset multiplot\n"),
         6.5,
         3});
}
} // namespace

void
ClaimLearningFiles(Report& report)
{
    report.GetFolder().Claim(ListFigureFiles({"kmeans-io", "gmm", "forest", "deadline-energy"}));
    report.GetFolder().Claim({"kmeans-io-table.csv",
                              "gmm-table.csv",
                              "forest-table.csv",
                              "deadline-table.csv",
                              "learning-results.csv"});
}

Table
ReportLearning(const PaperRequest& request, Report& report)
{
    report.AddHeading("Learning on the device");
    report.AddParagraph(
        Concat("After Boukhobza's slides on K-MLIO, PIGMMaLION, RaFIO and EK-means. The algorithms "
               "run for real; times and joules come from their counted work and a model of the "
               "board, many of whose figures are assumed. ",
               request.full ? ""
                            : "The data sets are smaller than the published ones, at the same "
                              "ratios to memory; --full runs the large sizes."));
    Table headlines{{"result", "published", "ours", "stream"}};
    ReportIoShare(request, report, headlines);
    ReportMixtures(request, report, headlines);
    ReportForests(request, report, headlines);
    ReportDeadlines(request, report, headlines);
    report.AddTable(
        "learning-results",
        "The published results, ours for the same method, and ours for stream in its place.",
        headlines);
    return headlines;
}

} // namespace ns3::sew
