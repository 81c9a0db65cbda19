// SPDX-License-Identifier: GPL-2.0-or-later

#include "paper/sew-learning-report.h"
#include "paper/sew-offloading-report.h"
#include "sew-commands.h"

#include "ns3/rng-seed-manager.h"
#include "ns3/sew-error.h"
#include "ns3/sew-options.h"
#include "ns3/sew-summary.h"
#include "ns3/sew-training-options.h"

#include <iostream>

namespace ns3::sew
{

int
PaperCommand(const Arguments& arguments)
{
    const bool named = !arguments.empty() && arguments[0].rfind('-', 0) != 0;
    const bool offloading = !named || arguments[0] == "offloading";
    const bool learning = !named || arguments[0] == "learning";
    if (!offloading && !learning)
    {
        Fail("sew paper: ", Quote(arguments[0]), " is neither offloading nor learning");
    }
    CommandLine commandLine("sew paper [offloading|learning]");
    commandLine.Usage(
        "Reproduces the published figures and tables, as PNG, PDF, CSV and one page.");
    Options options(
        {{"data", "a folder that holds the real traces and data sets (default: synthetic ones)"},
         {"out", "the folder for the results (default: results/paper)"},
         {"runs", "independent runs of each policy, from RngRun on (default: 10, and 3 on radios)"},
         {"steps", "steps in a run (default: 250000)"},
         {"full", "run the learning experiments at the published sizes", "", true},
         {"jobs", "runs at once (default: all cores)"}});
    options.Parse(commandLine, {arguments.begin() + (named ? 1 : 0), arguments.end()});
    PaperRequest request{options.GetText("data"),
                         *options.GetCount("runs", 1, 1000, "10"),
                         *options.GetCount("steps", 10'000, 100'000'000, "250000"),
                         *options.GetCount("jobs", 1, 4096, Concat(CountCores())),
                         options.GetFlag("full"),
                         options.GetText("out", "results/paper"),
                         {},
                         options.IsGiven("runs") ? *options.GetCount("runs", 1, 1000) : 3};
    for (const auto& [name, value] : options.GetArgumentDefaults())
    {
        if (name != "RngRun")
        {
            request.defaults.push_back(Concat("--", name, '=', value));
        }
    }
    for (const auto& [option, used] : {std::pair("runs", offloading),
                                       std::pair("steps", offloading),
                                       std::pair("full", learning)})
    {
        if (options.IsGiven(option) && !used)
        {
            Fail("--", option, " would have no effect on sew paper ", arguments[0]);
        }
    }
    if (std::error_code error; !request.data.empty() && !is_directory(request.data, error))
    {
        Fail("--data: ", request.data.string(), " is not a folder");
    }

    Report report("sew: the published experiments, repeated", request.out, "paper");
    if (offloading)
    {
        ClaimOffloadingFiles(request, report);
    }
    if (learning)
    {
        ClaimLearningFiles(report);
    }
    report.AddParagraph(Concat("Made by sew ",
                               GetVersion(),
                               " on ns-",
                               GetNs3Version(),
                               " with RngSeed ",
                               RngSeedManager::GetSeed(),
                               " and RngRun from ",
                               RngSeedManager::GetRun(),
                               ". Arguments: ",
                               arguments.empty() ? "none" : ListOf(arguments),
                               "."));
    std::string results =
        offloading ? ReportOffloading(request, report).ToAlignedText() + '\n' : "";
    results += learning ? ReportLearning(request, report).ToAlignedText() + '\n' : "";
    const auto page = report.Commit(request.jobs);
    std::cout << results << "Figures and tables: " << page.string() << '\n';
    return 0;
}

} // namespace ns3::sew
