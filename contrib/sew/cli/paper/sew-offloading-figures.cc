// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-offloading-figures.h"

#include "report/sew-gnuplot-script.h"

#include "ns3/sew-cost-model.h"
#include "ns3/sew-quantity.h"

#include <cmath>
#include <numeric>

namespace ns3::sew
{

namespace
{

constexpr const char* TRACE_SCRIPT = R"(
${mark}
set xlabel 'Step'
set ylabel '${axis}'
set xrange [0:${steps}]
set yrange [0:*]
set rmargin 3
plot data using 1:2 with lines lt 1 lw 0.5
)";

constexpr const char* POLICY_CURVE =
    "data using ($1/1000):(column('${column}')) with lines lt ${type} lw 1 title '${label}'";

constexpr const char* REWARD_SCRIPT = R"(
${mark}
set multiplot layout 2,1 margins 0.1,0.97,0.11,0.89 spacing 0.05
set key at screen 0.54,0.99 center top maxrows 2
set xrange [0:*]
set format x ''
set ylabel 'Reward'
set yrange [*:0]
set ytics 0.2
plot ${rewards}, NaN lt 7 lw 1 dt 2 title 'The paper: ${published}% over the run'

unset key
unset label
set format x '%g'
set xlabel 'Step (thousands)'
set ylabel 'Violations (%)'
set yrange [-2:*]
set ytics 20
plot ${violations}, ${published} lt 7 lw 1 dt 2
unset multiplot
)";

constexpr const char* WINDOW_AXIS = R"(
set xrange [${first}:${end}]
set xtics 1
)";

constexpr const char* LATENCY_SCRIPT = R"(
${mark}
set multiplot layout 2,3 margins 0.13,0.97,0.1,0.89 spacing 0.055,0.11
set key at screen 0.54,0.995 center top maxrows 1
set logscale y
set yrange [25:1200]
set ytics (30, 50, 100, 300, 1000)
${panels}
unset multiplot
)";

constexpr const char* LATENCY_PANEL = R"(
${xAxis}
set title '${percent}% violations' offset 0,-0.7
${yAxis}
${xLabel}
plot data using ($1/1000):(column('${key}_late') == 0 ? column('${key}_latency_ms') : NaN) \
         with points pt 7 ps 0.15 lt 1, \
     data using ($1/1000):(column('${key}_late') == 1 ? column('${key}_latency_ms') : NaN) \
         with points pt 7 ps 0.15 lt 2, \
     NaN with points pt 7 ps 0.6 lt 1 title 'On time', \
     NaN with points pt 7 ps 0.6 lt 2 title 'Violation', \
     data using ($1/1000):'local_latency_ms' with lines lt 3 lw 0.8 title 'Always local', \
     ${deadline} lt 7 lw 0.8 dt 2 title 'Deadline'
unset key
unset label
)";

constexpr const char* LATENCY_FIRST_Y_AXIS = R"gp(
set format y '%g'
set ylabel "${label}\nLatency (ms)" offset 0.5
)gp";

constexpr const char* LATENCY_OTHER_Y_AXIS = R"(
set format y ''
unset ylabel
)";

constexpr const char* ENERGY_SCRIPT = R"(
${mark}
set multiplot layout 1,3 margins 0.1,0.97,0.18,0.87 spacing 0.055
set key at screen 0.56,0.99 center top maxrows 1 width -2
set yrange [0:1.05]
set ylabel 'Normalised energy'
${panels}
unset multiplot
)";

constexpr const char* ENERGY_PANEL = R"(
${xAxis}
${xLabel}
plot ${energies}
unset key
unset label
unset ylabel
set format y ''
)";

std::string
SourceMark(const OffloadingExperiment& experiment)
{
    return MarkSyntheticTraces(experiment.synthetic, experiment.synthetic);
}

/// The mean over runs of the sum of `count` values that end before `end`.
double
MeanSum(const OffloadingExperiment::Policy& policy,
        const std::string& key,
        size_t end,
        size_t count)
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
TraceFigure(const OffloadingExperiment& experiment,
            const std::string& name,
            const std::string& key,
            const std::string& axis,
            const std::string& caption)
{
    Figure figure{name, caption, {{"step", key}}, "", 6.5, 2.4};
    for (const double value : experiment.traces.at(key))
    {
        figure.table.rows.push_back({static_cast<double>(figure.table.rows.size()), value});
    }
    figure.commands = FillScript(
        TRACE_SCRIPT,
        {{"mark", SourceMark(experiment)}, {"axis", axis}, {"steps", figure.table.rows.size()}});
    return figure;
}

/// One line for each policy, from its column of this figure.
std::string
PolicyLines(const OffloadingExperiment& experiment, const std::string& suffix)
{
    std::vector<std::string> lines;
    for (const auto& policy : experiment.policies)
    {
        lines.push_back(FillScript(POLICY_CURVE,
                                   {{"column", policy.key + suffix},
                                    {"type", lines.size() + 1},
                                    {"label", policy.label}}));
    }
    return ListOf(lines);
}

Figure
RewardFigure(const OffloadingExperiment& experiment)
{
    constexpr size_t BINS = 1000 / OffloadingExperiment::BIN;
    Figure figure{"figure3a-reward",
                  "Figure 3a. Reward (the cost's negative) and violations: moving averages over "
                  "1,000 steps, averaged over the runs.",
                  {{"step"}},
                  "",
                  6.5,
                  4.6};
    for (const auto& policy : experiment.policies)
    {
        figure.table.columns.insert(figure.table.columns.end(),
                                    {policy.key + "_reward", policy.key + "_violations_percent"});
    }
    for (size_t end = BINS; end < experiment.policies[0].runs[0].at("cost").size(); ++end)
    {
        auto& row =
            figure.table.rows.emplace_back(1, static_cast<double>(end * OffloadingExperiment::BIN));
        for (const auto& policy : experiment.policies)
        {
            row.insert(row.end(),
                       {-MeanSum(policy, "cost", end, BINS) / 1000,
                        MeanSum(policy, "violated", end, BINS) / 10});
        }
    }
    figure.commands = FillScript(REWARD_SCRIPT,
                                 {{"mark", SourceMark(experiment)},
                                  {"rewards", PolicyLines(experiment, "_reward")},
                                  {"violations", PolicyLines(experiment, "_violations_percent")},
                                  {"published", PUBLISHED_VIOLATION_PERCENT}});
    return figure;
}

std::string
WindowAxis(size_t first)
{
    const auto thousands = [](size_t step) { return ToText(static_cast<double>(step) / 1000); };
    return FillScript(
        WINDOW_AXIS,
        {{"first", thousands(first)}, {"end", thousands(first + OffloadingExperiment::WINDOW)}});
}

const char*
WindowLabel(bool shown)
{
    return shown ? "set xlabel 'Step (thousands)'" : "unset xlabel";
}

/// A table with a row for each step of the windows.
Table
WindowTable(const OffloadingExperiment& experiment)
{
    Table table{{"step"}};
    for (const size_t first : experiment.windows)
    {
        for (size_t step = first; step < first + OffloadingExperiment::WINDOW; ++step)
        {
            table.rows.push_back({static_cast<double>(step)});
        }
    }
    return table;
}

Figure
LatencyFigure(const OffloadingExperiment& experiment)
{
    Figure figure{"figure3b-latency",
                  "Figure 3b. Each frame's latency in three windows of the first run. A frame that "
                  "was dropped is drawn at its timeout.",
                  WindowTable(experiment),
                  "",
                  6.5,
                  5};
    for (const auto& policy : experiment.policies)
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
    std::string panels;
    for (size_t row = 0; row < 2; ++row)
    {
        const auto& policy = experiment.policies[row];
        for (size_t window = 0; window < experiment.windows.size(); ++window)
        {
            const double* late =
                policy.runs[0].at("late").data() + window * OffloadingExperiment::WINDOW;
            const double percent =
                std::round(std::accumulate(late, late + OffloadingExperiment::WINDOW, 0.0) * 1000 /
                           OffloadingExperiment::WINDOW) /
                10;
            panels +=
                FillScript(LATENCY_PANEL,
                           {{"xAxis", WindowAxis(experiment.windows[window])},
                            {"percent", percent},
                            {"yAxis",
                             FillScript(window == 0 ? LATENCY_FIRST_Y_AXIS : LATENCY_OTHER_Y_AXIS,
                                        {{"label", policy.label}})},
                            {"xLabel", WindowLabel(row == 1 && window == 1)},
                            {"key", policy.key},
                            {"deadline", deadline}});
        }
    }
    figure.commands =
        FillScript(LATENCY_SCRIPT, {{"mark", SourceMark(experiment)}, {"panels", panels}});
    return figure;
}

Figure
EnergyFigure(const OffloadingExperiment& experiment)
{
    constexpr size_t SMOOTHING = 50;
    Figure figure{
        "figure3c-energy",
        "Figure 3c. The glasses' energy for a frame, as a share of the largest compute energy and "
        "capped at 1 as in the cost: a moving average over 50 steps, averaged over the runs.",
        WindowTable(experiment),
        "",
        6.5,
        2.8};
    for (const auto& policy : experiment.policies)
    {
        figure.table.columns.push_back(policy.key + "_energy");
        for (size_t i = 0; i < figure.table.rows.size(); ++i)
        {
            const size_t count = std::min(SMOOTHING, i % OffloadingExperiment::WINDOW + 1);
            figure.table.rows[i].emplace_back(MeanSum(policy, "energy", i + 1, count) /
                                              static_cast<double>(count));
        }
    }
    std::string panels;
    for (size_t window = 0; window < experiment.windows.size(); ++window)
    {
        panels += FillScript(ENERGY_PANEL,
                             {{"xAxis", WindowAxis(experiment.windows[window])},
                              {"xLabel", WindowLabel(window == 1)},
                              {"energies", PolicyLines(experiment, "_energy")}});
    }
    figure.commands =
        FillScript(ENERGY_SCRIPT, {{"mark", SourceMark(experiment)}, {"panels", panels}});
    return figure;
}

} // namespace

std::vector<Figure>
MakeOffloadingFigures(const OffloadingExperiment& experiment)
{
    return {TraceFigure(experiment,
                        "figure2a-5g",
                        "cell_mbps",
                        "5G uplink (Mbit/s)",
                        "Figure 2a. The 5G trace."),
            TraceFigure(experiment,
                        "figure2b-wifi",
                        "wifi_mbps",
                        "Wi-Fi rate (Mbit/s)",
                        "Figure 2b. The Wi-Fi trace."),
            TraceFigure(experiment,
                        "figure2c-cloud",
                        "cloud_ms",
                        "Cloud time (ms)",
                        "Figure 2c. The cloud's time in configuration 3, drawn from an exponential "
                        "distribution."),
            RewardFigure(experiment),
            LatencyFigure(experiment),
            EnergyFigure(experiment)};
}

} // namespace ns3::sew
