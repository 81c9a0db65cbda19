// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-training-options.h"

#include "ns3/sew-error.h"

#include <sched.h>

namespace ns3::sew
{

size_t
CountCores()
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

SettingNames
NameGeneratorOptions(const std::string& prefix)
{
    return OptionNames{prefix}.ForMessages({{"clusters", "k"}});
}

TrainingSettings
ReadTrainingSettings(Options& options,
                     const std::string& family,
                     const std::string& prefix,
                     Options::Texts defaults)
{
    const OptionNames names{prefix};
    TrainingSettings settings;
    settings.names = names.ForMessages();
    const std::string place; // a temporary would make GCC 14 warn of a dangling reference
    const LearnerFamily& learners = LearnerRegistry::GetFamily(family, place);
    settings.family = family;
    settings.method = options.GetChoice(names.Of("method"), learners.ListMethods());
    settings.memory = static_cast<uint64_t>(
        std::min(1e15,
                 *options.GetQuantity(names.Of("memory"), Dimension::SIZE, defaults["memory"])));
    settings.threads = *options.GetCount(names.Of("threads"), 1, 4096, Concat(CountCores()));
    if (learners.Takes(LearnerFamily::TREES))
    {
        settings.trees = *options.GetCount(names.Of("trees"), 1, 100'000, defaults["trees"]);
    }
    if (learners.Takes(LearnerFamily::K))
    {
        settings.k = options.GetCount(names.Of("k"), 1, 1'000'000, defaults["k"]).value_or(0);
        if (settings.k == 0)
        {
            Fail(family, " needs ", settings.NameOf("k"), ", the number of clusters");
        }
    }
    if (learners.Takes(LearnerFamily::COVARIANCE))
    {
        settings.fullCovariance =
            options.GetChoice(names.Of("covariance"), {"full", "diagonal", "diag"}) == "full";
    }
    return settings;
}

DataRequest
ReadDataRequest(Options& options, const OptionNames& names, bool classify)
{
    DataRequest request{classify, options.GetText(names.Of("label"))};
    request.names = names.ForMessages();
    request.header = options.GetText(names.Of("header")).empty()
                         ? std::nullopt
                         : std::optional(options.GetFlag(names.Of("header")));
    request.ignore = options.GetText(names.Of("ignore"));
    request.dates = options.GetText(names.Of("dates"));
    request.keep = options.GetText(names.Of("keep"));
    request.categorical = classify ? options.GetText(names.Of("categorical")) : "";
    return request;
}

std::vector<OptionSpec>
ListDataOptions(const OptionNames& names, const std::string& needs, bool training)
{
    std::vector<OptionSpec> specs{
        {names.Of("label"),
         Concat("the label's column, by name or number from 1 (",
                training ? "forest: the last; others: none)" : "default: as in training)"),
         needs},
        {names.Of("header"),
         "whether the first row is names: true or false (default: as it looks)",
         needs,
         true},
        {names.Of("ignore"), "columns to leave out, with commas between", needs},
        {names.Of("dates"), "mdy, dmy or ymd, if dates such as 01/05/2025 do not show it", needs},
        {names.Of("keep"), "columns to learn though they look like names or row numbers", needs}};
    if (training)
    {
        specs.push_back({names.Of("categorical"),
                         "columns of categories that look like numbers or dates",
                         needs.empty() ? "forest" : "a forest and " + needs});
    }
    return specs;
}

} // namespace ns3::sew
