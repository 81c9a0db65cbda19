// SPDX-License-Identifier: GPL-2.0-or-later

#include "report/sew-gnuplot-script.h"
#include "sew-learning-experiments.h"
#include "sew-resumable-jobs.h"
#include "sew-training-runs.h"

namespace ns3::sew
{

namespace
{

constexpr const char* IO_SHARE_SCRIPT = R"(
${bars}
${mark}
set multiplot layout 1,2 margins 0.11,0.98,0.2,0.82 spacing 0.12
set key at screen 0.5,0.99 center top maxrows 2
set xlabel 'Data / memory'
set ylabel 'Time in I/O (%)'
set yrange [0:100]
plot data using 2:xtic(1) lt 1 fs pattern 6 border title 'K-means, published', \
     '' using 3 lt 1 title 'K-means', \
     '' using 4 lt 2 fs pattern 6 border title 'K-MLIO, published', \
     '' using 5 lt 2 title 'K-MLIO', \
     '' using 6 lt 3 title 'stream'

unset key
unset label
set ylabel 'Training time (s)'
set yrange [0:*]
plot data using 7:xtic(1) lt 1, '' using 8 lt 2, '' using 9 lt 3
unset multiplot
)";

/// K-means by classic, k-mlio and stream on a BeagleBone: one Series for each N/M.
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
                RunTraining(
                    series,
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

} // namespace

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
            return MeanOf(runs[i].at(method + ".train_seconds"));
        };
        const auto share = [&](const std::string& method) {
            return 100 * MeanOf(runs[i].at(method + ".train_storage_seconds")) / seconds(method);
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
    headlines.rows.push_back(
        {"K-means: time in I/O at N/M = 4, %", "75", table.rows[2][2], NO_RESULT});
    headlines.rows.push_back(
        {"K-MLIO: time in I/O at N/M = 4, %", "3", table.rows[2][4], table.rows[2][5]});
    const std::string caption =
        "K-means on the BeagleBone: the share of time in I/O, in percent, over three separations. "
        "stream computes so little that reading is much of its far shorter time.";
    report.AddTable("kmeans-io-table", caption, table);
    const std::string commands =
        FillScript(IO_SHARE_SCRIPT, {{"bars", BAR_STYLE}, {"mark", MarkSynthetic("data")}});
    report.AddFigure({"kmeans-io", caption, table, commands, 6.5, 3});
}

} // namespace ns3::sew
