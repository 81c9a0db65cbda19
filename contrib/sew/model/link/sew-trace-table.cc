// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-trace-table.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-recording-columns.h"
#include "ns3/sew-time-stamps.h"
#include "ns3/sew-trace-columns.h"

#include <algorithm>
#include <strings.h>

namespace ns3::sew
{

namespace
{

/// Bare time stamps this many seconds apart are more likely milliseconds.
constexpr double LONGEST_BARE_ROW = 50;

/// Too many cost only addresses, and too few cost a copy.
size_t
RowsToExpect(const TableReader& table, const TraceRequest& request)
{
    return std::min<uint64_t>({table.EstimateRows() / 2 * 3, request.rows, 100'000'000});
}

bool
NamesTotal(std::string_view cell)
{
    constexpr std::array<std::string_view, 6> WORDS{"total",
                                                    "sum",
                                                    "mean",
                                                    "average",
                                                    "avg",
                                                    "median"};
    return std::any_of(WORDS.begin(), WORDS.end(), [cell](std::string_view word) {
        return cell.size() == word.size() &&
               strncasecmp(cell.data(), word.data(), word.size()) == 0;
    });
}

/// Collects a column of numbers or of clock times.
class StampColumn
{
  public:
    StampColumn(const TableReader& table, size_t column, const TraceRequest& request)
        : m_column(column),
          m_clock(table.GetFirstCells(column).numbers.empty()),
          m_advice(request.Option("Time") + "=none to take one row a second")
    {
        m_stamps.reserve(RowsToExpect(table, request));
    }

    void Read(TableReader& table)
    {
        const double stamp =
            m_clock ? ReadClock(table.GetCell(m_column)).value_or(NAN) : table.GetNumber(m_column);
        if (std::isnan(stamp))
        {
            Fail(table.Where(),
                 ": ",
                 Quote(table.GetCell(m_column)),
                 " is neither a number nor a time such as 2024-05-03 10:16:30; give ",
                 m_advice);
        }
        if (!m_stamps.empty() && stamp < m_stamps.back())
        {
            Fail(table.Where(),
                 ": time runs backwards in column ",
                 table.GetLabel(m_column),
                 "; sort the rows, or give ",
                 m_advice);
        }
        m_stamps.push_back(stamp);
    }

    void Finish(const TableReader& table, RateTrace& trace)
    {
        trace.timeColumn = table.GetLabel(m_column);
        const double span = m_stamps.back() - m_stamps.front();
        const double medianGap = StampsToLengths(m_stamps);
        const auto unit = m_clock ? 1 : TimeUnitIn(trace.timeColumn);
        if (!unit && medianGap >= LONGEST_BARE_ROW)
        {
            Fail(table.GetPath(),
                 ": the time stamps are ",
                 medianGap,
                 " apart in no stated unit; name their column time_s or time_ms, or give ",
                 m_advice);
        }
        trace.seconds = std::move(m_stamps);
        for (double& length : trace.seconds)
        {
            length *= unit.value_or(1);
        }
        if (medianGap * unit.value_or(1) < 1e-6 || span * unit.value_or(1) > 1e9)
        {
            Fail(table.GetPath(), ": the limits are rows of 1 us and a trace of 1e9 s");
        }
    }

  private:
    size_t m_column;
    bool m_clock;
    std::string m_advice;
    std::vector<double> m_stamps;
};

} // namespace

RateTrace
ReadTraceTable(TableReader table, const TraceRequest& request)
{
    const auto time = ChooseTimeColumn(table, request);
    const size_t column = ChooseRateColumn(table, request, time);
    std::optional<StampColumn> stamps;
    if (time && time != column && request.timed && request.time != "none")
    {
        stamps.emplace(table, *time, request);
    }

    RateTrace trace;
    trace.column = table.GetLabel(column);
    trace.format = IsGNetTrack(table) ? "gnettrack" : "table";
    trace.unit = request.unit.empty() ? RateUnitOf(table, column) : request.unit;
    if (const std::string above = RateUnitIn(table.GetPreamble());
        trace.unit.empty() && !request.relative &&
        FindUnit(above, Dimension::RATE).value_or(1e6) != 1e6)
    {
        Fail(table.GetPath(),
             ": the text above the table speaks of ",
             above,
             "; give ",
             request.Option("Unit"),
             " to settle the unit");
    }
    if (trace.unit.empty() && !table.GetHeader().empty() && !request.relative)
    {
        Fail(table.GetPath(),
             ": column ",
             Quote(trace.column),
             " does not name its unit; give ",
             request.Option("Unit"),
             "=Mbps, kbps or bps");
    }
    trace.rates.reserve(RowsToExpect(table, request));
    const RecordingColumns recording(table, trace);
    const double factor = FindUnit(trace.unit, Dimension::RATE).value_or(1e6);
    while (trace.rates.size() < request.rows && table.Next())
    {
        if (const double rate = table.FindNumber(column); rate >= 0)
        {
            trace.AddSample(rate * factor);
        }
        else if (!TableReader::IsMissing(table.GetCell(column)) || recording.Exist())
        {
            const double negative = table.GetNumber(column);
            Fail(table.Where(), ": the rate ", negative, " is negative");
        }
        else if (trace.rates.empty())
        {
            continue; // the trace starts with its first rate
        }
        else
        {
            ++trace.missing;
            trace.rates.push_back(trace.rates.back());
        }
        if (recording.Exist())
        {
            recording.Read(table, trace);
        }
        if (stamps)
        {
            stamps->Read(table);
        }
        else if (column > 0 && NamesTotal(table.GetCell(0)))
        {
            Fail(table.Where(),
                 ": a row named ",
                 Quote(table.GetCell(0)),
                 " is no sample; remove it");
        }
    }
    if (trace.samples == 0)
    {
        Fail(table.GetPath(), ": column ", trace.column, " has no rates");
    }
    recording.SetMedians(trace);
    trace.file = table.Finish();
    if (stamps)
    {
        stamps->Finish(table, trace);
    }
    return trace;
}

} // namespace ns3::sew
