// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-column-sample.h"

namespace ns3::sew
{

/// What a first row of numbers most likely is.
enum class FirstRow
{
    DATA,
    DOUBTFUL,
    NAMES,
};

/// Names can be numbers: wavelengths, years, or the 0, 1, 2 that pandas writes.
FirstRow JudgeFirstRow(const CellRows& rows,
                       size_t first,
                       const std::vector<ColumnSample>& columns);

} // namespace ns3::sew
