// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-clock.h"
#include "ns3/sew-data-set.h"
#include "ns3/sew-table-reader.h"

#include <set>

namespace ns3::sew
{

/// Which columns of a file are features, and which is the label. All count from 0.
struct ColumnChoice
{
    std::vector<size_t> features;
    std::optional<size_t> label;
};

/**
 * Chooses by place among `columns`, and records the choice in the schema. `label` and `ignored` are
 * those that the request names, or that must not be learnt. For a trained model, a file with all
 * the columns of its training data loses the same ones.
 */
ColumnChoice ChooseByPlace(const std::string& path,
                           const std::vector<size_t>& columns,
                           std::optional<size_t> label,
                           std::set<size_t> ignored,
                           const DataRequest& request,
                           Schema& schema);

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
