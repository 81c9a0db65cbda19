// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-rate-trace.h"

#include <cstdint>
#include <limits>

namespace ns3::sew
{

/// How a recording's first line starts.
constexpr std::string_view RECORDING_MARK = "# sew recording format 1.";

/// What to take from a trace file. An empty text leaves the choice to the file.
struct TraceRequest
{
    std::string column;                                   ///< a name, or a number from 1
    std::string unit;                                     ///< such as "kbps"
    std::string time;                                     ///< the column of time stamps, or "none"
    uint64_t rows = std::numeric_limits<uint64_t>::max(); ///< exactly so many, if lower
    bool timed = true;                                    ///< false if time stamps will be ignored
    bool relative = false; ///< true if the rates will be scaled, so that their unit is moot
    std::string format{};  ///< table, gnettrack, iperf3, komondor or mahimahi
    std::string hop = "wifi";

    /// For messages: "Unit" gives --wifiUnit, or --unit without a hop.
    std::string Option(const std::string& word) const;
};

/// Reads a trace in any of the formats. Whatever would be a guess is an Error.
RateTrace ReadTraceFile(const std::string& path, const TraceRequest& request = {});

} // namespace ns3::sew
