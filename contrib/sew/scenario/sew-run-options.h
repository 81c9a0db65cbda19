// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-options.h"

namespace ns3::sew
{

/// The options that describe one hop, "wifi" or "cell".
std::vector<OptionSpec> HopOptions(const std::string& hop);

/// The options of `sew run` and of every Scenario.
std::vector<OptionSpec> RunOptions();

} // namespace ns3::sew
