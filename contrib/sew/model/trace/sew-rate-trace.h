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

    // A recording also knows what each size of message took, as the bits that the row's rate would
    // carry in that time. That holds the waiting, headers and aggregation of the real hop.
    std::vector<double> sizes;    ///< bytes, rising; empty for other traces
    std::vector<double> typical;  ///< the median seconds of each size
    std::vector<double> sizeBits; ///< for each row, one for each size
    std::vector<double> backBits; ///< for each row, of the first size on the way back
    std::vector<double> busyBits; ///< the same while a tensor is on its way up
    double delay = 0;             ///< of the hop's wire, in seconds; no part of those bits

    // Where it came from, for the record.
    std::string format; ///< of its file, or "recording" or "synthetic"
    FileStamp file;
    std::string column;
    std::string unit;
    std::string timeColumn;
    bool amounts = false;     ///< the file has the bits of each row, and not its rate
    bool unitAssumed = false; ///< neither the file nor the user has stated it
    uint64_t samples = 0;     ///< the values that the file has
    uint64_t missing = 0;     ///< its rows without one
    uint64_t negative = 0;    ///< samples just below zero, which count as zero
    uint64_t tests = 0;       ///< of iperf, one after another
    double sampleSum = 0;

    /// Adds a row whose rate the file gives.
    void AddSample(double rate)
    {
        rates.push_back(rate);
        ++samples;
        sampleSum += rate;
    }

    /// The bits that stand for a message which starts in this row of a recording.
    double GetBits(size_t row, double bytes) const;

    /// The same on the way back, while so many bits are still to go up.
    double GetBackBits(size_t row, double bytes, double bitsUp) const;

    /// The largest rate, in bit/s.
    double GetPeak() const;

    /// The mean over time, which without time stamps is that over rows.
    double GetMean() const;

    /// Multiplies all rates so that the largest is this one.
    void ScaleToPeak(double peak);
};

} // namespace ns3::sew
