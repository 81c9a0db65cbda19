// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-table-layout.h"

#include "ns3/sew-unit-names.h"

#include <algorithm>
#include <array>
#include <boost/algorithm/string.hpp>
#include <set>

namespace ns3::sew
{

namespace
{
using Cells = std::vector<std::string_view>;
using CellRows = std::vector<Cells>;

/// Of the rows from `first` that have the table's width.
std::vector<ColumnSample>
SampleColumns(const CellRows& rows, size_t first, TableDialect& dialect)
{
    std::vector<ColumnSample> columns(dialect.GetWidth());
    for (size_t column = 0; column < columns.size(); ++column)
    {
        ColumnSample& sample = columns[column];
        std::array<size_t, 5> counts{};
        for (size_t row = first; row < rows.size(); ++row)
        {
            const auto cell = rows[row].size() == columns.size() ? rows[row][column] : "";
            sample.blank = sample.blank && cell.empty();
            if (const CellKind kind = KindOf(cell); kind != CellKind::MISSING)
            {
                const size_t count = ++counts[static_cast<size_t>(kind)];
                const size_t most = counts[static_cast<size_t>(sample.kind)];
                sample.kind =
                    count > most || (count == most && kind != CellKind::TEXT) ? kind : sample.kind;
                sample.cells.emplace_back(cell);
            }
            if (const double number = dialect.Read(cell); std::isfinite(number))
            {
                sample.numbers.push_back(number);
            }
        }
    }
    return columns;
}

bool
IsUnitCell(std::string_view cell)
{
    cell = cell.size() > 2 && (cell[0] == '(' || cell[0] == '[') ? cell.substr(1, cell.size() - 2)
                                                                 : cell;
    return FindTimeUnit(cell) || FindDataUnit(cell);
}

/// A record against the body of the table, cell by cell.
struct Likeness
{
    Likeness(const CellRows& rows,
             size_t row,
             const Cells& cells,
             const std::vector<ColumnSample>& body)
    {
        for (size_t column = 0; column < std::min(cells.size(), body.size()); ++column)
        {
            const std::string_view cell = cells[column];
            const CellKind kind = KindOf(cell);
            const CellKind usual = body[column].kind;
            const auto repeats = [&](const Cells& later) {
                return later.size() == body.size() && later[column] == cell;
            };
            if (kind == CellKind::MISSING)
            {
                gaps += column > 0 && !body[column].blank ? 1 : 0;
            }
            else if (usual != CellKind::TEXT && (kind == usual || kind == CellKind::NUMBER))
            {
                ++values;
            }
            else if (std::any_of(rows.begin() + static_cast<ptrdiff_t>(row) + 1,
                                 rows.end(),
                                 repeats))
            {
                ++repeated;
                words += usual == CellKind::NUMBER || usual == CellKind::CLOCK ? 1 : 0;
            }
            else if (usual != CellKind::TEXT && usual != CellKind::MISSING)
            {
                // 12 Mbps or a mistyped 1O0 is no name, but 5G is.
                const auto unit = SplitQuantity(cell).second;
                ++(kind == CellKind::QUANTITY && (unit.empty() || IsUnitCell(unit)) ? broken
                                                                                    : words);
            }
        }
    }

    size_t values = 0;   ///< in columns of such values
    size_t words = 0;    ///< in columns of values
    size_t broken = 0;   ///< neither, in columns of values
    size_t repeated = 0; ///< other cells that come again in their column
    size_t gaps = 0;
};

/// The record's cells as names, if it has one for each column.
std::optional<Cells>
ToNames(Cells cells, const std::vector<ColumnSample>& body, bool quoted)
{
    // Blanks also divide "Time (s)" from its unit.
    for (size_t i = cells.size(); cells.size() > body.size() && --i > 0;)
    {
        const char* start = cells[i - 1].data();
        if (cells[i].find_first_of("([") == 0 &&
            start + cells[i - 1].size() + 1 == cells[i].data() && start[cells[i - 1].size()] == ' ')
        {
            cells[i - 1] = {start, cells[i - 1].size() + 1 + cells[i].size()};
            cells.erase(cells.begin() + static_cast<ptrdiff_t>(i));
        }
    }
    if (cells.size() + 1 == body.size() && (body.back().blank || quoted))
    {
        // Only the rows end with a separator; or R names no column for its row names.
        cells.emplace(body.back().blank ? cells.end() : cells.begin());
    }
    return cells.size() == body.size() ? std::optional(cells) : std::nullopt;
}

bool
IsWhole(std::string_view cell)
{
    return cell.find_first_of(".,eE") == std::string_view::npos;
}

/// Whether a column's first cell is what no other in it is like.
bool
StandsOut(const ColumnSample& column)
{
    const auto& cells = column.cells;
    if (cells.size() < 9)
    {
        return false;
    }
    if (column.numbers.size() < cells.size())
    {
        return std::count(cells.begin(), cells.end(), cells[0]) == 1 &&
               2 * column.CountDistinct() < cells.size();
    }
    const auto [low, high] = std::minmax_element(column.numbers.begin() + 1, column.numbers.end());
    return std::abs(column.numbers[0] - (*low + *high) / 2) > 2 * (*high - *low) + 1 ||
           (IsWhole(cells[0]) && 4 * std::count_if(cells.begin(), cells.end(), IsWhole) <=
                                     static_cast<ptrdiff_t>(cells.size()));
}

/// Whether the row is the 0, 1, 2 that pandas writes for columns without names: above an index, or
/// above fractions.
bool
NumbersColumns(const Cells& cells, const std::vector<ColumnSample>& columns)
{
    const size_t index = cells[0].empty() ? 1 : 0;
    const size_t from = cells[index] == "1" ? 1 : 0;
    size_t end = index;
    size_t whole = 0;
    size_t below = 0;
    for (; end < cells.size() && cells[end] == std::to_string(from + end - index); ++end)
    {
        whole += std::count_if(columns[end].cells.begin() + 1, columns[end].cells.end(), IsWhole);
        below += columns[end].cells.size() - 1;
    }
    if (std::any_of(cells.begin() + static_cast<ptrdiff_t>(end), cells.end(), ToNumberWithAnyMark))
    {
        return false;
    }
    return (index == 1 && end > 1 && columns[0].Counts()) ||
           (end - index >= 2 + from && (end - index > 2 ? 4 * whole <= below : whole == 0));
}

/// Whether a row has three or more numbers, and they rise evenly.
bool
RisesEvenly(const Cells& cells)
{
    std::vector<double> numbers;
    for (const auto cell : cells)
    {
        if (const auto number = ToNumberWithAnyMark(cell); number && !IsMissing(cell))
        {
            numbers.push_back(*number);
        }
    }
    for (size_t i = 2; i < numbers.size(); ++i)
    {
        if (numbers[i] - numbers[i - 1] != numbers[1] - numbers[0])
        {
            return false;
        }
    }
    return numbers.size() > 2 && numbers[1] > numbers[0];
}

enum class FirstRow
{
    DATA,
    DOUBTFUL,
    NAMES,
};

/// Names can be numbers: wavelengths, years, or the 0, 1, 2 that pandas writes.
FirstRow
JudgeFirstRow(const CellRows& rows, size_t first, const std::vector<ColumnSample>& columns)
{
    const Cells& cells = rows[first];
    if (cells.size() != columns.size() || cells.size() < 2 || rows.size() < first + 3 ||
        std::set(cells.begin(), cells.end()).size() < cells.size())
    {
        return FirstRow::DATA;
    }
    if (NumbersColumns(cells, columns))
    {
        return FirstRow::NAMES;
    }
    size_t odd = 0;
    bool word = false;
    for (size_t column = 0; column < cells.size(); ++column)
    {
        const CellKind kind = KindOf(cells[column]);
        odd += kind != CellKind::MISSING && StandsOut(columns[column]) ? 1 : 0;
        word = word || (kind == CellKind::TEXT && (columns[column].kind == CellKind::NUMBER ||
                                                   columns[column].kind == CellKind::CLOCK));
    }
    const bool most = 2 * odd > cells.size();
    const bool alone =
        rows.size() > first + 20 && RisesEvenly(cells) &&
        std::none_of(rows.begin() + static_cast<ptrdiff_t>(first) + 1, rows.end(), RisesEvenly);
    return word || most || alone ? FirstRow::DOUBTFUL : FirstRow::DATA;
}

/// Sets the header and its record, if there is one of words. Returns the first record of data.
size_t
FindNames(const CellRows& rows,
          const std::vector<std::string>& records,
          const std::vector<ColumnSample>& body,
          std::vector<std::string>& header,
          size_t& titles)
{
    const bool allText = std::all_of(body.begin(), body.end(), [](const ColumnSample& column) {
        return column.kind == CellKind::TEXT || column.kind == CellKind::MISSING;
    });
    size_t next = 0;
    for (size_t row = 0; row < rows.size(); ++row)
    {
        const auto names =
            ToNames(rows[row], body, records[row][0] == '"' && records.back()[0] == '"');
        const Likeness like(rows, row, names.value_or(rows[row]), body);
        const bool later = !header.empty();
        if (rows[row].size() == body.size() && like.words == 0 &&
            like.values + like.broken + like.repeated > 0)
        {
            break;
        }
        if (names && (allText ? !later && like.gaps == 0 && like.repeated == 0 &&
                                    !std::all_of(names->begin(), names->end(), IsMissing)
                              : like.words > 0 && like.values == 0 &&
                                    !(later && like.repeated + like.broken > 0)))
        {
            const auto isUnit = [](auto cell) {
                return IsMissing(cell) || cell[0] == '(' || cell[0] == '[' || IsUnitCell(cell);
            };
            const bool units = later && body.size() > 1 &&
                               std::none_of(header.begin() + 1, header.end(), IsMissing) &&
                               std::any_of(names->begin() + (names->front().empty() ? 1 : 0),
                                           names->end(),
                                           isUnit);
            header.resize(body.size());
            for (size_t column = 0; column < body.size(); ++column)
            {
                const std::string cell((*names)[column]);
                const bool adds = !IsMissing(cell) && !boost::iends_with(header[column], cell);
                header[column] = !units ? cell : header[column] + (adds ? ' ' + cell : "");
            }
            titles = units ? titles : row;
            next = row + 1;
        }
        else if (next == row && rows[row].size() != body.size() && !allText)
        {
            // A line of another width is a title, unless it starts as a row does.
            const Likeness start(rows, row, {rows[row][0]}, body);
            next += start.values + start.repeated == 0 && !(later && like.values > 0) ? 1 : 0;
        }
    }
    return next;
}
} // namespace

bool
ColumnSample::Rises() const
{
    return numbers.size() > 1 && std::is_sorted(numbers.begin(), numbers.end()) &&
           numbers.front() < numbers.back();
}

bool
ColumnSample::Counts() const
{
    const auto skips = [](double before, double number) { return number != before + 1; };
    return Rises() && numbers.size() == cells.size() && (numbers[0] == 0 || numbers[0] == 1) &&
           std::adjacent_find(numbers.begin(), numbers.end(), skips) == numbers.end();
}

size_t
ColumnSample::CountDistinct() const
{
    return std::set<std::string_view>(cells.begin(), cells.end()).size();
}

TableLayout::TableLayout(const std::vector<std::string>& records,
                         const std::string& comment,
                         TableDialect& dialect,
                         std::optional<bool> hasHeader)
{
    CellRows rows(records.size());
    for (size_t row = 0; row < rows.size(); ++row)
    {
        dialect.Split(records[row], rows[row]);
    }
    // The body is the later half, or what follows the last line there that has only words.
    size_t bodyStart = rows.size() / 2;
    const auto valued = [](const Cells& cells) {
        return std::any_of(cells.begin(), cells.end(), [](auto cell) {
            return KindOf(cell) > CellKind::TEXT;
        });
    };
    if (rows.size() < 20 && valued(rows.back()))
    {
        bodyStart =
            std::max<size_t>(bodyStart,
                             rows.rend() - std::find_if_not(rows.rbegin(), rows.rend(), valued));
    }
    const auto body = SampleColumns(rows, bodyStart, dialect);
    firstRow = FindNames(rows, records, body, header, titles);
    if (hasHeader == false && !header.empty())
    {
        firstRow = 0;
        header.clear();
    }
    titles = header.empty() ? firstRow : titles;
    columns = SampleColumns(rows, firstRow, dialect);
    if (header.empty() && hasHeader != false && firstRow < rows.size())
    {
        Cells commented;
        dialect.Split(comment, commented);
        const FirstRow first = hasHeader ? FirstRow::NAMES : JudgeFirstRow(rows, firstRow, columns);
        header = dialect.GetKeys();
        // As NumPy and ns-3 write a header. Any comment has the width of one column, so there it
        // must state a unit.
        if (const auto names = ToNames(commented, body, false);
            header.empty() && names && !hasHeader && (body.size() > 1 || DataUnitIn(comment)) &&
            std::none_of(names->begin(), names->end(), ToNumberWithAnyMark))
        {
            header.assign(names->begin(), names->end());
            headerInComment = true;
        }
        else if (header.empty() && first == FirstRow::NAMES)
        {
            const Cells cells = ToNames(rows[firstRow], body, true).value_or(rows[firstRow]);
            header.assign(cells.begin(), cells.end());
            header.resize(body.size());
            columns = SampleColumns(rows, ++firstRow, dialect);
        }
        mayStartWithNames = header.empty() && first == FirstRow::DOUBTFUL;
    }
    if (!header.empty() && header[0].size() > 1 && header[0][0] == '#')
    {
        header[0].erase(0, 1);
    }
}

} // namespace ns3::sew
