// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-table-reader.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <filesystem>

namespace ns3::sew
{

namespace
{
/// Whether the record ends inside a quoted cell. A quote in the middle of a cell opens nothing.
bool
EndsInQuotes(std::string_view record, bool open)
{
    for (size_t at = record.find('"'); at != std::string_view::npos; at = record.find('"', at + 1))
    {
        open = !open && (at == 0 || std::string_view(",;|\t \"").find(record[at - 1]) !=
                                        std::string_view::npos);
    }
    return open;
}

/// A cell such as #DIV/0! or #fff starts no comment.
bool
IsComment(std::string_view line, char mark)
{
    return !line.empty() && line[0] == mark &&
           (line.size() == 1 || line[1] == ' ' || line[1] == '\t' || line[1] == mark);
}

bool
HasOnly(std::string_view line, std::string_view marks)
{
    return (line.empty() || line[0] < '0' || line[0] > '9') &&
           line.find_first_not_of(marks) == std::string_view::npos;
}

TableDialect
FindDialect(const std::vector<std::string>& records, const std::string& path)
{
    TableDialect dialect(records);
    if (dialect.GetWidth() > TableReader::MAX_COLUMNS)
    {
        Fail(path,
             " has ",
             dialect.GetWidth(),
             " columns; the limit is ",
             TableReader::MAX_COLUMNS);
    }
    return dialect;
}

constexpr std::string_view SEPARATORS = " \t,;\x1a";
constexpr size_t MAX_PREAMBLE = 4096;
} // namespace

TableReader::TableReader(LineReader lines, std::optional<bool> hasHeader)
    : m_hasHeader(hasHeader),
      m_lines(std::move(lines)),
      m_first(ReadFirstRecords()),
      m_dialect(FindDialect(m_first, GetPath())),
      m_layout(m_first, m_comment, m_dialect, hasHeader)
{
    if (m_layout.firstRow == m_first.size())
    {
        Fail(GetPath(), " has no rows of data, only ", Quote(m_first.back()));
    }
    if (const size_t at = m_preamble.rfind(m_comment);
        m_layout.headerInComment && at != std::string::npos)
    {
        m_preamble.erase(at, m_comment.size());
    }
    for (size_t row = 0; row < m_layout.titles; ++row)
    {
        m_preamble += m_first[row].substr(0, MAX_PREAMBLE) + ' ';
    }
    for (size_t row = 0; row < m_layout.firstRow; ++m_nextAhead)
    {
        row += HasOnly(m_ahead[m_nextAhead].text, SEPARATORS) ? 0 : 1;
        m_blanksPassed = m_ahead[m_nextAhead].blanks;
    }
}

bool
TableReader::ReadRecord(std::string_view& record)
{
    for (bool skipped = true; skipped;)
    {
        if (!m_lines.Next(record))
        {
            return false;
        }
        const bool top = m_line == 0;
        const bool comment = IsComment(record, '#') || (top && IsComment(record, '%'));
        m_comment = top && comment ? record.substr(1) : m_comment;
        if (comment && m_preamble.size() < MAX_PREAMBLE)
        {
            m_preamble.append(record.substr(1, MAX_PREAMBLE)).push_back(' ');
        }
        const bool rule =
            HasOnly(record, "-=|+: \t") && record.find("---") != std::string_view::npos;
        const bool blank = HasOnly(record, top ? SEPARATORS : " \x1a");
        m_blanksRead += blank ? 1 : 0;
        skipped = comment || rule || blank;
    }
    m_line = m_lines.GetLineNumber();
    if (m_lines.MayHaveQuotes() && EndsInQuotes(record, false))
    {
        m_joined = record;
        do
        {
            if (!m_lines.Next(record) || m_joined.size() > LineReader::MAX_LINE)
            {
                Fail(Where(), ": a quote is never closed");
            }
            m_joined.append(" ").append(record);
        } while (EndsInQuotes(record, true));
        record = m_joined;
    }
    return true;
}

std::vector<std::string>
TableReader::ReadFirstRecords()
{
    std::vector<std::string> records;
    size_t bytes = 0;
    std::string_view record;
    while (records.size() < 100 && (m_ahead.size() < 4 || bytes < (64 << 10)) && ReadRecord(record))
    {
        if (records.empty() && record.size() == 5 && boost::istarts_with(record, "sep="))
        {
            continue;
        }
        m_ahead.push_back({m_line, m_blanksRead, std::string(record)});
        if (!HasOnly(record, SEPARATORS))
        {
            records.emplace_back(record);
        }
        bytes += record.size();
    }
    if (records.empty())
    {
        Fail(GetPath(), " is empty");
    }
    return records;
}

std::string
TableReader::GetLooseText() const
{
    std::string text = m_preamble;
    for (size_t column = 0; GetHeader().empty() && column < GetWidth(); ++column)
    {
        text += GetSample(column).kind == CellKind::TEXT ? ' ' + GetFirstCells({column}) : "";
    }
    return text.substr(0, 2 * MAX_PREAMBLE);
}

std::string
TableReader::GetName(size_t column) const
{
    return GetHeader().empty() ? "" : GetHeader()[column];
}

std::string
TableReader::GetLabel(size_t column) const
{
    return GetName(column).empty() ? std::to_string(column + 1) : GetName(column);
}

std::string
TableReader::GetSettingLabel(size_t column) const
{
    const std::string label = GetLabel(column);
    const bool whole = label.find_first_of(", \"'#$()[]<>|&;*?") == std::string::npos;
    return whole && std::count(GetHeader().begin(), GetHeader().end(), label) < 2
               ? label
               : Concat(column + 1);
}

std::string
TableReader::ListLabels(const std::vector<size_t>& columns) const
{
    std::vector<std::string> labels;
    for (size_t i = 0; i < std::min<size_t>(columns.size(), 30); ++i)
    {
        labels.push_back(GetLabel(columns[i]));
    }
    return ListOf(labels);
}

std::string
TableReader::GetFirstCells(const std::vector<size_t>& columns) const
{
    std::string text;
    for (const size_t column : columns)
    {
        const auto& cells = GetSample(column).cells;
        text += (text.empty() ? "" : " ") + (cells.empty() ? "?" : cells[0]);
    }
    return text;
}

size_t
TableReader::FindColumn(const std::string& label, const std::string& setting) const
{
    const auto& header = GetHeader();
    const bool exact = std::count(header.begin(), header.end(), label) > 0;
    const auto found = FindColumns([&](size_t column) {
        return !header.empty() &&
               (exact ? header[column] == label : boost::iequals(header[column], label));
    });
    if (found.size() > 1)
    {
        Fail(Concat(setting, ": columns ", found[0] + 1, " and ", found[1] + 1, " of ", GetPath()),
             " are both named " + Quote(label) + "; give the number");
    }
    if (!found.empty())
    {
        return found[0];
    }
    if (ToNumber(label))
    {
        return ParseCount(label, 1, GetWidth(), setting) - 1;
    }
    Fail(setting,
         ": ",
         GetPath(),
         " has no column ",
         Quote(label),
         "; it has ",
         header.empty() || GetWidth() > 50 ? Concat("columns 1 to ", GetWidth()) : ListOf(header));
}

std::optional<TableReader>
TableReader::Reopen(std::optional<bool> hasHeader) const
{
    std::error_code ignored;
    return std::filesystem::is_regular_file(GetPath(), ignored)
               ? std::optional(
                     TableReader(LineReader(GetPath()), hasHeader ? hasHeader : m_hasHeader))
               : std::nullopt;
}

std::string_view
TableReader::JoinCells(const std::vector<size_t>& columns)
{
    if (columns.size() == 1)
    {
        return m_cells[columns[0]];
    }
    m_joinedCells.clear();
    for (const size_t column : columns)
    {
        m_joinedCells.append(m_joinedCells.empty() ? "" : " ").append(m_cells[column]);
    }
    return m_joinedCells;
}

bool
TableReader::IsNoRow(std::string_view record, bool keepEmpty) const
{
    if (HasOnly(record, SEPARATORS))
    {
        return !keepEmpty;
    }
    // Files that were joined repeat their header.
    return (m_layout.titles < m_layout.firstRow && record == m_first[m_layout.titles]) ||
           (m_skipTotals && GetSample(0).kind > CellKind::TEXT && NamesTotal(record));
}

bool
TableReader::Next(bool keepEmpty)
{
    std::string_view record;
    const auto passBlanks = [this](uint64_t blanks) {
        m_emptyLines += GetWidth() == 1 ? blanks - m_blanksPassed : 0;
        m_blanksPassed = blanks;
    };
    for (m_emptyLines = 0;; m_emptyLines += HasOnly(record, SEPARATORS) ? 1 : 0)
    {
        if (m_nextAhead < m_ahead.size())
        {
            const Record& ahead = m_ahead[m_nextAhead++];
            m_line = ahead.line;
            record = ahead.text;
            passBlanks(ahead.blanks);
        }
        else
        {
            const bool found = ReadRecord(record);
            passBlanks(m_blanksRead);
            if (!found)
            {
                return false;
            }
        }
        if ((record[0] >= '0' && record[0] <= '9') || !IsNoRow(record, keepEmpty))
        {
            break;
        }
    }
    m_dialect.Split(record, m_cells);
    if (m_cells.size() != GetWidth())
    {
        Fail(Where(),
             " has ",
             m_cells.size(),
             " cells where other rows have ",
             GetWidth(),
             ": ",
             Quote(record));
    }
    return true;
}

size_t
TableReader::EstimateRows() const
{
    std::error_code error;
    const size_t bytes = std::filesystem::file_size(GetPath(), error);
    return error ? 0 : bytes / (m_first.back().size() + 1);
}

std::string
TableReader::Where() const
{
    return Concat(GetPath(), " line ", m_line);
}

std::string
TableReader::Where(size_t column) const
{
    return Where() + ", column " + GetLabel(column) + ": ";
}

bool
TableReader::NamesTotal(std::string_view cell)
{
    if (cell.size() < 3 || std::string_view("TtSsMmAa\"").find(cell[0]) == std::string_view::npos)
    {
        return false;
    }
    const auto words = WordsOf(cell.substr(0, 12));
    return !words.empty() && IsAmong(words[0], "total sum mean average avg median");
}

void
TableReader::RefuseNumber(size_t column, const char* advice) const
{
    const std::string_view cell = m_cells[column];
    const std::string place = Where(column);
    if (cell.empty())
    {
        Fail(place, "the value is missing");
    }
    if (KindOf(cell) == CellKind::NUMBER &&
        cell.find_first_of(".,' \xa0\xaf") != std::string_view::npos &&
        std::count(cell.begin(), cell.end(), '.') < 3)
    {
        Fail(place,
             Quote(cell),
             " could hold a decimal mark or a thousands separator; save the file with commas "
             "between cells, decimal points and no such separators");
    }
    Fail(place,
         Quote(cell),
         " is not a finite number",
         IsMissing(cell) || ToNumber(cell) ? "" : advice);
}

} // namespace ns3::sew
