// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <set>
#include <string>

namespace ns3::sew
{

/// The traces, profiles, policies, data sets and device files that this process has read. A result
/// is stale once one of them changes.
std::set<std::string>& GetInputLog();

} // namespace ns3::sew
