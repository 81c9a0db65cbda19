// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-rate-trace.h"
#include "ns3/sew-setting-names.h"
#include "ns3/sew-unit-names.h"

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
    bool relative = false;  ///< true if the rates will be scaled, so that their unit is moot
    std::string format{};   ///< one of FORMATS
    SettingNames names{};   ///< for messages
    std::string timeUnit{}; ///< of the stamps, such as "ms"; without them, a row's length
    std::string dates{};    ///< their order: "mdy", "dmy" or "ymd"
    std::string where{};    ///< the rows to use, such as "IMSI=1,LCID=3"

    static constexpr const char* FORMATS = "table, gnettrack, iperf, komondor or mahimahi";

    /// `unit`, and whether it says that amounts are a running total.
    std::pair<Unit, bool> ParseUnit() const;

    /// `timeUnit`, which must be from 1 ns to a day.
    Unit ParseTimeUnit() const;

    /// What messages call one of these fields.
    std::string NameOf(const std::string& field) const
    {
        return names.Of(field, "TraceRequest");
    }
};

/// Reads a trace in any of the formats. Whatever would be a guess is an Error.
RateTrace ReadTraceFile(const std::string& path, const TraceRequest& request = {});

} // namespace ns3::sew
