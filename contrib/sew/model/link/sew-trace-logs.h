// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-line-reader.h"
#include "ns3/sew-trace-file.h"

namespace ns3::sew
{

constexpr std::string_view KOMONDOR_MARK = "KOMONDOR SIMULATION";

/// A record is a header line, the stations' throughput in Mbit/s, and lines that we do not need.
RateTrace ReadKomondor(LineReader lines, const TraceRequest& request);

/// The output of `iperf3 --json` or `--json-stream`.
RateTrace ReadIperf(LineReader lines, const TraceRequest& request);

/// Each line is the millisecond at which 1,500 bytes may leave.
RateTrace ReadMahimahi(LineReader lines, const TraceRequest& request);

} // namespace ns3::sew
