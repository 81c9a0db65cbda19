// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-line-reader.h"
#include "ns3/sew-trace-file.h"

namespace ns3::sew
{

/// The words by which Komondor's logs are recognised.
constexpr std::string_view KOMONDOR_MARK = "KOMONDOR SIMULATION";

/// Starts the trace of a format that fixes its unit and its time, and refuses settings for those.
RateTrace StartLog(const char* format, const char* unit, const TraceRequest& request);

/// A record is a header line, the stations' throughput in Mbit/s, and lines that we do not need.
RateTrace ReadKomondor(LineReader lines, const TraceRequest& request);

/// Each line is the millisecond at which 1,500 bytes may leave.
RateTrace ReadMahimahi(LineReader lines, const TraceRequest& request);

} // namespace ns3::sew
