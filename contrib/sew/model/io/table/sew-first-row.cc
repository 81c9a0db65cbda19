// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-first-row.h"

#include <algorithm>
#include <set>

namespace ns3::sew
{

namespace
{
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
} // namespace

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

} // namespace ns3::sew
