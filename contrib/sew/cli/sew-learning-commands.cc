// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-commands.h"
#include "sew-progress.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-cluster-generator.h"
#include "ns3/sew-error.h"
#include "ns3/sew-options.h"
#include "ns3/sew-output-folder.h"
#include "ns3/sew-summary.h"
#include "ns3/sew-trained-model.h"
#include "ns3/sew-training-options.h"

#include <chrono>
#include <iostream>

namespace ns3::sew
{

namespace
{

std::vector<OptionSpec>
WithDataOptions(std::vector<OptionSpec> specs, bool training)
{
    const auto data = ListDataOptions({}, "", training);
    specs.insert(specs.end(), data.begin(), data.end());
    return specs;
}

uint32_t
GetThreads(Options& options)
{
    return *options.GetCount("threads", 1, 4096, Concat(CountCores()));
}

} // namespace

int
TrainCommand(const Arguments& arguments)
{
    const auto start = std::chrono::steady_clock::now();
    Options options(WithDataOptions(
        {{"out", "the model's file"},
         {"k", "clusters", "kmeans or gmm"},
         {"covariance", "full (default) or diagonal", "gmm"},
         {"trees", "trees (default: 100)", "forest"},
         {"method", "stream (default), classic, k-mlio, pigmmalion, partial, incremental or rafio"},
         {"memory", "the most that training may use (default: 1GiB)"},
         {"threads", "they change only the speed (default: all cores)"},
         {"seed", "(default: 1)"},
         {"scratch", "the folder for scratch files (default: the model's)"}},
        true));
    const Arguments words =
        ParseCommand("sew train kmeans|gmm|forest DATA --out=MODEL", 2, options, arguments);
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

int
PredictCommand(const Arguments& arguments)
{
    Options options(WithDataOptions(
        {{"score",
          "print the error, log-likelihood, ARI, or accuracy and macro F1; no labels",
          "",
          true},
         {"threads", "(default: all cores)"},
         {"scratch", "the folder for scratch files (default: the system's)"}},
        false));
    const Arguments words = ParseCommand("sew predict MODEL DATA", 2, options, arguments);
    const auto model = TrainedModel::Parse(ReadFile(words[0]), words[0]);
    DataRequest request = ReadDataRequest(options, {}, false);
    request.scratch = options.GetText("scratch");
    const DataSet data = model->Open(words[1], request);
    if (options.GetFlag("score"))
    {
        Metrics metrics = model->Evaluate(data, GetThreads(options)).ToList();
        metrics.emplace(metrics.begin(), "rows", data.GetRows());
        std::cout << ToJson(metrics);
        return 0;
    }
    model->Predict(data,
                   GetThreads(options),
                   [&model](const uint32_t* labels, const double* /* rows */, size_t count) {
                       std::string lines;
                       for (size_t row = 0; row < count; ++row)
                       {
                           lines.append(model->GetLabel(labels[row])).push_back('\n');
                       }
                       std::cout << lines;
                   });
    return 0;
}

int
GenerateCommand(const Arguments& arguments)
{
    Options options(
        {{"out", "a .npy file, or else CSV"},
         {"rows", "(default: 100000)"},
         {"features", "(default: 10)"},
         {"k", "clusters (default: 10)"},
         {"separation", "from -1 to 1; at 0, neighbours' central 95% just touch (default: 0)"},
         {"labels", "add each row's cluster as the last column", "", true},
         {"seed", "(default: 1)"}});
    ParseCommand("sew generate --out=FILE", 0, options, arguments);
    const std::filesystem::path out = options.GetText("out");
    if (out.empty())
    {
        Fail("sew generate needs --out=FILE");
    }
    const uint64_t rows = *options.GetCount("rows", 1, 1e12, "100000");
    const size_t features = *options.GetCount("features", 1, 1000, "10");
    const size_t width = features + (options.GetFlag("labels") ? 1 : 0);
    ClusterGenerator generator(*options.GetCount("k", 2, 10'000, "10"),
                               features,
                               ToNumber(options.GetText("separation", "0")).value_or(NAN),
                               *options.GetCount("seed", 0, UINT64_MAX, "1"),
                               NameGeneratorOptions(""));
    AtomicFile file(out);
    const bool npy = out.extension() == ".npy";
    file.Write(npy ? MakeNpyHeader(rows, width) : "");
    std::vector<double> row(features + 1);
    for (uint64_t i = 0; i < rows; ++i)
    {
        row[features] = static_cast<double>(generator.Draw(row.data()));
        if (npy)
        {
            file.Write({reinterpret_cast<const char*>(row.data()), width * sizeof(double)});
        }
        for (size_t j = 0; !npy && j < width; ++j)
        {
            file.Write(ToText(row[j]) + (j + 1 < width ? ',' : '\n'));
        }
    }
    file.Commit();
    return 0;
}

} // namespace ns3::sew
