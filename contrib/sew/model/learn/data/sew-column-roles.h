// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-column-choice.h"

#include "ns3/sew-clock.h"

namespace ns3::sew
{

/// What each column of a text table is to a learner.
struct ColumnRoles
{
    struct Feature
    {
        size_t column;
        CellKind kind; ///< NUMBER, CLOCK or TEXT; MISSING if the first rows do not show it
        DateOrder order = DateOrder::UNKNOWN;
        bool insisted = false; ///< the request wants it learnt
    };

    /// Fills the schema's columns. What would be a guess is an Error with all such questions.
    ColumnRoles(const TableReader& table, const DataRequest& request, Schema& schema);

    std::vector<Feature> features;
    std::optional<size_t> label;
    size_t firstColumn = 0; ///< the schema's places count from here
};

} // namespace ns3::sew
