// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-trace-table.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-recording-columns.h"
#include "ns3/sew-time-stamps.h"
#include "ns3/sew-trace-columns.h"

#include <algorithm>
#include <numeric>
#include <set>

namespace ns3::sew
{

namespace
{

/// Leaves out the rows that the request does not want, and refuses a mix of several flows.
class RowFilter
{
  public:
    RowFilter(const TableReader& table, std::vector<size_t> flows, const TraceRequest& request)
        : m_setting(request.NameOf("where")),
          m_flows(std::move(flows)),
          m_last(m_flows.size()),
          m_seen(m_flows.size())
    {
        for (const std::string& condition : SplitList(request.where, ','))
        {
            const size_t equals = condition.find('=');
            if (equals == std::string::npos)
            {
                Fail(m_setting, ": ", Quote(condition), " is not COLUMN=VALUE");
            }
            m_where.emplace_back(table.FindColumn(condition.substr(0, equals), m_setting),
                                 condition.substr(equals + 1));
        }
    }

    bool Wants(TableReader& table) const
    {
        return std::all_of(m_where.begin(), m_where.end(), [&table](const auto& wanted) {
            return table.GetCell(wanted.first) == wanted.second ||
                   table.FindNumber(wanted.first) == ToNumber(wanted.second);
        });
    }

    /// One flow may follow another, but not come back or share a time with it.
    void CheckFlows(const TableReader& table, bool sameTime)
    {
        for (size_t i = 0; i < m_last.size(); ++i)
        {
            const std::string_view cell = table.GetCell(m_flows[i]);
            if (cell != m_last[i] && (!m_seen[i].emplace(cell).second || sameTime))
            {
                const std::string label = table.GetLabel(m_flows[i]);
                Fail(table.Where(),
                     ": the rows of ",
                     label,
                     ' ',
                     m_last[i],
                     " and ",
                     cell,
                     " are mixed; choose one, as with ",
                     m_setting,
                     '=',
                     label,
                     '=',
                     m_last[i],
                     m_where.empty() ? "" : ", beside the other conditions");
            }
            m_last[i] = cell;
        }
    }

  private:
    std::string m_setting;
    std::vector<std::pair<size_t, std::string>> m_where; ///< columns, and the cells wanted
    std::vector<size_t> m_flows;
    std::vector<std::string> m_last;
    std::vector<std::set<std::string>> m_seen;
};

/// Without stamps, an amount's time is its place among the rows. So this refuses empty lines that
/// could be missing cells: any between rows, unless every line is followed by just one.
class SpacingCheck
{
  public:
    void NoteRow(const TableReader& table)
    {
        const uint64_t empty = table.CountEmptyLines();
        if (++m_rows == 1)
        {
            m_doubled = table.GetHeader().empty() || empty > 0;
            return;
        }
        m_doubled = m_doubled && (m_rows > 2 || empty == 1);
        if (empty > 0 && (m_place.empty() || empty > 1))
        {
            m_place = table.Where();
        }
        if (empty != (m_doubled ? 1 : 0))
        {
            Refuse();
        }
    }

    /// Without a header, only the last row can show that line ends are doubled.
    void NoteEnd(const TableReader& table) const
    {
        if (!m_place.empty() && table.GetHeader().empty() && table.CountEmptyLines() == 0)
        {
            Refuse();
        }
    }

  private:
    [[noreturn]] void Refuse() const
    {
        Fail(m_place,
             ": is the empty line above it a missing amount? Write NA in each such line, or remove "
             "it");
    }

    uint64_t m_rows = 0;
    bool m_doubled = false;
    std::string m_place; ///< of a row below an empty line
};

/// Turns running totals into what each row adds. What is added across missing totals is spread
/// evenly over that time. The rows from the last total on add nothing that is known, and are cut.
void
TotalsToAmounts(std::vector<double>& bits, const std::vector<double>& busy, const std::string& path)
{
    size_t row = 0;
    for (size_t next = 1; next < bits.size(); ++next)
    {
        if (std::isnan(bits[next]))
        {
            continue;
        }
        const double added = bits[next] - bits[row];
        if (added < 0)
        {
            Fail(path, ": the running total falls after row ", row + 1, "; undo its wrap or reset");
        }
        const double seconds = std::accumulate(busy.data() + row, busy.data() + next, 0.0);
        for (; row < next; ++row)
        {
            bits[row] = added * (busy[row] / seconds);
        }
    }
    if (row == 0)
    {
        Fail(path, ": a running total needs two rows");
    }
    bits.resize(row);
}

/// Turns the bits of up to so many rows into rates. Between a row's stated end and the next row,
/// none flow. A missing amount is NaN.
void
AmountsToRates(RateTrace& trace, const std::vector<double>& spans, bool runningTotal, uint64_t rows)
{
    std::vector<double> bits = std::exchange(trace.rates, {});
    std::vector<double> busy = std::exchange(trace.seconds, {});
    std::vector<double> idle(spans.size());
    for (size_t row = 0; row < spans.size(); ++row)
    {
        if (spans[row] > 0 && busy[row] > 1.01 * spans[row])
        {
            idle[row] = busy[row] - spans[row];
            busy[row] = spans[row];
        }
    }
    std::vector<bool> missing(bits.size());
    std::transform(bits.begin(), bits.end(), missing.begin(), [](double amount) {
        return std::isnan(amount);
    });
    if (runningTotal)
    {
        if (!spans.empty()) // each total is that at its row's end
        {
            busy.erase(busy.begin());
            idle.erase(idle.begin());
        }
        TotalsToAmounts(bits, busy, trace.file.path);
    }
    trace.samples = 0;
    trace.missing = 0;
    trace.sampleSum = 0;
    for (size_t row = 0; row < std::min<uint64_t>(bits.size(), rows); ++row)
    {
        if (missing[row])
        {
            ++trace.missing;
            trace.rates.push_back(runningTotal ? bits[row] / busy[row] : 0);
        }
        else
        {
            trace.AddSample(bits[row] / busy[row]);
        }
        trace.seconds.push_back(busy[row]);
        if (!idle.empty() && idle[row] > 0)
        {
            trace.rates.push_back(0);
            trace.seconds.push_back(idle[row]);
        }
    }
}

} // namespace

RateTrace
ReadTraceTable(TableReader table, const TraceRequest& request)
{
    table.SkipTotals();
    TraceColumns columns(table, request);
    UnitCells& rates = columns.rates;
    // Too many cost only addresses, and too few cost a copy.
    const auto expected =
        std::min<uint64_t>({table.EstimateRows() / 2 * 3, request.rows, 100'000'000});
    std::optional<TimeStamps> stamps;
    RateTrace trace;
    if (columns.time.form != TimeColumns::ROWS)
    {
        stamps.emplace(columns.time, request, expected);
        trace.timeColumn = table.GetLabel(columns.time.cells.column);
    }
    trace.column = table.GetLabel(rates.column);
    trace.format = columns.format;
    trace.unit = rates.unit->name;
    trace.amounts = rates.unit->amount;
    if (trace.amounts)
    {
        trace.unit += columns.runningTotal ? "/total" : "/row";
    }
    trace.unitAssumed = columns.unitAssumed;
    trace.rates.reserve(expected);
    const RecordingColumns recording(table, trace);
    RowFilter filter(table, columns.flows, request);
    std::pair<double, std::string> lowest; // rate, and its place
    const auto wantsMore = [&] {
        // A row of a running total ends with the next total.
        return trace.rates.size() < request.rows ||
               (columns.runningTotal &&
                (trace.rates.size() == request.rows || std::isnan(trace.rates.back())));
    };
    const bool spacingMatters = trace.amounts && !stamps;
    SpacingCheck spacing;
    while (wantsMore() && table.Next())
    {
        if (spacingMatters)
        {
            spacing.NoteRow(table);
        }
        if (!filter.Wants(table))
        {
            continue;
        }
        const double rate = recording.Exist() ? table.GetNumber(rates.column) * rates.unit->factor
                                              : rates.Read(table);
        // The trace starts with its first rate.
        if ((std::isnan(rate) && trace.rates.empty()) || (stamps && !stamps->Read(table)))
        {
            continue;
        }
        if (!stamps && rates.column > 0 && TableReader::NamesTotal(table.GetCell(0)))
        {
            Fail(table.Where(),
                 ": a row named ",
                 Quote(table.GetCell(0)),
                 " is no sample; remove it");
        }
        filter.CheckFlows(table, stamps && stamps->Repeats());
        if (std::isnan(rate))
        {
            ++trace.missing;
            trace.rates.push_back(rates.unit->amount ? NAN : trace.rates.back());
            continue;
        }
        trace.negative += rate < 0 ? 1 : 0;
        if (rate < lowest.first)
        {
            lowest = {rate, table.Where()};
        }
        trace.AddSample(rate > 0 ? rate : 0);
        if (recording.Exist())
        {
            recording.Read(table, trace);
        }
    }
    if (wantsMore())
    {
        spacing.NoteEnd(table);
    }
    if (trace.samples == 0)
    {
        Fail(table.GetPath(),
             ": column ",
             trace.column,
             " has no rates",
             request.where.empty() ? "" : " where " + request.where);
    }
    // Rounding leaves less than a unit below zero, and little beside the peak. -1 is a mark.
    if (trace.negative > 0 && -lowest.first >= std::min(rates.unit->factor, trace.GetPeak() / 100))
    {
        Fail(lowest.second, ": the rate ", lowest.first / rates.unit->factor, " is negative");
    }
    recording.SetMedians(trace);
    trace.file = table.Finish();
    if (stamps)
    {
        trace.seconds = stamps->TakeLengths(table.GetPath());
    }
    else if (rates.unit->amount || columns.time.cells.unit->factor != 1)
    {
        trace.seconds.assign(trace.rates.size(), columns.time.cells.unit->factor);
    }
    if (rates.unit->amount)
    {
        AmountsToRates(trace,
                       stamps ? stamps->GetSpans() : std::vector<double>(),
                       columns.runningTotal,
                       request.rows);
    }
    return trace;
}

} // namespace ns3::sew
