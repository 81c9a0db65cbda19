// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-time-columns.h"

namespace ns3::sew
{

/// Collects the times of a table's rows, and turns them into their lengths.
class TimeStamps
{
  public:
    /// `expectedRows` only reserves memory.
    TimeStamps(const TimeColumns& columns, const TraceRequest& request, size_t expectedRows);

    /// Adds the row's time. False, with nothing added, if the row is a total over all before it.
    bool Read(TableReader& table);

    /// Whether the last row has the stamp of the one before.
    bool Repeats() const;

    /// The seconds until each row's successor. Rows with one stamp share its time equally. The last
    /// lasts to its stated end, or else for the median gap.
    std::vector<double> TakeLengths(const std::string& path);

    /// The seconds from each row's start to its stated end; empty if the table states none.
    const std::vector<double>& GetSpans() const
    {
        return m_spans;
    }

  private:
    double ReadClock(TableReader& table);

    TimeColumns m_columns;
    UnitCells m_ends;
    ClockReader m_clock;
    double m_midnights = 0; ///< the seconds of the days that a clock without a date has passed
    std::string m_advice;
    std::vector<double> m_stamps;
    std::vector<double> m_spans;
};

} // namespace ns3::sew
