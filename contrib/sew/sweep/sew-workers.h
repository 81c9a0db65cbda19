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

/// Runs jobs 0 to count - 1, each in a process of its own, since ns-3 has one simulator in a
/// process, and gives each result to `take` as it arrives. The first Error in any of them ends all,
/// and is thrown here.
void RunInWorkers(const std::string& label,
                  size_t count,
                  size_t workers,
                  const std::function<Series(size_t)>& job,
                  const std::function<void(size_t, Series)>& take = nullptr);

} // namespace ns3::sew
