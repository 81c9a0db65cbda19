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
IsComment(std::string_view line)
{
    return !line.empty() && line[0] == '#' &&
           (line.size() == 1 || line[1] == ' ' || line[1] == '\t' || line[1] == '#');
}

bool
IsUnit(std::string_view cell)
{
    if (cell.size() > 2 && (cell[0] == '(' || cell[0] == '['))
    {
        cell = cell.substr(1, cell.size() - 2);
    }
    return FindUnit(cell, Dimension::TIME) || FindUnit(cell, Dimension::RATE);
}
} // namespace

TableReader::TableReader(LineReader lines, Hints hints)
    : m_hints(hints),
      m_lines(std::move(lines)),
      m_first(ReadFirstRecords()),
      m_dialect(m_first)
{
    if (GetWidth() > MAX_COLUMNS)
    {
        Fail(GetPath(), " has ", GetWidth(), " columns; the limit is ", MAX_COLUMNS);
    }
    if (m_hints.header)
    {
        m_nextFirst = *m_hints.header ? 1 : 0;
        m_dialect.Split(m_first[0], m_cells);
        m_header.assign(m_cells.begin(), m_cells.end());
        m_header.resize(m_nextFirst * GetWidth());
        if (m_nextFirst == m_first.size())
        {
            Fail(GetPath(), " has no rows");
        }
    }
    else
    {
        FindHeader();
        TakeCommentAsHeader();
    }
    for (size_t row = 0; row < m_nextFirst; ++row)
    {
        m_preamble += m_first[row].substr(0, 4096) + ' ';
    }
    m_firstCells.resize(GetWidth());
    for (size_t row = m_nextFirst; row < m_first.size(); ++row)
    {
        m_dialect.Split(m_first[row], m_cells);
        for (size_t column = 0; column < std::min(GetWidth(), m_cells.size()); ++column)
        {
            FirstCells& cells = m_firstCells[column];
            cells.first = cells.all++ == 0 ? m_cells[column] : cells.first;
            const bool grouped =
                m_cells[column].find_first_not_of("0123456789.,' \xc2\xa0\xe2\x80\xaf", 1) ==
                    std::string_view::npos &&
                m_cells[column].find_first_of("0123456789") < 2 &&
                m_cells[column].find_first_of("0123456789+-") == 0;
            cells.digits += grouped || TableDialect::IsNumber(m_cells[column]) ? 1 : 0;
            cells.empty += m_cells[column].empty() ? 1 : 0;
            cells.missing += IsMissing(m_cells[column]) ? 1 : 0;
            if (TableDialect::IsNumber(m_cells[column]))
            {
                cells.numbers.push_back(m_dialect.Read(m_cells[column]));
            }
        }
    }
}

bool
TableReader::ReadRecord(std::string_view& record)
{
    using namespace std::string_view_literals;
    const auto isBlank = [blank = m_hints.keepEmptyRows && m_line > 0 ? " \x1a"sv : " \t,;\x1a"sv](
                             std::string_view line) {
        return (line.empty() || line[0] < '0' || line[0] > '9') &&
               line.find_first_not_of(blank) == std::string_view::npos;
    };
    do
    {
        if (!m_lines.Next(record))
        {
            return false;
        }
        if (m_line == 0 && IsComment(record))
        {
            m_comment = record.substr(1);
            m_preamble.append(m_preamble.size() < 4096 ? m_comment + ' ' : "");
        }
    } while (IsComment(record) || isBlank(record));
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
    while (records.size() < 100 && (records.size() < 4 || bytes < (64 << 10)) && ReadRecord(record))
    {
        if (records.empty() && record.size() == 5 && boost::istarts_with(record, "sep="))
        {
            continue;
        }
        records.emplace_back(record);
        m_firstLines.push_back(m_line);
        bytes += record.size();
    }
    if (records.empty())
    {
        Fail(GetPath(), " is empty");
    }
    return records;
}

void
TableReader::FindHeader()
{
    // Data starts at the first record that has a number and the table's width, or nothing but
    // values. Of the text above it, the last record of that width is the header, unless it only
    // adds units to the one before.
    if (StartsWithColumnNumbers())
    {
        m_nextFirst = 1;
        return;
    }
    for (; m_nextFirst < m_first.size(); ++m_nextFirst)
    {
        m_dialect.Split(m_first[m_nextFirst], m_cells);
        const bool number = std::any_of(m_cells.begin(), m_cells.end(), TableDialect::IsNumber);
        const bool values = std::all_of(m_cells.begin(), m_cells.end(), [](auto cell) {
            return TableDialect::IsNumber(cell) || IsMissing(cell);
        });
        while (m_cells.size() > GetWidth() && m_cells.back().empty())
        {
            m_cells.pop_back();
        }
        const auto missing =
            static_cast<size_t>(std::count_if(m_cells.begin(), m_cells.end(), IsMissing));
        if (m_cells.size() == GetWidth() && IsMissing(m_cells[0]) && 2 * missing > GetWidth() &&
            m_cells.size() > missing)
        {
            return; // a row with little but its label
        }
        if (values || (number && m_cells.size() == GetWidth()))
        {
            return;
        }
        const std::string_view first = m_cells[0];
        if (!m_header.empty() && first.find_first_of("0123456789") == 0 &&
            (GetWidth() == 1 || first.find_first_not_of("0123456789-./:_ ") > 7))
        {
            return; // a mistyped first value is no second title, nor is a row that starts with a
                    // date
        }
        if (m_cells.size() + 1 == GetWidth() &&
            m_first.back().find_last_of(",;\t") + 1 == m_first.back().size())
        {
            m_cells.emplace_back(); // only the rows end with a separator
        }
        if (m_cells.size() + 1 == GetWidth() && m_first[m_nextFirst][0] == '"' &&
            m_first.back()[0] == '"')
        {
            m_cells.emplace(m_cells.begin()); // R names no column for its row names
        }
        if (m_cells.size() != GetWidth())
        {
            continue;
        }
        const bool units = !m_header.empty() && !m_header.back().empty() &&
                           std::any_of(m_cells.begin(), m_cells.end(), IsUnit);
        m_header.resize(GetWidth());
        for (size_t column = 0; column < GetWidth(); ++column)
        {
            const std::string_view cell = m_cells[column];
            m_header[column] =
                !units ? std::string(cell)
                       : m_header[column] +
                             (IsMissing(cell) || boost::iends_with(m_header[column], cell)
                                  ? ""
                                  : Concat(' ', cell));
        }
    }
    if (m_first.size() == 1)
    {
        Fail(GetPath(), " has no rows of numbers, only ", Quote(m_first[0]));
    }
    m_nextFirst = StartsWithNames() ? 1 : 0;
    m_dialect.Split(m_first[0], m_cells);
    m_header.assign(m_cells.begin(), m_cells.end());
    m_header.resize(m_nextFirst * GetWidth());
}

bool
TableReader::StartsWithColumnNumbers()
{
    // As pandas writes columns that have no names: 0, 1, 2, perhaps with an index before and names
    // after.
    std::vector<std::string_view> first;
    m_dialect.Split(m_first[0], first);
    const size_t begin = first[0].empty() ? 1 : 0;
    const size_t from = begin < first.size() && first[begin] == "1" ? 1 : 0;
    size_t end = begin;
    while (end < first.size() && first[end] == std::to_string(from + end - begin))
    {
        ++end;
    }
    if (first.size() != GetWidth() || end - begin < 2 + from ||
        std::any_of(first.begin() + static_cast<ptrdiff_t>(end),
                    first.end(),
                    TableDialect::IsNumber))
    {
        return false;
    }
    // They are names if the rows below have fractions where these have none.
    size_t fractions = 0;
    for (const std::string& record : m_first)
    {
        m_dialect.Split(record, m_cells);
        const auto whole = [](std::string_view cell) {
            return cell.find_first_of(".,") == std::string_view::npos;
        };
        fractions +=
            m_cells.size() >= end && std::none_of(&m_cells[begin], m_cells.data() + end, whole) ? 1
                                                                                                : 0;
    }
    if (fractions >= 2 && 4 * fractions >= 3 * (m_first.size() - 1) &&
        (end - begin > 2 || m_first[0].find(',') != std::string::npos))
    {
        m_header.assign(first.begin(), first.end());
        return true;
    }
    m_mayBeNumbered = from == 0 && end - begin > 2 && m_first.size() > 20;
    return false;
}

void
TableReader::TakeCommentAsHeader()
{
    // As NumPy writes one. Any comment has the width of one column, so there it must end in a unit.
    m_dialect.Split(m_comment, m_cells);
    const std::string_view last = m_cells.back().substr(m_cells.back().find_last_of("_ ") + 1);
    if (m_header.empty() && m_cells.size() == GetWidth() && (GetWidth() > 1 || IsUnit(last)) &&
        std::none_of(m_cells.begin(), m_cells.end(), TableDialect::IsNumber))
    {
        m_header.assign(m_cells.begin(), m_cells.end());
    }
}

bool
TableReader::StartsWithNames()
{
    // In a table of nothing but text, a name is what does not come again in its column.
    std::vector<std::string_view> first;
    m_dialect.Split(m_first[0], first);
    return std::none_of(m_first.begin() + 1, m_first.end(), [&](const std::string& record) {
        m_dialect.Split(record, m_cells);
        const size_t common = std::min(first.size(), m_cells.size());
        return !std::equal(first.data(),
                           first.data() + common,
                           m_cells.data(),
                           std::not_equal_to<>());
    });
}

std::string
TableReader::GetLabel(size_t column) const
{
    return m_header.empty() || m_header[column].empty() ? Concat(column + 1) : m_header[column];
}

size_t
TableReader::FindColumn(const std::string& label, const std::string& setting) const
{
    std::vector<size_t> found;
    const bool exact = std::count(m_header.begin(), m_header.end(), label) > 0;
    for (size_t column = 0; column < m_header.size(); ++column)
    {
        if (exact ? m_header[column] == label : boost::iequals(m_header[column], label))
        {
            found.push_back(column);
        }
    }
    if (found.size() > 1)
    {
        Fail(setting,
             ": columns ",
             found[0] + 1,
             " and ",
             found[1] + 1,
             " of ",
             GetPath(),
             " are both named ",
             Quote(label),
             "; give the number");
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
         m_header.empty() || GetWidth() > 50 ? Concat("columns 1 to ", GetWidth())
                                             : ListOf(m_header));
}

bool
TableReader::Next()
{
    std::string_view record;
    if (m_nextFirst < m_first.size())
    {
        m_line = m_firstLines[m_nextFirst];
        record = m_first[m_nextFirst++];
    }
    else if (!ReadRecord(record))
    {
        return false;
    }
    m_dialect.Split(record, m_cells);
    while (m_cells.size() > GetWidth() && m_cells.back().empty())
    {
        m_cells.pop_back();
    }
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

bool
TableReader::IsMissing(std::string_view cell)
{
    return cell.empty() || cell == "-" || cell == "?" || cell == "NA" || cell == "#N/A" ||
           boost::iequals(cell, "n/a") || boost::iequals(cell, "nan") ||
           boost::iequals(cell, "null");
}

void
TableReader::RefuseNumber(size_t column, const char* advice) const
{
    const std::string_view cell = m_cells[column];
    const std::string place = Concat(Where(), ", column ", GetLabel(column), ": ");
    if (cell.empty())
    {
        Fail(place, "the value is missing");
    }
    if (TableDialect::IsNumber(cell) && !IsMissing(cell) &&
        cell.find_first_of(".,") != std::string_view::npos)
    {
        Fail(place,
             Quote(cell),
             " could hold a decimal mark or a thousands separator; save the file with commas "
             "between cells and decimal points");
    }
    Fail(place,
         Quote(cell),
         " is not a finite number",
         IsMissing(cell) || ToNumber(cell) ? "" : advice);
}

} // namespace ns3::sew
