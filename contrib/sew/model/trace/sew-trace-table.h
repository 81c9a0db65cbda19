// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-table-reader.h"
#include "ns3/sew-trace-file.h"

namespace ns3::sew
{

/// Reads a column of rates, and that of time stamps if there is one.
RateTrace ReadTraceTable(TableReader table, const TraceRequest& request);

} // namespace ns3::sew
