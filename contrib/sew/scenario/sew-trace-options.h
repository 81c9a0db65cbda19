// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-options.h"
#include "ns3/sew-summary.h"
#include "ns3/sew-trace-file.h"

namespace ns3::sew
{

/// The options that say how to read a trace file: wifiColumn and so on, or column without a hop.
/// They have an effect with `needs`.
std::vector<OptionSpec> ListTraceOptions(const std::string& hop, const std::string& needs);

/// Reads those options. The request's messages name them.
TraceRequest ReadTraceRequest(Options& options, const std::string& hop);

/// How a trace was read, and its statistics.
InputRecord DescribeTrace(const RateTrace& trace);

} // namespace ns3::sew
