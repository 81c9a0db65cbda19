// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-time-columns.h"

namespace ns3::sew
{

/// Bare numbers above this many Mbit/s are more likely kbit/s or bit/s.
constexpr double LARGEST_BARE_MBPS = 10'000;

/// Where a table has its rates and times, and in which units.
struct TraceColumns
{
    /// What would be a guess is an Error, with all such questions in its one line.
    TraceColumns(const TableReader& table, TraceRequest request);

    std::string format = "table";
    UnitCells rates;
    bool unitAssumed = false;
    bool runningTotal = false; ///< the cells are amounts since the start
    TimeColumns time;
    std::vector<size_t> flows; ///< columns that tell flows apart

  private:
    UnitCells CellsOfRates(const TableReader& table, size_t column) const;
    std::vector<size_t> FindRates(const TableReader& table, const TimeChooser& times) const;
    std::string DoubtUnit(const TableReader& table, const std::vector<size_t>& candidates) const;
};

} // namespace ns3::sew
