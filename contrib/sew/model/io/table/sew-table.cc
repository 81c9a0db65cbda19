// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-table.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"

#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <iomanip>

namespace ns3::sew
{

namespace
{
std::string
CsvCell(const Table::Cell& cell)
{
    if (const double* number = std::get_if<double>(&cell))
    {
        return std::isnan(*number) ? "" : ToText(*number);
    }
    std::string text = std::get<std::string>(cell);
    if (text.find_first_of("=+-@\t\r") == 0 && !ToNumber(text))
    {
        text.insert(0, "'");
    }
    return text.find_first_of(",\"\r\n") == std::string::npos
               ? text
               : '"' + boost::replace_all_copy(text, "\"", "\"\"") + '"';
}

std::string
ShownCell(const Table::Cell& cell)
{
    const double* number = std::get_if<double>(&cell);
    if (number == nullptr)
    {
        return std::get<std::string>(cell);
    }
    if (std::isnan(*number))
    {
        return "";
    }
    return std::abs(*number) >= 1000 ? ToText(std::round(*number))
                                     : Concat(std::setprecision(4), *number);
}

/// Calls `put(row, column, cell)` for the header, as row 0, and every other cell.
template <typename Put>
void
ForEachCell(const Table& table, Put put)
{
    for (size_t row = 0; row <= table.rows.size(); ++row)
    {
        for (size_t column = 0; column < table.columns.size(); ++column)
        {
            put(row,
                column,
                row == 0 ? Table::Cell(table.columns[column]) : table.rows[row - 1].at(column));
        }
    }
}
} // namespace

std::string
Table::ToCsv() const
{
    std::string csv;
    ForEachCell(*this, [&](size_t, size_t column, const Cell& cell) {
        csv.append(CsvCell(cell)).push_back(column + 1 == columns.size() ? '\n' : ',');
    });
    return csv;
}

std::string
Table::ToHtml() const
{
    std::string html = "<table>";
    ForEachCell(*this, [&](size_t row, size_t column, const Cell& cell) {
        const char* tag = row == 0 ? "<th>" : "<td>";
        html.append(column == 0 ? "\n<tr>" : "").append(tag).append(EscapeHtml(ShownCell(cell)));
    });
    return html + "\n</table>\n";
}

std::string
Table::ToAlignedText() const
{
    std::vector<size_t> widths(columns.size());
    ForEachCell(*this, [&](size_t, size_t column, const Cell& cell) {
        widths[column] = std::max(widths[column], ShownCell(cell).size());
    });
    std::string text;
    ForEachCell(*this, [&](size_t, size_t column, const Cell& cell) {
        text += Concat(column == 0 ? std::left : std::right,
                       std::setw(static_cast<int>(widths[column])),
                       ShownCell(cell),
                       column + 1 == columns.size() ? "\n" : "  ");
    });
    return text;
}

std::string
EscapeHtml(const std::string& text)
{
    std::string html = boost::replace_all_copy(text, "&", "&amp;");
    boost::replace_all(html, "<", "&lt;");
    boost::replace_all(html, ">", "&gt;");
    return boost::replace_all_copy(html, "\"", "&quot;");
}

} // namespace ns3::sew
