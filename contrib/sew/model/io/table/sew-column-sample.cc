// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-column-sample.h"

#include <algorithm>
#include <array>
#include <set>

namespace ns3::sew
{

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

ColumnSample
ColumnSample::WithUnits(std::optional<Unit> (*find)(std::string_view)) const
{
    ColumnSample sample = *this;
    if (kind == CellKind::QUANTITY)
    {
        sample.numbers.clear();
        for (const std::string& cell : cells)
        {
            const auto [digits, unit] = SplitQuantity(SplitRange(cell).first);
            sample.numbers.push_back(ToNumberWithAnyMark(digits).value_or(0) *
                                     find(unit).value_or(Unit()).factor);
        }
    }
    return sample;
}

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

} // namespace ns3::sew
