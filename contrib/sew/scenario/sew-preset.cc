// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-preset.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
const std::vector<Preset>&
ListPresets()
{
    static const std::vector<Preset> presets{
        {"stream",
         {
             {"duration", "600s"},
             {"wifiDelay", "0.5ms"},
             {"cellDelay", "5ms"},
         }},
        {"paper",
         {
             {"steps", "250000"},
             {"fps", "1"},
             {"controlPeriod", "0s"},
             {"observe", "true"}, // on fluid links
             {"resultSize", "0B"},
             {"replay", "perturb"},
             {"wifiDelay", "0s"},
             {"cellDelay", "0s"},
             {"DecisionSize", "0"},
             {"RandomPhase", "false"},
             {"RowRate", "fps"}, // a trace has a row for each frame
         }},
    };
    return presets;
}
} // namespace

const Preset&
Preset::Choose(Options& options)
{
    std::vector<std::string> names;
    for (const Preset& preset : ListPresets())
    {
        names.push_back(preset.name);
    }
    const std::string name = options.GetChoice("preset", names);
    return ListPresets()[std::find(names.begin(), names.end(), name) - names.begin()];
}

const Preset&
Preset::GetUsual()
{
    return ListPresets()[0];
}

std::string
Preset::Get(const std::string& setting) const
{
    const auto found = defaults.find(setting);
    return found == defaults.end() ? "" : found->second;
}

} // namespace ns3::sew
