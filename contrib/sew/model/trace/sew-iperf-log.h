// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-line-reader.h"
#include "ns3/sew-trace-file.h"

namespace ns3::sew
{

/// Whether a file that starts so is JSON, or iperf's text or CSV.
bool LooksLikeIperf(std::string_view start);

/// The text of iperf 2 and 3, iperf 2's CSV, and iperf 3's JSON, whole or as a stream.
RateTrace ReadIperf(LineReader lines, const TraceRequest& request);

} // namespace ns3::sew
