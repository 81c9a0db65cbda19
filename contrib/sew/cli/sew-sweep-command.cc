// SPDX-License-Identifier: GPL-2.0-or-later

#include "report/sew-sweep-page.h"
#include "report/sew-sweep-remarks.h"
#include "report/sew-sweep-table-files.h"
#include "report/sew-sweep-tables.h"
#include "sew-commands.h"
#include "sweep/sew-sweep.h"

#include "ns3/rng-seed-manager.h"
#include "ns3/sew-error.h"
#include "ns3/sew-run-options.h"
#include "ns3/sew-training-options.h"

#include <algorithm>
#include <iostream>

namespace ns3::sew
{

namespace
{

std::vector<OptionSpec>
ListSweepOptions()
{
    std::vector<OptionSpec> specs{
        {"vary",
         "NAME=A,B,C, once for each parameter; an item may be 1..5, 1ms..9ms:2ms or 1..64:x2"},
        {"runs", "replications of each point (default: 10)"},
        {"out", "the folder for the store, tables and figures"},
        {"jobs",
         "runs at once (default: all cores)",
         "one machine; under mpirun each rank takes one run"},
        {"program", "a script's program (default: sew run)"},
        {"timeLimit", "a run that takes longer on the clock has failed (default: none)"},
        {"dryRun", "check the arguments, and only list the runs that are to do", "", true}};
    const auto plotting = PlotChoice::GetOptions();
    specs.insert(specs.end(), plotting.begin(), plotting.end());
    return specs;
}

/// Moves each --vary from the arguments before -- to the grid, and returns the others.
Arguments
TakeAxes(Grid& grid, const Arguments& arguments)
{
    Arguments own;
    for (const std::string& argument : arguments)
    {
        const std::string name = NameOfArgument(argument);
        if (name == "vary")
        {
            grid.axes.push_back(Axis::Parse(argument.substr(std::min<size_t>(7, argument.size()))));
            continue;
        }
        const auto runOptions = RunOptions();
        if (name != "out" &&
            (name.rfind("Rng", 0) == 0 || name.find("::") != std::string::npos ||
             std::any_of(runOptions.begin(), runOptions.end(), [&name](const OptionSpec& spec) {
                 return spec.name == name;
             })))
        {
            Fail("--", name, " is an option of the runs; put it after --");
        }
        own.push_back(argument);
    }
    return own;
}

/// Moves --RngRun from the arguments to the grid, and refuses those that runs cannot share.
void
TakeCommonArguments(Grid& grid, const Arguments& arguments, bool builtIn)
{
    grid.firstRun = RngSeedManager::GetRun(); // NS_GLOBAL_VALUE may have set it
    std::set<std::string> names;
    for (const std::string& argument : arguments)
    {
        if (*names.insert(NameOfArgument(argument)).first == "RngRun")
        {
            grid.firstRun = ParseCount(ValueOfArgument(argument), 0, 1e15, "--RngRun");
        }
        else
        {
            grid.common.push_back(argument);
        }
    }
    for (const Axis& axis : grid.axes)
    {
        if (axis.name == "RngRun")
        {
            Fail("--vary=RngRun: give --runs=N, and --RngRun=FIRST after --");
        }
        if (!names.insert(axis.name).second)
        {
            Fail("--", axis.name, " is varied and given again");
        }
    }
    if (names.count("help") > 0)
    {
        Fail("the runs' options are listed by `sew run --help`, or by the script's own");
    }
    for (const char* name : {"out", "frames", "savePolicy"})
    {
        if (builtIn && names.count(name) > 0)
        {
            Fail("--",
                 name,
                 " is not for a sweep's runs, which would all write one file; use sew run");
        }
    }
}

void
PrintDryRun(const Sweep& sweep, const Sweep::Request& request)
{
    const auto missing = sweep.GetResults().ListMissing();
    for (const size_t run : missing)
    {
        std::cout << (request.program.empty() ? "sew run" : ToCommandLine({request.program})) << ' '
                  << ToCommandLine(sweep.MakeJob(run).arguments) << '\n';
    }
    std::cerr << "sew: " << missing.size() << " of "
              << request.grid.CountPoints() * request.grid.runs << " runs are to do\n";
}

/// Writes what has changed, prints the main results, and returns the exit status.
int
Conclude(const SweepResults& results,
         SweepStore& store,
         SweepTableFiles& tables,
         bool ran,
         const std::string& command,
         const PlotChoice& choice,
         const std::filesystem::path& folder,
         size_t jobs)
{
    const auto description = results.Describe(command);
    if (ran || description != store.GetFinished() || !exists(folder / "runs.csv") ||
        !exists(folder / "summary.csv") || !exists(folder / Report::PAGE_NAME) ||
        exists(folder / "failures.csv"))
    {
        tables.Write(results);
        store.SetFinished(description);
        WriteSweepPage(results,
                       command,
                       results.GetKeys().empty() ? PlotChoice() : choice,
                       folder,
                       jobs);
    }
    if (results.GetGrid().CountPoints() <= 50 && !results.GetKeys().empty())
    {
        std::cout << MakeSummaryTable(results, choice.FindKeys(results)).ToAlignedText() << '\n';
    }
    std::cout << "Tables and figures: " << (folder / Report::PAGE_NAME).string() << '\n';
    for (const std::string& remark : ListRemarks(results))
    {
        Error(remark).Report();
    }
    if (const size_t missing = results.ListMissing().size(); missing > 0)
    {
        Error(Concat(missing,
                     " of the runs failed, and the same command tries them again; ",
                     (folder / "failures.csv").string(),
                     " has their output. The first: ",
                     results.GetFailures().empty() ? "its input is no file that can be read again"
                                                   : results.GetFailures().begin()->second.cause))
            .Report();
        return 1;
    }
    return 0;
}

} // namespace

int
SweepCommand(const Arguments& arguments)
{
    const auto cluster = Dispatcher::JoinRanks();
    if (cluster && cluster->GetRank() > 0)
    {
        Dispatcher::Serve(RunCommand, *cluster);
        return 0;
    }
    Dispatcher dispatcher(RunCommand, cluster.get());

    Options options(ListSweepOptions());
    Sweep::Request request;
    const auto dashes = std::find(arguments.begin(), arguments.end(), "--");
    const Arguments own = TakeAxes(request.grid, {arguments.begin(), dashes});
    ParseCommand("sew sweep --vary=NAME=A,B,C ... --out=DIR -- OPTIONS", 0, options, own);
    request.grid.runs = *options.GetCount("runs", 1, Grid::MAX_RUNS, "10");
    const std::filesystem::path folder = options.GetText("out");
    request.program = options.GetText("program");
    request.program =
        request.program.empty() ? "" : std::filesystem::absolute(request.program).string();
    request.seconds = options.GetQuantity("timeLimit", Dimension::TIME).value_or(0);
    const bool dry = options.GetFlag("dryRun");
    const size_t jobs = cluster ? 1 : *options.GetCount("jobs", 1, 4096, Concat(CountCores()));
    const PlotChoice choice = PlotChoice::Read(options);
    options.RefuseUnused();
    if (folder.empty())
    {
        Fail("sew sweep needs --out=DIR");
    }
    TakeCommonArguments(request.grid,
                        {dashes + (dashes == arguments.end() ? 0 : 1), arguments.end()},
                        request.program.empty());
    choice.Check(request.grid);
    request.metrics = choice.metrics;
    request.grid.CountPoints(); // too many runs are refused before the folder is looked at

    SweepStore store(folder);
    SweepTableFiles tables(folder, request.grid, store);
    tables.GetFolder().Claim(choice.ListFiles(request.grid));
    dispatcher.SetJobs(jobs);
    Sweep sweep(request, store, dispatcher);
    if (const size_t outdated = sweep.GetResults().CountOutdated(); outdated > 0)
    {
        std::cerr << "sew: the program, a library, an input or ns-3's environment has changed, so "
                  << outdated << " stored runs do not count\n";
    }
    if (dry)
    {
        PrintDryRun(sweep, request);
        return 0;
    }
    tables.GetFolder().Stage(); // a folder that cannot be written is refused before any run
    const bool ran = sweep.Run("sew sweep");
    return Conclude(sweep.GetResults(),
                    store,
                    tables,
                    ran,
                    "sew sweep " + ToCommandLine(arguments),
                    choice,
                    folder,
                    jobs);
}

} // namespace ns3::sew
