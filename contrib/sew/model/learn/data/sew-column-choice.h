// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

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

/// Finds a model's columns by their names. A repeated name is matched in order.
ColumnChoice ChooseByName(const TableReader& table,
                          const Schema& model,
                          std::optional<size_t> label);

} // namespace ns3::sew
