// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-clock.h"
#include "ns3/sew-error.h"
#include "ns3/sew-trace-file.h"
#include "ns3/sew-unit-cells.h"

namespace ns3::sew
{

/// Where a table has the times of its rows, and in which form.
struct TimeColumns
{
    /// How the cells give the time.
    enum Form
    {
        ROWS,    ///< none: each row lasts one `cells.unit`
        STAMPS,  ///< numbers
        MINUTES, ///< such as 12:30, which are 750 of the unit
        RANGES,  ///< such as 0.5-1.0
        LENGTHS, ///< how long each row lasts
        CLOCK,   ///< dates and times
    };

    Form form = ROWS;
    UnitCells cells;
    std::optional<size_t> ends; ///< of the rows' intervals, beside STAMPS
    std::vector<size_t> clock;  ///< the columns that together are a date and time
    DateOrder order = DateOrder::UNKNOWN;
    bool inSeconds = true; ///< false if any stamps state no unit, and are not taken for seconds
};

/// Works TimeColumns out in two steps, between which the rates are found.
class TimeChooser
{
  public:
    /// Finds the time that the request or the file points to. `rate` is the column of rates, if
    /// known.
    TimeChooser(const TableReader& table, const TraceRequest& request, std::optional<size_t> rate);

    /// Whether the column is part of the time, and so cannot hold the rates.
    bool Uses(size_t column) const;

    /// Asks what would be a guess. `rates` are the columns that may hold them. `amounts` need a
    /// time even where the request does not.
    TimeColumns Finish(const std::vector<size_t>& rates, bool amounts, Questions& questions);

  private:
    std::vector<size_t> FindClock(size_t first) const;
    bool IsNamedAsTime(size_t column) const;
    bool IsShapedAsTime(size_t column) const;
    bool MayHoldTime(size_t column) const;
    bool Rises(size_t column) const;
    bool NamesLength(size_t column) const;
    std::vector<size_t> AskForColumn(const std::vector<size_t>& rates, Questions& questions) const;
    void ChooseForm(size_t column, bool used, Questions& questions);
    void ChooseUnit(size_t column, bool used, Questions& questions);

    const TableReader& m_table;
    const TraceRequest& m_request;
    std::optional<size_t> m_rate;
    std::optional<size_t> m_time;
    TimeColumns m_result;
};

} // namespace ns3::sew
