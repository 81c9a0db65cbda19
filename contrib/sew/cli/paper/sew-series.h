// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <map>
#include <string>
#include <vector>

namespace ns3::sew
{

/// What a job hands back: named lists of numbers.
using Series = std::map<std::string, std::vector<double>>;

} // namespace ns3::sew
