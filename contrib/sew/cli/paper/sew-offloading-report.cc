// SPDX-License-Identifier: GPL-2.0-or-later

#include "report/sew-gnuplot-script.h"
#include "sew-offloading-experiment.h"
#include "sew-policy-comparison.h"

#include "ns3/sew-cost-model.h"
#include "ns3/sew-error.h"
#include "ns3/sew-profile-file.h"

#include <cmath>
#include <numeric>

namespace ns3::sew
{

namespace
{
using Study = OffloadingExperiment;

constexpr double PUBLISHED_VIOLATION_PERCENT = 13.8;

std::string
SourceMark(const Study& study)
{
    return MarkSyntheticTraces(study.synthetic, study.synthetic);
}

/// The mean over runs of the sum of `count` values that end before `end`.
double
MeanSum(const Study::Policy& policy, const std::string& key, size_t end, size_t count)
{
    double sum = 0;
    for (const Series& run : policy.runs)
    {
        const double* last = run.at(key).data() + end;
        sum = std::accumulate(last - count, last, sum);
    }
    return sum / static_cast<double>(policy.runs.size());
}

Figure
TraceFigure(const Study& study,
            const std::string& name,
            const std::string& key,
            const std::string& axis,
            const std::string& caption)
{
    Figure figure{name, caption, {{"step", key}}, "", 6.5, 2.4};
    for (const double value : study.traces.at(key))
    {
        figure.table.rows.push_back({static_cast<double>(figure.table.rows.size()), value});
    }
    figure.commands =
        Concat(SourceMark(study),
               "set xlabel 'Step'\nset ylabel '",
               axis,
               "'\nset xrange [0:",
               figure.table.rows.size(),
               "]\nset yrange [0:*]\nset rmargin 3\nplot data using 1:2 with lines lt 1 lw 0.5\n");
    return figure;
}

/// One line for each policy, from its column of this figure.
std::string
PolicyLines(const Study& study, const std::string& x, const std::string& suffix)
{
    std::vector<std::string> lines;
    for (const auto& policy : study.policies)
    {
        lines.push_back(Concat("data using ",
                               x,
                               ":(column('",
                               policy.key,
                               suffix,
                               "')) with lines lt ",
                               lines.size() + 1,
                               " lw 1 title '",
                               policy.label,
                               "'"));
    }
    return ListOf(lines);
}

Figure
RewardFigure(const Study& study)
{
    constexpr size_t BINS = 1000 / Study::BIN;
    Figure figure{"figure3a-reward",
                  "Figure 3a. Reward (the cost's negative) and violations: moving averages over "
                  "1,000 steps, averaged over the runs.",
                  {{"step"}},
                  "",
                  6.5,
                  4.6};
    for (const auto& policy : study.policies)
    {
        figure.table.columns.insert(figure.table.columns.end(),
                                    {policy.key + "_reward", policy.key + "_violations_percent"});
    }
    for (size_t end = BINS; end < study.policies[0].runs[0].at("cost").size(); ++end)
    {
        auto& row = figure.table.rows.emplace_back(1, static_cast<double>(end * Study::BIN));
        for (const auto& policy : study.policies)
        {
            row.insert(row.end(),
                       {-MeanSum(policy, "cost", end, BINS) / 1000,
                        MeanSum(policy, "violated", end, BINS) / 10});
        }
    }
    figure.commands =
        Concat(SourceMark(study),
               "set multiplot layout 2,1 margins 0.1,0.97,0.11,0.89 spacing 0.05\n",
               "set key at screen 0.54,0.99 center top maxrows 2\nset xrange [0:*]\nset format x "
               "''\nset ylabel 'Reward'\nset yrange [*:0]\nset ytics 0.2\n",
               "plot ",
               PolicyLines(study, "($1/1000)", "_reward"),
               ", NaN lt 7 lw 1 dt 2 title 'The paper: ",
               PUBLISHED_VIOLATION_PERCENT,
               "% over the run'\n",
               "unset key\nunset label\nset format x '%g'\nset xlabel 'Step (thousands)'\nset "
               "ylabel 'Violations (%)'\nset yrange [-2:*]\nset ytics 20\n",
               "plot ",
               PolicyLines(study, "($1/1000)", "_violations_percent"),
               ", ",
               PUBLISHED_VIOLATION_PERCENT,
               " lt 7 lw 1 dt 2\nunset multiplot\n");
    return figure;
}

std::string
WindowAxis(size_t first)
{
    const auto thousands = [](size_t step) { return static_cast<double>(step) / 1000; };
    return Concat("set xrange [",
                  ToText(thousands(first)),
                  ":",
                  ToText(thousands(first + Study::WINDOW)),
                  "]\nset xtics 1\n");
}

/// A table with a row for each step of the windows.
Table
WindowTable(const Study& study)
{
    Table table{{"step"}};
    for (const size_t first : study.windows)
    {
        for (size_t step = first; step < first + Study::WINDOW; ++step)
        {
            table.rows.push_back({static_cast<double>(step)});
        }
    }
    return table;
}

Figure
LatencyFigure(const Study& study)
{
    Figure figure{"figure3b-latency",
                  "Figure 3b. Each frame's latency in three windows of the first run. A frame that "
                  "was dropped is drawn at its timeout.",
                  WindowTable(study),
                  "",
                  6.5,
                  5};
    for (const auto& policy : study.policies)
    {
        for (const std::string key : {"latency_ms", "late"})
        {
            figure.table.columns.push_back(policy.key + "_" + key);
            for (size_t i = 0; i < figure.table.rows.size(); ++i)
            {
                figure.table.rows[i].emplace_back(policy.runs[0].at(key).at(i));
            }
        }
    }
    const double deadline = 1e3 * CreateObject<CostModel>()->GetDeadline().GetSeconds();
    figure.commands =
        Concat(SourceMark(study),
               "set multiplot layout 2,3 margins 0.13,0.97,0.1,0.89 spacing 0.055,0.11\n",
               "set key at screen 0.54,0.995 center top maxrows 1\nset logscale y\nset yrange "
               "[25:1200]\nset ytics (30, 50, 100, 300, 1000)\n");
    for (size_t row = 0; row < 2; ++row)
    {
        const auto& policy = study.policies[row];
        for (size_t window = 0; window < study.windows.size(); ++window)
        {
            const double* late = policy.runs[0].at("late").data() + window * Study::WINDOW;
            const double percent = std::round(std::accumulate(late, late + Study::WINDOW, 0.0) *
                                              1000 / Study::WINDOW) /
                                   10;
            const auto points = [&policy](int isLate) {
                return Concat("data using ($1/1000):(column('",
                              policy.key,
                              "_late') == ",
                              isLate,
                              " ? column('",
                              policy.key,
                              "_latency_ms') : NaN) with points pt 7 ps 0.15 lt ",
                              isLate + 1);
            };
            figure.commands += Concat(
                WindowAxis(study.windows[window]),
                "set title '",
                percent,
                "% violations' offset 0,-0.7\n",
                window == 0 ? Concat("set format y '%g'\nset ylabel \"",
                                     policy.label,
                                     "\\nLatency (ms)\" offset 0.5\n")
                            : "set format y ''\nunset ylabel\n",
                row == 1 && window == 1 ? "set xlabel 'Step (thousands)'\n" : "unset xlabel\n",
                "plot ",
                points(0),
                ", ",
                points(1),
                ", NaN with points pt 7 ps 0.6 lt 1 title 'On time', NaN with points pt 7 ps 0.6 "
                "lt 2 title 'Violation', ",
                "data using ($1/1000):'local_latency_ms' with lines lt 3 lw 0.8 title 'Always "
                "local', ",
                deadline,
                " lt 7 lw 0.8 dt 2 title 'Deadline'\nunset key\nunset label\n");
        }
    }
    figure.commands += "unset multiplot\n";
    return figure;
}

Figure
EnergyFigure(const Study& study)
{
    constexpr size_t SMOOTHING = 50;
    Figure figure{
        "figure3c-energy",
        "Figure 3c. The glasses' energy for a frame, as a share of the largest compute energy and "
        "capped at 1 as in the cost: a moving average over 50 steps, averaged over the runs.",
        WindowTable(study),
        "",
        6.5,
        2.8};
    for (const auto& policy : study.policies)
    {
        figure.table.columns.push_back(policy.key + "_energy");
        for (size_t i = 0; i < figure.table.rows.size(); ++i)
        {
            const size_t count = std::min(SMOOTHING, i % Study::WINDOW + 1);
            figure.table.rows[i].emplace_back(MeanSum(policy, "energy", i + 1, count) /
                                              static_cast<double>(count));
        }
    }
    figure.commands = SourceMark(study) +
                      "set multiplot layout 1,3 margins 0.1,0.97,0.18,0.87 spacing 0.055\n"
                      "set key at screen 0.56,0.99 center top maxrows 1 width -2\nset yrange "
                      "[0:1.05]\nset ylabel 'Normalised energy'\n";
    for (size_t window = 0; window < study.windows.size(); ++window)
    {
        figure.commands +=
            Concat(WindowAxis(study.windows[window]),
                   window == 1 ? "set xlabel 'Step (thousands)'\n" : "unset xlabel\n",
                   "plot ",
                   PolicyLines(study, "($1/1000)", "_energy"),
                   "\nunset key\nunset label\nunset ylabel\nset format y ''\n");
    }
    figure.commands += "unset multiplot\n";
    return figure;
}

constexpr const char* MEASURED_WIFI = "wifi_campus_231115-193217.txt";
constexpr const char* MEASURED_CELL = "mi_0120_ul_udp_150_2.csv";
} // namespace

void
ClaimOffloadingFiles(const PaperRequest& request, Report& report)
{
    report.GetFolder().Claim(ListFigureFiles({"figure2a-5g",
                                              "figure2b-wifi",
                                              "figure2c-cloud",
                                              "figure3a-reward",
                                              "figure3b-latency",
                                              "figure3c-energy"}));
    report.GetFolder().Claim({"table1-configurations.csv"});
    ClaimComparisonFiles("offloading", request, report);
    if (request.Find(MEASURED_WIFI) && request.Find(MEASURED_CELL))
    {
        ClaimComparisonFiles("measured", request, report);
    }
}

Table
ReportOffloading(const PaperRequest& request, Report& report)
{
    const Study study = RunOffloadingExperiment(request);
    report.AddHeading("Offloading");
    report.AddParagraph(
        "After Kambale, Sedghani, Filippini, Verticale and Ardagna, Runtime Management of "
        "Artificial Intelligence Applications for Smart Eyewears, 2023.");
    report.AddParagraph(
        study.synthetic
            ? "These results come from synthetic traces with the real ones' quantiles and "
              "autocorrelation. Give --data for the real ones."
            : "The 5G trace is the paper's own (Narayanan et al., SIGCOMM 2021). Its Wi-Fi trace "
              "is unpublished: this one is the first 3,000 records of the data set that it cites "
              "(Wilhelmi, ITU AI/ML Challenge 2021), scaled to a peak of 1,500 Mbit/s. Those "
              "records are simulated deployments in file order, not a time series.");
    Table results =
        ComparePolicies({"offloading",
                         study.synthetic ? "On synthetic traces" : "On the paper's data sets",
                         study.links},
                        request,
                        report);
    report.AddParagraph(
        Concat("The paper reports ",
               PUBLISHED_VIOLATION_PERCENT,
               "% violations. The exponential schedule follows its text, which gives no decay "
               "constant. Staying "
               "local never violates, so read each violation rate together with its energy."));
    report.AddTable("table1-configurations",
                    "Table 1. The six configurations of YOLOv5.",
                    ToTable(SplitProfile::Paper()));
    report.AddFigure(TraceFigure(study,
                                 "figure2a-5g",
                                 "cell_mbps",
                                 "5G uplink (Mbit/s)",
                                 "Figure 2a. The 5G trace."));
    report.AddFigure(TraceFigure(study,
                                 "figure2b-wifi",
                                 "wifi_mbps",
                                 "Wi-Fi rate (Mbit/s)",
                                 "Figure 2b. The Wi-Fi trace."));
    report.AddFigure(TraceFigure(
        study,
        "figure2c-cloud",
        "cloud_ms",
        "Cloud time (ms)",
        "Figure 2c. The cloud's time in configuration 3, drawn from an exponential distribution."));
    report.AddFigure(RewardFigure(study));
    report.AddFigure(LatencyFigure(study));
    report.AddFigure(EnergyFigure(study));

    report.AddHeading("Offloading on measured time series");
    const auto wifi = request.Find(MEASURED_WIFI);
    const auto cell = request.Find(MEASURED_CELL);
    if (wifi && cell)
    {
        report.AddParagraph(
            "Wi-Fi is 200 s of 802.11ac on a campus (Solis, Lv), scaled to a peak of 1,500 Mbit/s. "
            "5G is the uplink on a mmWave walk (Narayanan et al., SIGCOMM 2021). "
            "Both are replayed by the paper's rule.");
        ComparePolicies({"measured",
                         "On measured time series",
                         {{"wifi", wifi->string()},
                          {"wifiPeak", "1500Mbps"},
                          {"cell", cell->string()},
                          {"cellColumn", "7"},
                          {"cellUnit", "Mbps"}}},
                        request,
                        report);
    }
    else
    {
        report.AddParagraph("This part needs wifi_campus_231115-193217.txt and "
                            "mi_0120_ul_udp_150_2.csv under --data.");
    }
    results.columns[0] += study.synthetic ? " (synthetic traces)" : "";
    return results;
}

} // namespace ns3::sew
