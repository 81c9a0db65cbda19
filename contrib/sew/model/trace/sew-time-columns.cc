// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-time-columns.h"

#include "ns3/sew-date-order.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <regex>

namespace ns3::sew
{

namespace
{

/// Such as "t", "Time (ms)" and "time stamp", but not "time to first byte".
bool
NamesTime(const TableReader& table, size_t column, std::string_view stems)
{
    const std::string name = column < table.GetWidth() ? table.GetName(column) : "";
    const auto words = WordsOf(name);
    return !words.empty() && IsAmong(words[0], stems) &&
           (words.size() == 1 || TimeUnitIn(name) || IsAmong(words[1], "stamp time"));
}

/// With the numbers that cells such as "0.2s" and "0.5-1.0" start with.
ColumnSample
LeadingNumbers(ColumnSample sample)
{
    if (sample.kind == CellKind::QUANTITY)
    {
        sample.numbers.clear();
        for (const std::string& cell : sample.cells)
        {
            const auto [digits, unit] = SplitQuantity(SplitRange(cell).first);
            sample.numbers.push_back(ToNumberWithAnyMark(digits).value_or(0) *
                                     FindTimeUnit(unit).value_or(Unit()).factor);
        }
    }
    return sample;
}

/// Whether stamps such as 101659 and 101700 could be the digits of a clock, or of a date and hour.
bool
LookLikeDigits(const std::vector<double>& stamps)
{
    const auto jumps = [](double before, double stamp) { return stamp - before > 40; };
    const auto spare = [](double stamp) { return std::fmod(stamp, 100) < 60; };
    return !stamps.empty() && stamps[0] >= 10'000 && MedianGap(stamps) < 40 &&
           std::all_of(stamps.begin(), stamps.end(), spare) &&
           std::adjacent_find(stamps.begin(), stamps.end(), jumps) != stamps.end();
}

/// The unit of stamps that state none, where their size leaves no doubt.
std::optional<Unit>
InferTimeUnit(const std::vector<double>& stamps)
{
    const double first = stamps.empty() ? 0 : stamps[0];
    const double gap = MedianGap(stamps);
    if (LookLikeDigits(stamps))
    {
        return std::nullopt;
    }
    for (const char* name : {"s", "ms", "us", "ns"})
    {
        // Unix time, from 2001 to 2100.
        if (auto unit = FindTimeUnit(name);
            first * unit->factor > 1e9 && first * unit->factor < 4.1e9)
        {
            return gap * unit->factor < 100 ? unit : std::nullopt;
        }
    }
    // Wide gaps are as likely milliseconds. Spreadsheets count days, since 1900 or since midnight.
    const bool whole = std::all_of(stamps.begin(), stamps.end(), [](double stamp) {
        return stamp == std::floor(stamp);
    });
    const bool days = gap < (first > 30'000 ? 0.05 : 0.0009);
    return gap >= (whole ? 10 : 50) || days || first > 1e9 ? std::nullopt : FindTimeUnit("s");
}

} // namespace

TimeChooser::TimeChooser(const TableReader& table,
                         const TraceRequest& request,
                         std::optional<size_t> rate)
    : m_table(table),
      m_request(request),
      m_rate(rate)
{
    if (!request.time.empty() && request.time != "none")
    {
        m_time = table.FindColumn(request.time, request.Option("Time"));
    }
    for (const auto holdsTime : {&TimeChooser::IsNamedAsTime, &TimeChooser::IsShapedAsTime})
    {
        for (size_t column = 0; !m_time && column < table.GetWidth(); ++column)
        {
            m_time =
                column != rate && (this->*holdsTime)(column) ? std::optional(column) : std::nullopt;
        }
    }
    if (m_time)
    {
        m_result.clock = FindClock(*m_time);
        m_result.ends =
            NamesTime(table, *m_time + 1, "end stop") ? std::optional(*m_time + 1) : std::nullopt;
    }
}

bool
TimeChooser::Uses(size_t column) const
{
    return column == m_time || column == m_result.ends ||
           std::count(m_result.clock.begin(), m_result.clock.end(), column) > 0;
}

/// The most neighbouring columns from this one on that are one time of day, after that of the date
/// if the table has it elsewhere.
std::vector<size_t>
TimeChooser::FindClock(size_t first) const
{
    std::vector<size_t> found;
    std::vector<size_t> run;
    for (size_t column = first;
         column < std::min(first + 7, m_table.GetWidth()) && column != m_rate;
         ++column)
    {
        run.push_back(column);
        const auto clock = ClockReader::Try(m_table.GetFirstCells(run));
        // Digits alone are a time only as 20250101120057, or as the year after one.
        if (clock && clock->HasTime() &&
            (m_table.GetSample(column).kind != CellKind::NUMBER ||
             m_table.GetFirstCells({column}).size() >= 14 ||
             (run.size() > 4 && ToNumber(m_table.GetFirstCells({column})) > 1900)))
        {
            found = run;
        }
    }
    for (size_t column = 0; !found.empty() && column < m_table.GetWidth(); ++column)
    {
        run = found;
        run.insert(run.begin(), column);
        if ((m_table.GetSample(column).kind == CellKind::CLOCK ||
             NamesTime(m_table, column, "date")) &&
            ClockReader::Try(m_table.GetFirstCells(run)))
        {
            return run;
        }
    }
    return found;
}

bool
TimeChooser::IsNamedAsTime(size_t column) const
{
    return NamesTime(m_table, column, "t time timestamp datetime elapsed sec seconds s ms") ||
           (NamesTime(m_table, column, "start") && NamesTime(m_table, column + 1, "end stop"));
}

bool
TimeChooser::IsShapedAsTime(size_t column) const
{
    const std::string first = m_table.GetFirstCells({column});
    if (!FindClock(column).empty() ||
        (m_table.GetSample(column).kind == CellKind::QUANTITY &&
         (Rises(column) || NamesTime(m_table, column, "interval")) &&
         (FindTimeUnit(SplitQuantity(first).second) || !SplitRange(first).second.empty())))
    {
        return true;
    }
    if (column > 0 || !m_table.GetHeader().empty() || !Rises(0))
    {
        return false;
    }
    // By custom the time comes first, unless that column is all there is, or only counts the rows.
    size_t values = 0;
    bool rival = false;
    for (size_t other = 1; other < m_table.GetWidth(); ++other)
    {
        values += m_table.GetSample(other).kind > CellKind::TEXT ? 1 : 0;
        rival = rival || Rises(other) || !FindClock(other).empty();
    }
    return values > 0 && (values == 1 || !rival || !m_table.GetSample(0).Counts());
}

/// Whether a column may state a time in some way that is not clear enough to use.
bool
TimeChooser::MayHoldTime(size_t column) const
{
    const ColumnSample& sample = m_table.GetSample(column);
    const std::string name = m_table.GetName(column);
    const bool timely = HasWordAmong(name, "time timestamp ts epoch elapsed start interval date");
    if (sample.kind != CellKind::NUMBER)
    {
        return sample.CountDistinct() > 1 &&
               (timely || sample.kind == CellKind::CLOCK || LooksLikeClock(sample.cells[0]));
    }
    const bool index = sample.Counts() || HasWordAmong(name, "id index seq");
    return NamesLength(column) ||
           (Rises(column) &&
            (m_table.GetHeader().empty() || timely || TimeUnitIn(name) || sample.numbers[0] > 1e9 ||
             (column < 2 && !index &&
              (name.empty() || sample.numbers[0] == 0 || sample.numbers.size() > 3))));
}

/// Whether a column's numbers rise, and are not known to be rates.
bool
TimeChooser::Rises(size_t column) const
{
    return column != m_rate && LeadingNumbers(m_table.GetSample(column)).Rises() &&
           !UnitCells(m_table, column, DataUnitIn(m_table.GetName(column)), FindDataUnit).unit;
}

bool
TimeChooser::NamesLength(size_t column) const
{
    return NamesTime(m_table, column, "duration interval period dt") && !Rises(column);
}

TimeColumns
TimeChooser::Finish(const std::vector<size_t>& rates, bool amounts, Questions& questions)
{
    const bool timed = m_request.timed || amounts;
    const bool used = timed && m_request.time != "none";
    std::vector<size_t> doubtful;
    for (size_t column = 0; !m_time && m_request.time.empty() && column < m_table.GetWidth();
         ++column)
    {
        if ((rates.size() > 1 || column != rates[0]) && MayHoldTime(column))
        {
            doubtful.push_back(column);
        }
    }
    std::vector<size_t> parts;
    for (size_t column = 0; m_request.time.empty() && column < m_table.GetWidth(); ++column)
    {
        const auto words = WordsOf(m_table.GetName(column));
        if (column == m_time || (words.size() == (!words.empty() && words[0] == "tv" ? 2U : 1U) &&
                                 FindTimeUnit(words.back())))
        {
            parts.push_back(column);
        }
    }
    if (used && parts.size() > 1)
    {
        questions.Ask("the time could be spread over the columns " + m_table.ListLabels(parts),
                      "it as one column, or " + m_request.Option("Time") +
                          " if one holds all of it");
    }
    else if (used && !doubtful.empty())
    {
        questions.Ask(Concat(doubtful.size() > 1 ? "the columns " : "column ",
                             m_table.ListLabels(doubtful),
                             " could hold the time"),
                      Concat(m_request.Option("Time"),
                             '=',
                             doubtful.size() > 1 ? "COLUMN"
                             : ToNumber(m_table.GetLabel(doubtful[0]))
                                 ? m_table.GetLabel(doubtful[0])
                                 : Concat(doubtful[0] + 1),
                             " or none"));
    }
    const auto column = doubtful.size() == 1 ? doubtful[0] : m_time;
    const std::string above = FindTimeAbove(used && column);
    const std::string option = m_request.Option("TimeUnit");
    UnitCells& cells = m_result.cells;
    std::optional<Unit> inferred;
    if (column)
    {
        ChooseForm(*column, used, questions);
        const bool plain =
            m_result.form == TimeColumns::STAMPS || m_result.form == TimeColumns::RANGES;
        const bool bracket = m_table.GetName(*column).find_first_of("([") !=
                             std::string::npos; // with no unit that we know
        inferred = plain && above.empty() && !bracket && !cells.unit
                       ? InferTimeUnit(LeadingNumbers(m_table.GetSample(*column)).numbers)
                       : cells.unit;
        m_result.inSeconds =
            cells.unit || inferred ||
            (used && !m_request.timeUnit.empty() && m_request.ParseTimeUnit().factor == 1);
    }
    if (!used || !column)
    {
        m_result.form = TimeColumns::ROWS;
        cells.unit.reset();
        inferred = FindTimeUnit("s");
        if (timed && doubtful.empty() && m_request.timeUnit.empty() &&
            (amounts || (!above.empty() && m_request.time.empty())))
        {
            questions.Ask(amounts ? "no column says how long each amount took"
                                  : "the file says " + Quote(above),
                          option + " with the length of a row, such as 100ms");
        }
    }
    else if (!inferred && m_request.timeUnit.empty())
    {
        questions.Ask(
            Concat("the times in column ",
                   m_table.GetLabel(*column),
                   ", from ",
                   Quote(m_table.GetFirstCells({*column})),
                   above.empty() ? ", have no stated unit" : ", may be as in " + Quote(above)),
            option + (m_result.form == TimeColumns::MINUTES
                          ? "=s (for minutes and seconds) or min (for hours and minutes)"
                      : LookLikeDigits(m_table.GetSample(*column).numbers)
                          ? "=s or the like, unless they are a clock's digits, which need colons"
                          : "=s, ms, us, ns, min, h or d"));
    }
    if (m_request.timeUnit.empty())
    {
        cells.unit = inferred;
    }
    else
    {
        cells.Give(m_request.ParseTimeUnit(), option, m_table);
    }
    return m_result;
}

void
TimeChooser::ChooseForm(size_t column, bool used, Questions& questions)
{
    static const std::regex twoFields(R"(\d+:\d\d([.,]\d+)?)");
    const std::string first = m_table.GetFirstCells({column}).substr(0, 64);
    const CellKind kind = m_table.GetSample(column).kind;
    m_result.cells = {m_table, column, TimeUnitIn(m_table.GetName(column)), FindTimeUnit};
    if (m_result.clock.size() <= 1 && std::regex_match(first, twoFields))
    {
        m_result.form = TimeColumns::MINUTES;
        m_result.cells.unit.reset(); // "minutes" could name the first field or the second
        return;
    }
    // Such as 20250130 and 202501301059.
    const bool date = (first.size() == 8 || first.size() == 12) && first.compare(0, 2, "20") == 0 &&
                      ClockReader().Read(first) && m_request.timeUnit.empty();
    if (m_result.clock.empty() && !date &&
        (kind == CellKind::NUMBER || (kind == CellKind::QUANTITY && !LooksLikeClock(first))))
    {
        m_result.form = !SplitRange(first).second.empty() ? TimeColumns::RANGES
                        : NamesLength(column)             ? TimeColumns::LENGTHS
                                                          : TimeColumns::STAMPS;
        return;
    }
    m_result.form = TimeColumns::CLOCK;
    m_result.clock.resize(std::max<size_t>(1, m_result.clock.size()), column);
    m_result.cells.unit = FindTimeUnit("s");
    m_result.order = ParseDateOrder(m_request.dates, m_request.Option("Dates"));
    if (used && m_request.dates.empty())
    {
        m_result.order =
            ChooseDateOrder(m_table, m_result.clock, {true}, m_request.Option("Dates"), questions);
    }
}

/// The words of a title or comment that say something else than seconds: of the stamps if there are
/// any, or else of the rows' length. It may well speak of a walk of ten minutes, too.
std::string
TimeChooser::FindTimeAbove(bool stamps) const
{
    static const std::regex ofStamps(
        // "time ms", but not "RTT 20 ms"
        R"((?:^|[^\d\s])[\s_]+(ms|msecs?|[nu]secs?|ns|(?:milli|micro|nano) ?sec\w*)\b|)"
        // "in minutes", "(h)"
        R"((?:\bin |[(\[])(?:ms|us|µs|ns|min|minutes|h|hours|days)\b)",
        std::regex::icase);
    static const std::regex ofRows(
        // "every 100 ms", "sampled at 10 Hz", but not "every 1 s"
        R"(\b(?:every|each|interval|period|step|resolution|sampl\w+|per)\b\D{0,12}?\b)"
        R"((?!1 ?(?:s|sec|second|hz)\b)(?:[\d.]+ ?(?:[mun]?s|milli|min|h)|ms|min|hour)[a-z]*|)"
        // "100 ms bins", "dt=0.1"
        R"(\b(?!1 ?s)[\d.]+ ?m?s (?:interval|step|bin)|\b(?:interval|period|dt) ?[:=] ?(?!1\b)[\d.]+)",
        std::regex::icase);
    const std::string text = m_table.GetLooseText().substr(0, 8192);
    std::smatch found;
    return std::regex_search(text, found, stamps ? ofStamps : ofRows)
               ? found.str(found.size() > 1 && found[1].matched ? 1 : 0)
               : "";
}

std::pair<std::string_view, std::string_view>
SplitRange(std::string_view cell)
{
    for (const std::string_view dash : {"-", "–"})
    {
        const size_t at = cell.find(dash, 1);
        if (at != std::string_view::npos && cell[at - 1] != 'e' && cell[at - 1] != 'E')
        {
            const std::string_view end = cell.substr(at + dash.size());
            return {cell.substr(0, at),
                    end.substr(std::min(end.find_first_not_of(' '), end.size()))};
        }
    }
    return {cell, {}};
}

double
MedianGap(const std::vector<double>& stamps)
{
    std::vector<double> gaps;
    for (size_t row = stamps.size(); row > 1 && gaps.size() < 100'000; --row)
    {
        if (stamps[row - 1] > stamps[row - 2])
        {
            gaps.push_back(stamps[row - 1] - stamps[row - 2]);
        }
    }
    return Median(std::move(gaps), 1);
}

double
Median(std::vector<double> values, double ifNone)
{
    if (values.empty())
    {
        return ifNone;
    }
    const auto middle = values.begin() + static_cast<ptrdiff_t>(values.size() - 1) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

} // namespace ns3::sew
