// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-line-reader.h"

#include <string>
#include <vector>

namespace ns3::sew
{

/// A link's rate, row by row.
struct RateTrace
{
    std::vector<double> rates;   ///< bit/s
    std::vector<double> seconds; ///< how long each row lasts; empty without time stamps

    // Where it came from, for the record.
    std::string format; ///< "table", "komondor" or "synthetic"
    FileStamp file;
    std::string column;
    std::string unit;
    std::string timeColumn;

    double GetPeak() const;

    /// The mean over rows.
    double GetMean() const;

    /// Multiplies all rates so that the largest is this one.
    void ScaleToPeak(double peak);
};

} // namespace ns3::sew
