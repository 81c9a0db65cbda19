// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-commands.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"
#include "ns3/sew-summary.h"
#include "ns3/sew-trained-model.h"
#include "ns3/sew-training-options.h"

#include <iostream>

namespace ns3::sew
{

namespace
{

std::vector<OptionSpec>
ListPredictOptions()
{
    std::vector<OptionSpec> specs{
        {"score",
         "print the error, log-likelihood, ARI, or accuracy and macro F1; no labels",
         "",
         true},
        {"threads", "(default: all cores)"},
        {"scratch", "the folder for scratch files (default: the system's)"}};
    const auto data = ListDataOptions({}, "", false);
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
PredictCommand(const Arguments& arguments)
{
    Options options(ListPredictOptions());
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

} // namespace ns3::sew
