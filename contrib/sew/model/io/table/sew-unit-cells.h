// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-table-reader.h"
#include "ns3/sew-unit-names.h"

#include <map>

namespace ns3::sew
{

/// A column of numbers whose unit may stand in its name, in its cells or in a column of its own.
class UnitCells
{
  public:
    /// FindDataUnit or FindTimeUnit.
    using Finder = std::optional<Unit> (*)(std::string_view);

    /// No column yet.
    UnitCells() = default;

    /// `own` is the column, and `named` the unit in its name. `find` reads a unit in a cell.
    UnitCells(const TableReader& table, size_t own, std::optional<Unit> named, Finder find);

    /// Takes the unit that a setting gives, which must agree with any that the file states.
    /// `setting` and `noun` are for messages, as SettingNames has them.
    void Give(const Unit& given,
              const std::string& setting,
              const std::string& noun,
              const TableReader& table);

    /// The row's value times its unit's factor; NaN if it is missing.
    double Read(TableReader& table)
    {
        const double number = m_unitColumn ? NAN : table.FindNumber(column);
        return std::isnan(number) ? Read(table, table.GetCell(column)) : number * unit->factor;
    }

    /// The same for a part of the row's cell.
    double Read(TableReader& table, std::string_view text);

    size_t column = 0;
    std::optional<Unit> unit; ///< of the cells that state none; else that of the first cell

  private:
    double FindFactor(const std::string& name, const TableReader& table) const;

    Finder m_find = nullptr;
    std::string m_setting; ///< that gives the unit, if the file states none
    std::optional<size_t> m_unitColumn;
    std::map<std::string, double, std::less<>> m_found; ///< the factors of the cells' units
};

} // namespace ns3::sew
