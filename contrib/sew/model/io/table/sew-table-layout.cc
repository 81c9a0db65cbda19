// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-table-layout.h"

#include "ns3/sew-first-row.h"

#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>

namespace ns3::sew
{

namespace
{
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
                ++(kind == CellKind::QUANTITY &&
                           (IsUnitCell(unit) || unit.empty() || HasBarePrefix(cell))
                       ? broken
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

/// Whether a record of names under others is their units. If so it adds them to those.
bool
AddUnits(const Cells& cells, std::vector<std::string>& header)
{
    const auto isUnit = [](auto cell) {
        return IsMissing(cell) || cell[0] == '(' || cell[0] == '[' || IsUnitCell(cell);
    };
    if (header.size() < 2 || std::any_of(header.begin() + 1, header.end(), IsMissing) ||
        std::none_of(cells.begin() + (cells[0].empty() ? 1 : 0), cells.end(), isUnit))
    {
        return false;
    }
    for (size_t column = 0; column < header.size(); ++column)
    {
        const std::string cell(cells[column]);
        header[column] +=
            IsMissing(cell) || boost::iends_with(header[column], cell) ? "" : ' ' + cell;
    }
    return true;
}

/// Sets the header, the titles and the first row by the records that could not be data.
void
FindNames(const CellRows& rows,
          const std::vector<std::string>& records,
          const std::vector<ColumnSample>& body,
          TableLayout& layout)
{
    const bool allText = std::all_of(body.begin(), body.end(), [](const ColumnSample& column) {
        return column.kind <= CellKind::TEXT;
    });
    for (size_t row = 0; row < rows.size(); ++row)
    {
        const auto names =
            ToNames(rows[row], body, records[row][0] == '"' && records.back()[0] == '"');
        const Likeness like(rows, row, names.value_or(rows[row]), body);
        const bool whole = rows[row].size() == body.size();
        const bool later = !layout.header.empty();
        if (whole && like.words == 0 && like.values + like.broken + like.repeated > 0)
        {
            return;
        }
        if (names && (allText ? !later && like.gaps + like.repeated == 0 &&
                                    !std::all_of(names->begin(), names->end(), IsMissing)
                              : like.words > 0 && like.values == 0 &&
                                    !(later && like.repeated + like.broken > 0)))
        {
            if (!AddUnits(*names, layout.header))
            {
                layout.header.assign(names->begin(), names->end());
                layout.titles = row;
            }
            layout.firstRow = row + 1;
        }
        else if (layout.firstRow == row && !whole && !allText)
        {
            // A line of another width is a title, unless it starts as a row does.
            const Likeness start(rows, row, {rows[row][0]}, body);
            layout.firstRow +=
                start.values + start.repeated == 0 && !(later && like.values > 0) ? 1 : 0;
        }
    }
}
} // namespace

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
    FindNames(rows, records, body, *this);
    if (hasHeader == false && !header.empty())
    {
        firstRow = 0;
        header.clear();
    }
    titles = header.empty() ? firstRow : titles;
    columns = SampleColumns(rows, firstRow, dialect);
    if (header.empty() && hasHeader != false && firstRow < rows.size())
    {
        // Without a row of words, the names are in the cells, in a comment, or numbers.
        Cells commented;
        dialect.Split(comment, commented);
        const auto names = hasHeader ? std::nullopt : ToNames(commented, body, false);
        const FirstRow first = hasHeader ? FirstRow::NAMES : JudgeFirstRow(rows, firstRow, columns);
        if (!dialect.GetKeys().empty())
        {
            header = dialect.GetKeys();
        }
        // Any comment has the width of one column, so there it must state a unit.
        else if (names && (body.size() > 1 || DataUnitIn(comment)) &&
                 std::none_of(names->begin(), names->end(), ToNumberWithAnyMark))
        {
            header.assign(names->begin(), names->end());
            headerInComment = true;
        }
        else if (first == FirstRow::NAMES)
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
