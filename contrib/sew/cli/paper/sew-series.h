// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace ns3::sew
{

/// What a job hands back: named lists of numbers.
using Series = std::map<std::string, std::vector<double>>;

/// One list from what `get` gives for each Series.
std::vector<double> Gather(const std::vector<Series>& all,
                           const std::function<std::vector<double>(const Series&)>& get);

double MeanOf(const std::vector<double>& values);

/// Over the lists of this name in all.
double MeanOf(const std::vector<Series>& all, const std::string& key);

} // namespace ns3::sew
