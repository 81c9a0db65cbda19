// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-hop-set.h"

namespace ns3::sew
{

/// For a run that has just ended: a line if some of the hops never came up, and one if some came up
/// only after the run's `origin`. `users` are their wearers, of `all` in the run.
std::string DescribeDeadHops(const HopSet& set,
                             const std::string& name,
                             const std::vector<uint32_t>& users,
                             size_t all,
                             const Time& origin);

} // namespace ns3::sew
