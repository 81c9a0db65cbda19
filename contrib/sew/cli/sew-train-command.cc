// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-commands.h"
#include "sweep/sew-progress.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"
#include "ns3/sew-output-folder.h"
#include "ns3/sew-summary.h"
#include "ns3/sew-training-options.h"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <chrono>
#include <iostream>

namespace ns3::sew
{

namespace
{

/// Such as "a, b or c".
std::string
JoinWithOr(std::vector<std::string> words)
{
    const std::string last = words.back();
    words.pop_back();
    return Concat(ListOf(words), words.empty() ? "" : " or ", last);
}

std::string
ListFamiliesThatTake(LearnerFamily::Input input)
{
    std::vector<std::string> names;
    for (const std::string& name : LearnerRegistry::ListFamilies())
    {
        if (LearnerRegistry::GetFamily(name).Takes(input))
        {
            names.push_back(name);
        }
    }
    return JoinWithOr(names);
}

std::string
ListAllMethods()
{
    std::vector<std::string> names;
    for (const std::string& family : LearnerRegistry::ListFamilies())
    {
        for (const std::string& name : LearnerRegistry::GetFamily(family).ListMethods())
        {
            if (std::count(names.begin(), names.end(), name) == 0)
            {
                names.push_back(name);
            }
        }
    }
    names.front() += " (default)";
    return JoinWithOr(names);
}

std::vector<OptionSpec>
ListTrainOptions()
{
    std::vector<OptionSpec> specs{
        {"out", "the model's file"},
        {"k", "clusters", ListFamiliesThatTake(LearnerFamily::K)},
        {"covariance",
         "full (default) or diagonal",
         ListFamiliesThatTake(LearnerFamily::COVARIANCE)},
        {"trees", "trees (default: 100)", ListFamiliesThatTake(LearnerFamily::TREES)},
        {"method", ListAllMethods()},
        {"memory", "the most that training may use (default: 1GiB)"},
        {"threads", "they change only the speed (default: all cores)"},
        {"seed", "(default: 1)"},
        {"scratch", "the folder for scratch files (default: the model's)"}};
    const auto data = ListDataOptions({}, "", true);
    specs.insert(specs.end(), data.begin(), data.end());
    return specs;
}

} // namespace

int
TrainCommand(const Arguments& arguments)
{
    const auto start = std::chrono::steady_clock::now();
    Options options(ListTrainOptions());
    const Arguments words = ParseCommand(
        "sew train " + boost::join(LearnerRegistry::ListFamilies(), "|") + " DATA --out=MODEL",
        2,
        options,
        arguments);
    TrainingSettings settings =
        ReadTrainingSettings(options, words[0], "", {{"memory", "1GiB"}, {"trees", "100"}});
    settings.seed = *options.GetCount("seed", 0, UINT64_MAX, "1");
    const std::filesystem::path out = options.GetText("out");
    DataRequest request =
        ReadDataRequest(options, {}, settings.GetFamily().Takes(LearnerFamily::LABELS));
    // Not the system's temporary folder, which is often memory itself.
    request.scratch =
        options.GetText("scratch", out.has_parent_path() ? out.parent_path().string() : ".");
    request.memory = settings.memory;
    options.RefuseUnused();
    if (out.empty())
    {
        Fail("sew train needs --out=MODEL");
    }
    RefuseToReplace("--out", out, {words[1]});

    AtomicFile file(out);
    const DataSet data = DataSet::Open(words[1], request);
    Training training(data, settings);
    {
        Progress progress("sew train");
        training.Run([&] { progress.Update(training.GetProgress()); });
    }
    training.WriteModel([&file](std::string_view bytes) { file.Write(bytes); });
    file.Commit();
    Work work = training.TakeWork();
    work += data.GetImportWork();
    Metrics metrics{{"rows", data.GetRows()}, {"features", data.GetFeatures()}};
    metrics.insert(metrics.end(), training.GetFacts().begin(), training.GetFacts().end());
    metrics.insert(
        metrics.end(),
        {{"bytes_read", work.bytesRead},
         {"bytes_written", work.bytesWritten},
         {"workspace_peak_bytes", training.GetPeakBytes()},
         {"seconds",
          std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count()}});
    InputRecord report;
    report.texts = data.GetSchema().Describe();
    report.metrics = metrics;
    std::cout << report.ToJson();
    return 0;
}

} // namespace ns3::sew
