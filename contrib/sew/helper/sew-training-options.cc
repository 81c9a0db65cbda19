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

TrainingSettings
ReadTrainingSettings(Options& options,
                     const std::string& family,
                     const std::string& prefix,
                     Options::Texts defaults)
{
    TrainingSettings settings;
    settings.names = {prefix};
    const auto name = [&settings](const char* option) { return settings.names.Of(option); };
    settings.family = TrainingSettings::FindFamily(family);
    settings.method =
        options.GetChoice(name("method"), TrainingSettings::GetMethods(settings.family));
    settings.memory = static_cast<uint64_t>(
        std::min(1e15, *options.GetQuantity(name("memory"), Dimension::SIZE, defaults["memory"])));
    settings.threads = *options.GetCount(name("threads"), 1, 4096, Concat(CountCores()));
    if (settings.family == TrainingSettings::FOREST)
    {
        settings.trees = *options.GetCount(name("trees"), 1, 100'000, defaults["trees"]);
        return settings;
    }
    settings.k = options.GetCount(name("k"), 1, 1'000'000, defaults["k"]).value_or(0);
    if (settings.k == 0)
    {
        Fail(family, " needs --", name("k"), ", the number of clusters");
    }
    if (settings.family == TrainingSettings::GMM)
    {
        settings.fullCovariance =
            options.GetChoice(name("covariance"), {"full", "diagonal", "diag"}) == "full";
    }
    return settings;
}

} // namespace ns3::sew
