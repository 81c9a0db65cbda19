// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-column-sample.h"

namespace ns3::sew
{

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
