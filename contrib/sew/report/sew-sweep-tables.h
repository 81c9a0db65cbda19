// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sweep/sew-sweep-results.h"

#include "ns3/sew-table.h"

namespace ns3::sew
{

/// A row for each run that has a result.
Table MakeRunTable(const SweepResults& results);

/// A row for each point, with the means and 95% intervals of these numbers, or else of all.
Table MakeSummaryTable(const SweepResults& results, std::vector<size_t> keys = {});

/// A row for each run that failed.
Table MakeFailureTable(const SweepResults& results);

} // namespace ns3::sew
