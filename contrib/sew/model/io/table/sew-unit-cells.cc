// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-unit-cells.h"

#include "ns3/sew-error.h"

#include <algorithm>

namespace ns3::sew
{

UnitCells::UnitCells(const TableReader& table, size_t own, std::optional<Unit> named, Finder find)
    : column(own),
      unit(std::move(named)),
      m_find(find)
{
    const auto firstOf = [&table](size_t other) {
        const auto& cells = table.GetSample(other).cells;
        return cells.empty() ? std::string_view() : cells[0];
    };
    // A column of units is the next one, or one nearby that is named so.
    for (size_t other = column - std::min<size_t>(column, 3);
         other < std::min(column + 4, table.GetWidth());
         ++other)
    {
        const bool next = other == column + 1;
        if ((next ||
             (!m_unitColumn && !unit && HasWordAmong(table.GetLabel(other), "unit units"))) &&
            find(firstOf(other)))
        {
            m_unitColumn = other;
        }
    }
    const auto& cells = table.GetSample(column).cells;
    const bool values = table.GetSample(column).kind != CellKind::TEXT;
    for (size_t row = 0; values && row < cells.size() && !unit; ++row)
    {
        unit = find(m_unitColumn ? firstOf(*m_unitColumn) : SplitQuantity(cells[row]).second);
    }
}

void
UnitCells::Give(const Unit& given,
                const std::string& setting,
                const std::string& noun,
                const TableReader& table)
{
    if (unit && !(*unit == given))
    {
        Fail(setting + ": column " + table.GetLabel(column) + " of " + table.GetPath(),
             " states " + unit->name + ", not " + given.name + "; leave the " + noun +
                 " out, or mend the file");
    }
    m_setting = unit ? "" : setting;
    unit = given;
}

double
UnitCells::Read(TableReader& table, std::string_view text)
{
    if (IsMissing(text))
    {
        return NAN;
    }
    auto [digits, name] = SplitQuantity(text);
    name = name.empty() && m_unitColumn ? table.GetCell(*m_unitColumn) : name;
    const double number = table.FindNumber(digits);
    if (std::isnan(number))
    {
        table.GetNumber(column); // which names the cause
    }
    auto found = m_found.find(name);
    if (found == m_found.end())
    {
        found = m_found.emplace(name, FindFactor(std::string(name), table)).first;
    }
    return number * found->second;
}

double
UnitCells::FindFactor(const std::string& name, const TableReader& table) const
{
    // A prefix alone is certain only before plain bits: tools count bytes by 1,000 or by 1,024.
    const bool prefix = IsAmong(name, "k K M G") && m_find == FindDataUnit;
    const auto own =
        name.empty() ? unit : m_find(prefix && unit->factor == 1 ? name + unit->name : name);
    if (!own || own->amount != unit->amount)
    {
        Fail(table.Where(column) + Quote(name) + " is no unit like " + unit->name,
             prefix ? "; write each cell's unit in full, as in 5.2 Mbit/s or 5.2 MiB" : "",
             prefix && !m_setting.empty()
                 ? ", or give " + m_setting + "=bps if they are bits a second"
                 : "");
    }
    return own->factor;
}

} // namespace ns3::sew
