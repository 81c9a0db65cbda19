// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-cell.h"
#include "ns3/sew-table-dialect.h"

namespace ns3::sew
{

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

    size_t CountDistinct() const;
};

/**
 * Where a table's names and data start, from its first records. A record that could be data is
 * data. Names are the last record above it that could not be, and what stands above them is a
 * title.
 */
struct TableLayout
{
    /// `hasHeader` settles whether there are names. `comment` is the last before any record.
    TableLayout(const std::vector<std::string>& records,
                const std::string& comment,
                TableDialect& dialect,
                std::optional<bool> hasHeader);

    size_t firstRow = 0;             ///< among the records; past them if there is no data
    std::vector<std::string> header; ///< empty without names
    bool mayStartWithNames = false;  ///< the first row is taken as data, but is unlike the rest
    size_t titles = 0;               ///< the records above the header, or above the data
    bool headerInComment = false;
    std::vector<ColumnSample> columns;
};

} // namespace ns3::sew
