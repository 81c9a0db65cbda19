// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-trace-columns.h"

#include "ns3/log.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <boost/algorithm/string/join.hpp>

namespace ns3::sew
{

namespace
{
const std::string RATE_WORDS = "throughput goodput tput bandwidth bitrate";

/// Whether amounts mostly rise, as a counter does that may wrap or be reset.
bool
MayBeCounter(const std::vector<double>& numbers)
{
    size_t rises = 0;
    size_t falls = 0;
    for (size_t row = 1; row < numbers.size(); ++row)
    {
        rises += numbers[row] > numbers[row - 1] ? 1 : 0;
        falls += numbers[row] < numbers[row - 1] ? 1 : 0;
    }
    return rises >= 2 && rises >= 2 * falls;
}

/// Whether a few values take turns in the column, as flows do that share each stamp.
bool
TakesTurns(const ColumnSample& sample)
{
    const auto& cells = sample.cells;
    const auto turn = static_cast<ptrdiff_t>(sample.CountDistinct());
    return turn > 1 && 2 * sample.CountDistinct() <= cells.size() &&
           std::equal(cells.begin() + turn, cells.end(), cells.begin());
}

/// The columns whose names, as small letters alone, are in a list.
std::vector<size_t>
FindNamed(const TableReader& table, std::string_view list)
{
    return table.FindColumns([&](size_t column) {
        return IsAmong(boost::join(WordsOf(table.GetName(column)), ""), list);
    });
}

bool
HasBarePrefixes(const ColumnSample& sample)
{
    return sample.kind != CellKind::TEXT &&
           std::any_of(sample.cells.begin(), sample.cells.end(), HasBarePrefix);
}
} // namespace

TraceColumns::TraceColumns(const TableReader& table, TraceRequest request)
    : flows(FindNamed(
          table,
          "flow flowid imsi lcid ue ueid stream node nodeid station sta interface iface direction"))
{
    NS_LOG_STATIC_TEMPLATE_DEFINE("SewTraceFile");
    if (FindNamed(table, "dlbitrate ulbitrate timestamp").size() == 3 &&
        !FindNamed(table, "networkmode operatorname cellid").empty())
    {
        format = "gnettrack";
    }
    else if (!FindNamed(table, "speedtesturl").empty() && request.time.empty())
    {
        request.time = "none"; // a list of speed tests is in no order of time
    }
    const std::string column = request.NameOf("column");
    const auto given = request.column.empty()
                           ? std::nullopt
                           : std::optional(table.FindColumn(request.column, column));
    TimeChooser times(table, request, given);
    const auto candidates = given ? std::vector{*given} : FindRates(table, times);
    const std::string setting = request.NameOf("unit");
    Questions questions;
    rates = CellsOfRates(table, candidates[0]);
    if (candidates.size() > 1)
    {
        const bool split = table.GetHeader().empty() && table.GetWidth() == 2 &&
                           table.GetDialect().GetSeparator() == ',';
        questions.Ask("the rates could be in any of the columns " + table.ListLabels(candidates) +
                          (split ? " (or have decimal commas, which must then be points)" : ""),
                      column);
    }
    else if (!request.unit.empty())
    {
        rates.Give(request.ParseUnit().first, setting, request.names.GetNoun(), table);
        runningTotal = request.ParseUnit().second;
    }
    const bool amounts = rates.unit && rates.unit->amount && candidates.size() == 1;
    time = times.Finish(candidates, amounts, questions);
    if (const std::string doubt = DoubtUnit(table, candidates);
        !doubt.empty() && request.unit.empty() && !request.relative)
    {
        questions.Ask(doubt,
                      setting + (HasBarePrefixes(table.GetSample(rates.column))
                                     ? "=bps if 1M is 1 Mbit/s, or else each cell's unit in full"
                                     : "=Mbps, kbps, bps or B (bytes in each row)"));
    }
    const auto& stamps = table.GetSample(time.cells.column).cells;
    for (size_t other = 0; time.form != TimeColumns::ROWS && stamps.size() > 1 &&
                           stamps[0] == stamps[1] && other < table.GetWidth();
         ++other)
    {
        if (other != rates.column && TakesTurns(table.GetSample(other)) &&
            std::count(flows.begin(), flows.end(), other) == 0)
        {
            flows.push_back(other);
        }
    }
    if (amounts && request.unit.find('/') == std::string::npos &&
        MayBeCounter(table.GetSample(rates.column).WithUnits(FindDataUnit).numbers))
    {
        questions.Ask(
            "the amounts could be a running total",
            Concat(setting, '=', rates.unit->name, "/total or ", rates.unit->name, "/row"));
    }
    questions.Raise(table.GetPath());
    unitAssumed = !rates.unit;
    if (unitAssumed)
    {
        rates.Give(*FindDataUnit("Mbps"), setting, request.names.GetNoun(), table);
    }
    NS_LOG_INFO("rates are in column " << table.GetLabel(rates.column) << ", in "
                                       << rates.unit->name << (unitAssumed ? " (assumed)" : ""));
}

UnitCells
TraceColumns::CellsOfRates(const TableReader& table, size_t column) const
{
    const bool known = format == "gnettrack" && HasWordAmong(table.GetName(column), "bitrate");
    auto unit = known ? FindDataUnit("kbps") : DataUnitIn(table.GetName(column));
    if (unit && unit->amount && HasWordAmong(table.GetName(column), RATE_WORDS + " rate speed"))
    {
        unit.reset(); // "Throughput (Mbit)" most likely means a second
    }
    return {table, column, unit, FindDataUnit};
}

/// Those that say they hold rates, or else all with numbers; at least one.
std::vector<size_t>
TraceColumns::FindRates(const TableReader& table, const TimeChooser& times) const
{
    std::vector<size_t> numeric;
    std::vector<size_t> named;
    for (size_t column = 0; column < table.GetWidth(); ++column)
    {
        if (times.Uses(column) || std::count(flows.begin(), flows.end(), column) > 0)
        {
            continue;
        }
        const ColumnSample& sample = table.GetSample(column);
        const auto unit = CellsOfRates(table, column).unit;
        const bool numbers = table.GetWidth() == 1 || unit || sample.kind == CellKind::NUMBER ||
                             !sample.numbers.empty() || HasBarePrefixes(sample);
        if (numbers)
        {
            numeric.push_back(column);
        }
        if ((unit && !unit->amount) || (numbers && HasWordAmong(table.GetName(column), RATE_WORDS)))
        {
            named.push_back(column);
        }
    }
    if (numeric.empty())
    {
        Fail(table.GetPath(),
             " has no column of rates; its first row starts with ",
             Quote(table.GetFirstCells({0})));
    }
    return named.empty() ? numeric : named;
}

/// Why rates that state no unit cannot be taken for Mbit/s, as is the custom of bare traces.
std::string
TraceColumns::DoubtUnit(const TableReader& table, const std::vector<size_t>& candidates) const
{
    if (std::any_of(candidates.begin(), candidates.end(), [&](size_t column) {
            return CellsOfRates(table, column).unit;
        }))
    {
        return "";
    }
    if (!table.GetHeader().empty())
    {
        return candidates.size() > 1
                   ? "none names its unit"
                   : "column " + Quote(table.GetLabel(rates.column)) + " does not name its unit";
    }
    if (const auto above = DataUnitIn(table.GetLooseText()); above && !above->amount)
    {
        return above->factor == 1e6 ? "" : "the file speaks of " + above->name;
    }
    // A lone column of large numbers may yet turn out to be Mahimahi's.
    const auto& numbers = table.GetSample(rates.column).numbers;
    const auto large = std::find_if(numbers.begin(), numbers.end(), [](double rate) {
        return rate > LARGEST_BARE_MBPS;
    });
    if (large != numbers.end() && candidates.size() == 1 && table.GetWidth() > 1)
    {
        return ToText(*large) + " is too large to be taken for Mbit/s";
    }
    return time.inSeconds ? "" : "the rates have no stated unit";
}

} // namespace ns3::sew
