// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-table-dialect.h"

#include "ns3/sew-cell.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <map>

namespace ns3::sew
{

namespace
{
bool
IsBlank(char c)
{
    return c == ' ' || c == '\t';
}

inline std::string_view
Trim(std::string_view text)
{
    while (!text.empty() && IsBlank(text.front()))
    {
        text.remove_prefix(1);
    }
    while (!text.empty() && IsBlank(text.back()))
    {
        text.remove_suffix(1);
    }
    return text;
}

std::string_view
WithoutKey(std::string_view cell)
{
    return Trim(cell.substr(cell.find('=') + 1));
}

bool
HoldsValue(std::string_view cell)
{
    return KindOf(WithoutKey(cell)) > CellKind::TEXT;
}

/// Whether the mark in a number could be a thousands separator, as in 1,234.
bool
CouldGroup(std::string_view cell, size_t mark)
{
    const size_t first = cell.find_first_not_of("+-");
    return cell.size() == mark + 4 && mark > first && mark - first <= 3 && cell[first] != '0' &&
           cell.find_first_of("eE") == std::string_view::npos;
}
} // namespace

TableDialect::TableDialect(const std::vector<std::string>& records)
{
    // The separator is the first that divides most records. Commas come after tabs and semicolons
    // because files with those may use the comma as decimal mark.
    std::vector<std::string_view> cells;
    for (const char separator : {'\t', ';', '|', ',', ' '})
    {
        m_separator = separator;
        std::map<size_t, size_t> widths;
        size_t undivided = 0;
        for (const auto& record : records)
        {
            Divide(record, cells);
            // Text alone does not show blanks to be separators: "Rate (Mbps)" is one name.
            if (separator == ' ' && std::none_of(cells.begin(), cells.end(), HoldsValue))
            {
                continue;
            }
            ++(cells.size() > 1 ? widths[cells.size()] : undivided);
        }
        const auto common = std::max_element(widths.begin(), widths.end(), [](auto a, auto b) {
            return a.second < b.second;
        });
        if (common != widths.end() && common->second >= undivided)
        {
            m_width = common->first;
            break;
        }
    }
    if (m_width == 1)
    {
        m_separator = ',';
    }
    FindKeys(records.back());
    for (const auto& record : records)
    {
        Split(record, cells);
        for (const auto cell : cells)
        {
            Read(cell);
        }
    }
}

void
TableDialect::FindKeys(const std::string& record)
{
    std::vector<std::string_view> cells;
    Split(record, cells);
    const auto keyed = [](std::string_view cell) {
        return cell.find('=') > 0 && cell.find('=') < cell.size() - 1;
    };
    if (cells.size() == m_width && !cells[0].empty() &&
        std::all_of(cells.begin(), cells.end(), keyed) &&
        std::any_of(cells.begin(), cells.end(), HoldsValue))
    {
        for (const auto cell : cells)
        {
            m_keys.emplace_back(Trim(cell.substr(0, cell.find('='))));
        }
    }
}

void
TableDialect::Split(std::string_view record, std::vector<std::string_view>& cells) const
{
    Divide(record, cells);
    while (cells.size() > m_width && cells.back().empty())
    {
        cells.pop_back();
    }
    for (size_t i = 0; i < m_keys.size() && i < cells.size(); ++i)
    {
        // A cell under another name keeps it, and so is no value of this column.
        cells[i] = Trim(cells[i].substr(0, cells[i].find('='))) == m_keys[i] ? WithoutKey(cells[i])
                                                                             : cells[i];
    }
}

inline void
TableDialect::Divide(std::string_view record, std::vector<std::string_view>& cells) const
{
    cells.clear();
    const char separator = m_separator;
    const bool blanks = separator == ' ';
    const char twin = blanks ? '\t' : separator;
    record = blanks ? Trim(record) : record;
    const char* const end = record.data() + record.size();
    for (const char* at = record.data();; ++at)
    {
        while (at < end && (*at == ' ' || (blanks && *at == '\t')))
        {
            ++at;
        }
        const char* const start = at;
        if (at < end && *at == '"')
        {
            bool open = false;
            for (; at < end && (open || *at == '"'); ++at)
            {
                open ^= *at == '"';
            }
        }
        while (at < end && *at != separator && *at != twin)
        {
            ++at;
        }
        std::string_view cell = Trim({start, static_cast<size_t>(at - start)});
        if (cell.size() > 1 && cell.front() == '"' && cell.back() == '"')
        {
            cell = Trim(cell.substr(1, cell.size() - 2));
        }
        cells.emplace_back(cell.data(), cell.size());
        if (at == end)
        {
            return;
        }
    }
}

std::optional<double>
TableDialect::ReadAnyMark(std::string_view cell)
{
    if (m_decimal == '.')
    {
        return ToNumber(cell);
    }
    const size_t at = cell.find_first_of(".,");
    if (at == std::string_view::npos)
    {
        return ToNumber(cell);
    }
    const auto value = ToNumberWithAnyMark(cell);
    if (value && m_decimal == 0 && !CouldGroup(cell, at))
    {
        m_decimal = cell[at];
    }
    const char usual = m_separator == ';' ? ',' : '.';
    return cell[at] == (m_decimal != 0 ? m_decimal : usual) ? value : std::nullopt;
}

} // namespace ns3::sew
