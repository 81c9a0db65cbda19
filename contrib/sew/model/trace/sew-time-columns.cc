// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-time-columns.h"

#include "ns3/log.h"
#include "ns3/sew-date-order.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-time-units.h"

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
        m_time = table.FindColumn(request.time, request.NameOf("time"));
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
    return column != m_rate && m_table.GetSample(column).WithUnits(FindTimeUnit).Rises() &&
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
    NS_LOG_STATIC_TEMPLATE_DEFINE("SewTraceFile");
    const bool timed = m_request.timed || amounts;
    const bool used = timed && m_request.time != "none";
    // Stamps that go unused raise no question, but their unit still bears on that of the rates.
    Questions moot;
    Questions& asked = used ? questions : moot;
    const auto doubtful =
        m_request.time.empty() ? AskForColumn(rates, asked) : std::vector<size_t>();
    const auto column = doubtful.size() == 1 ? doubtful[0] : m_time;
    if (column)
    {
        ChooseForm(*column, used, asked);
        ChooseUnit(*column, used, asked);
    }
    if (used && column)
    {
        NS_LOG_INFO("times are in column " << m_table.GetLabel(*column));
        return m_result;
    }
    NS_LOG_INFO("no column of times is used, so all rows are equally long");
    m_result.form = TimeColumns::ROWS;
    m_result.cells.unit =
        m_request.timeUnit.empty() ? FindTimeUnit("s") : m_request.ParseTimeUnit();
    const std::string words = m_request.time.empty() ? FindRowWords(m_table.GetLooseText()) : "";
    if (timed && doubtful.empty() && m_request.timeUnit.empty() && (amounts || !words.empty()))
    {
        questions.Ask(amounts ? "no column says how long each amount took"
                              : "the file says " + Quote(words),
                      m_request.NameOf("timeUnit") + " with the length of a row, such as 100ms");
    }
    return m_result;
}

/// Asks unless one column clearly holds all of the time, or none holds any. Returns those that may.
std::vector<size_t>
TimeChooser::AskForColumn(const std::vector<size_t>& rates, Questions& questions) const
{
    const std::string setting = m_request.NameOf("time");
    const auto parts = m_table.FindColumns([this](size_t column) {
        const auto words = WordsOf(m_table.GetName(column)); // such as "usec" and "tv_usec"
        return column == m_time || (!words.empty() && words.size() == (words[0] == "tv" ? 2 : 1) &&
                                    FindTimeUnit(words.back()));
    });
    auto doubtful = m_table.FindColumns([&](size_t column) {
        return !m_time && (rates.size() > 1 || column != rates[0]) && MayHoldTime(column);
    });
    if (parts.size() > 1)
    {
        questions.Ask("the time could be spread over the columns " + m_table.ListLabels(parts),
                      "it as one column, or " + setting + " if one holds all of it");
    }
    else if (!doubtful.empty())
    {
        const bool several = doubtful.size() > 1;
        questions.Ask((several ? "the columns " : "column ") + m_table.ListLabels(doubtful) +
                          " could hold the time",
                      setting + '=' + (several ? "COLUMN" : m_table.GetSettingLabel(doubtful[0])) +
                          " or none");
    }
    return doubtful;
}

/// The unit is the one stated, or else that which the stamps' size shows if nothing speaks of
/// another.
void
TimeChooser::ChooseUnit(size_t column, bool used, Questions& questions)
{
    UnitCells& cells = m_result.cells;
    const std::string setting = m_request.NameOf("timeUnit");
    const std::string words = used ? FindStampWords(m_table.GetLooseText()) : "";
    const auto stamps = m_table.GetSample(column).WithUnits(FindTimeUnit).numbers;
    const bool plain =
        (m_result.form == TimeColumns::STAMPS || m_result.form == TimeColumns::RANGES) &&
        words.empty() && m_table.GetName(column).find_first_of("([") == std::string::npos;
    const auto known = plain && !cells.unit ? InferTimeUnit(stamps) : cells.unit;
    m_result.inSeconds = known.has_value();
    if (used && !m_request.timeUnit.empty())
    {
        cells.Give(m_request.ParseTimeUnit(), setting, m_request.names.GetNoun(), m_table);
        m_result.inSeconds = known || cells.unit->factor == 1;
    }
    else if (known)
    {
        cells.unit = known;
    }
    else
    {
        questions.Ask(
            "the times in column " + m_table.GetLabel(column) + ", from " +
                Quote(m_table.GetFirstCells({column})) +
                (words.empty() ? ", have no stated unit" : ", may be as in " + Quote(words)),
            setting + (m_result.form == TimeColumns::MINUTES
                           ? "=s (for minutes and seconds) or min (for hours and minutes)"
                       : LookLikeDigits(stamps)
                           ? "=s or the like, unless they are a clock's digits, which need colons"
                           : "=s, ms, us, ns, min, h or d"));
    }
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
    m_result.order = ParseDateOrder(m_request.dates, m_request.NameOf("dates"));
    if (used && m_request.dates.empty())
    {
        m_result.order =
            ChooseDateOrder(m_table, m_result.clock, {true}, m_request.NameOf("dates"), questions);
    }
}

} // namespace ns3::sew
