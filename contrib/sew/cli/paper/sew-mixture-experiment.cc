// SPDX-License-Identifier: GPL-2.0-or-later

#include "report/sew-gnuplot-script.h"
#include "sew-learning-experiments.h"
#include "sew-resumable-jobs.h"
#include "sew-training-runs.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{

constexpr const char* MIXTURE_SCRIPT = R"(
${bars}
${mark}
set multiplot layout 1,2 margins 0.11,0.98,0.25,0.86 spacing 0.12
set key at screen 0.5,0.99 center top maxrows 1
set xtics rotate by 25 right
set ylabel 'Runs saving > 60% (%)'
set yrange [0:100]
plot data using 2:xtic(1) lt 1 fs pattern 6 border title 'Published', \
     '' using 3 lt 1 title 'EM swaps', \
     '' using 4 lt 6 title 'EM in memory'

unset key
unset label
set ylabel 'ARI lost against EM (%)'
set yrange [*:*]
set xzeroaxis lt 7 lw 0.8
plot data using 6:xtic(1) lt 2
unset multiplot
)";

/// Mixtures by every method, and by classic in ample memory as "ample": one Series for each
/// separation and seed, with runs at N/M = 2, 4 and 8.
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
        RunTraining(series, "ample", data, options);
        for (const double ratio : {2, 4, 8})
        {
            for (const char* method : {"classic", "partial", "pigmmalion", "incremental", "stream"})
            {
                options["trainMethod"] = method;
                options["trainMemory"] = MemoryFor(static_cast<double>(rows), 10, ratio);
                RunTraining(series, method, data, options);
            }
        }
        return series;
    });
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

} // namespace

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
                                                     {"stream", NO_RESULT}})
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
             100 - MeanOf(times("classic")),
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
    const std::string commands =
        FillScript(MIXTURE_SCRIPT, {{"bars", BAR_STYLE}, {"mark", MarkSynthetic("data")}});
    report.AddFigure({"gmm", caption, table, commands, 6.5, 3});
}

} // namespace ns3::sew
