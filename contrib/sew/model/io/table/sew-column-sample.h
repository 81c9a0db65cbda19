// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-cell.h"
#include "ns3/sew-table-dialect.h"
#include "ns3/sew-unit-names.h"

namespace ns3::sew
{

/// One row. They point into its record.
using Cells = std::vector<std::string_view>;

/// A table's first rows.
using CellRows = std::vector<Cells>;

/// What a column holds in a table's first rows.
struct ColumnSample
{
    CellKind kind = CellKind::MISSING; ///< that of most cells that are not missing
    std::vector<std::string> cells;    ///< without the missing ones
    std::vector<double> numbers;       ///< of the cells that are plain numbers
    bool blank = true;                 ///< all cells are empty

    /// Whether the numbers never fall, and end above their start.
    bool Rises() const;

    /// Whether the numbers count the rows, from 0 or 1.
    bool Counts() const;

    /// The different cells, as text.
    size_t CountDistinct() const;

    /// With the numbers that cells such as "0.2s" and "0.5-1.0" start with, times the units that
    /// `find` knows.
    ColumnSample WithUnits(std::optional<Unit> (*find)(std::string_view)) const;
};

/// Of the rows from `first` that have the table's width.
std::vector<ColumnSample> SampleColumns(const CellRows& rows, size_t first, TableDialect& dialect);

} // namespace ns3::sew
