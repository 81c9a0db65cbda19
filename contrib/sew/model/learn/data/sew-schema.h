// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

namespace ns3::sew
{

/// Whether a cell of the label column holds no label. A dash can be a class.
inline bool
IsMissingLabel(std::string_view cell)
{
    return cell.empty() || cell == "?" || cell == "NA" || cell == "nan" || cell == "NaN";
}

/// The columns that a model was trained on.
struct Schema
{
    size_t features = 0;
    std::vector<std::string> names; ///< of the features; empty without a header
    std::map<size_t, std::vector<std::string>> categories; ///< for each feature of text, by code
    std::optional<size_t> labelColumn; ///< where the label stood among the features
    std::string labelName;
    std::vector<std::string> labels; ///< the text of each label's code; empty if labels are numbers

    /// The text of a value in the label column.
    std::string GetLabel(double value) const;

    /// Roughly what its texts take in memory.
    size_t GetBytes() const;

    void Save(nlohmann::json& document) const;
    void Load(const nlohmann::json& document);
};

} // namespace ns3::sew
