// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-policy-comparison.h"

#include "cli/sew-commands.h"
#include "report/sew-gnuplot-script.h"
#include "report/sew-line-figure.h"
#include "report/sew-statistics.h"
#include "report/sew-sweep-table-files.h"
#include "sweep/sew-sweep.h"

#include "ns3/rng-seed-manager.h"
#include "ns3/sew-error.h"

namespace ns3::sew
{

namespace
{

constexpr const char* TRADEOFF_SCRIPT = R"(
set title ${title}
set key outside right center
set xlabel 'Energy on the glasses (mJ a frame)'
set ylabel 'Violations (%)'
set nonlinear y via log10(1+y) inverse 10**y-1
set yrange [-0.15:130]
set ytics (0, 1, 2, 5, 10, 20, 50, 100)
set xrange [0:*]
set errorbars 0.5
plot ${points}
)";

constexpr const char* TRADEOFF_INTERVALS = "data using 4:2:5:3 with xyerrorbars lt 8 lw 0.6 ps 0";

constexpr const char* TRADEOFF_POINT =
    "data every ::${row}::${row} using 4:2 with points ${style} ps 0.8 lw 1 title '${label}'";

struct Contender
{
    std::string label;
    std::string style; ///< of its point in gnuplot
    Options::Texts options;
};

std::vector<std::string>
ToArguments(const Options::Texts& options)
{
    std::vector<std::string> arguments;
    for (const auto& [name, value] : options)
    {
        arguments.push_back(Concat("--", name, '=', value));
    }
    return arguments;
}

std::vector<Contender>
ListContenders(const World& world)
{
    std::vector<Contender> contenders{
        {"Predictive", "lt 1", {{"controller", "predictive"}}},
        {"Predictive, 0.5% budget",
         "lt 1 pt 6",
         {{"controller", "predictive"}, {"violationBudget", "0.5%"}}},
        {"Neurosurgeon", "lt 3", {{"controller", "neurosurgeon"}}},
        {"Q-learning, exponential",
         "lt 2",
         {{"controller", "q-learning"}, {"learningRate", "exponential"}}},
        {"Q-learning, visits", "lt 5", {{"controller", "q-learning"}, {"learningRate", "visits"}}},
        {"SARSA, visits", "lt 4 pt 12", {{"controller", "sarsa"}}}};
    if (world.fluid)
    {
        contenders.push_back({"Oracle (bound on cost)", "lt 7 pt 3", {{"controller", "oracle"}}});
    }
    int config = 0;
    for (const int point : {5, 4, 8, 10, 2, 1})
    {
        ++config;
        contenders.push_back(
            {config == 1 ? "Always local" : Concat("Always configuration ", config),
             Concat("lt 8 pt ", point),
             {{"controller", Concat("fixed:", config)}}});
    }
    return contenders;
}

std::filesystem::path
SweepFolderOf(const std::string& world, const PaperRequest& request)
{
    return request.out / (world + "-sweep");
}

/// Runs a sweep with a point for each contender, and writes its tables.
SweepResults
SweepContenders(const World& world,
                const std::vector<Contender>& contenders,
                const PaperRequest& request)
{
    Sweep::Request wanted{
        {{{"policy", {}}}, ToArguments(world.options), request.runs, RngSeedManager::GetRun()}};
    wanted.grid.common.insert(wanted.grid.common.end(),
                              {"--preset=paper", Concat("--steps=", request.steps)});
    wanted.grid.common.insert(wanted.grid.common.end(),
                              request.defaults.begin(),
                              request.defaults.end());
    for (const Contender& contender : contenders)
    {
        wanted.grid.axes[0].values.push_back(contender.label);
        wanted.grid.axes[0].arguments.push_back(ToArguments(contender.options));
    }
    const auto folder = SweepFolderOf(world.name, request);
    SweepStore store(folder);
    SweepTableFiles tables(folder, wanted.grid, store);
    Dispatcher dispatcher(RunCommand);
    dispatcher.SetJobs(request.jobs);
    Sweep sweep(wanted, store, dispatcher);
    tables.GetFolder().Stage();
    sweep.Run(world.name);
    const SweepResults& results = sweep.GetResults();
    if (!results.GetFailures().empty())
    {
        Fail(results.GetFailures().begin()->second.cause);
    }
    tables.Write(results);
    return results;
}

} // namespace

void
ClaimComparisonFiles(const std::string& world, const PaperRequest& request, Report& report)
{
    report.GetFolder().Claim(ListFigureFiles({world + "-tradeoff", world + "-cost"}));
    report.GetFolder().Claim({world + "-results.csv"});
    const auto folder = SweepFolderOf(world, request);
    SweepStore store(folder);
    const SweepTableFiles claimed(folder, {}, store);
}

Table
ComparePolicies(const World& world, const PaperRequest& request, Report& report)
{
    const auto contenders = ListContenders(world);
    const SweepResults results = SweepContenders(world, contenders, request);
    Table table{{"policy",
                 "violations_percent",
                 "violations_ci95",
                 "energy_mj",
                 "energy_ci95",
                 "cost",
                 "cost_ci95"}};
    std::vector<std::string> points;
    if (request.runs > 1)
    {
        points.emplace_back(TRADEOFF_INTERVALS);
    }
    for (size_t i = 0; i < contenders.size(); ++i)
    {
        auto& row = table.rows.emplace_back(1, contenders[i].label);
        for (const auto& [key, scale] : {std::pair("violation_rate", 100),
                                         std::pair("energy_mj_per_frame", 1),
                                         std::pair("mean_cost", 1)})
        {
            const Estimate estimate = EstimateMean(results.ListNumbers(i, results.FindKey(key)));
            row.insert(row.end(), {scale * estimate.mean, scale * estimate.margin});
        }
        points.push_back(FillScript(
            TRADEOFF_POINT,
            {{"row", i}, {"style", contenders[i].style}, {"label", contenders[i].label}}));
    }
    const std::string method =
        Concat(" Means of ", request.runs, " runs of ", request.steps, " steps, with ");
    report.AddTable(world.name + "-results",
                    world.title + "." + method + "half of each 95% interval.",
                    table);
    report.AddFigure(
        {world.name + "-tradeoff",
         "Violations against energy: lower and further left is better. The vertical axis is log(1 "
         "+ y)." +
             method + "95% intervals, most of which are smaller than their points.",
         table,
         FillScript(TRADEOFF_SCRIPT,
                    {{"title", GnuplotText(world.title)}, {"points", ListOf(points)}}),
         6.5,
         3.6});
    Figure cost = MakeLineFigure(results, {0, std::nullopt, {0}, ""}, results.FindKey("mean_cost"));
    cost.name = world.name + "-cost";
    cost.height = 4;
    report.AddFigure(cost);
    return table;
}

} // namespace ns3::sew
