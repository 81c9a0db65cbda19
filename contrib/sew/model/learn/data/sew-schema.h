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

/// What labels are compared by: 1 and 1.0 are one class.
std::string ToLabelKey(const std::string& label);

/// The same for a cell whose number, or NaN, is known.
std::string ToCellKey(std::string_view cell, double number);

/// The columns that a model was trained on.
struct Schema
{
    /// In `dates`, for times of day.
    static constexpr const char* NO_DATE = "none";

    size_t features = 0;
    std::vector<std::string> names; ///< of the features; empty without a header
    std::map<size_t, std::vector<std::string>> categories; ///< for each feature of text, by code
    std::map<size_t, std::string>
        dates; ///< for each feature of dates, their order, such as "dmy" or ""
    std::vector<size_t>
        ignored; ///< the places in the file of the columns that were left out, rising
    std::vector<std::string> ignoredNames; ///< the same for a report
    std::optional<size_t> labelColumn;     ///< where the label stood among the features
    std::string labelName;
    bool toldNoHeader = false;       ///< the user said that the first row is data
    std::vector<std::string> labels; ///< the text of each label's code; empty if labels are numbers

    /// The text of a value in the label column.
    std::string GetLabel(double value) const;

    /// For a report: the columns that were left out, and those read as categories and as dates.
    std::map<std::string, std::string> Describe() const;

    /// Takes these features out, in rising order. The caller adds them to `ignored`.
    void RemoveFeatures(const std::vector<size_t>& gone);

    /// Roughly what its texts take in memory.
    size_t GetBytes() const;

    /// The same for one, with the copies made while reading and saving.
    static size_t GetBytes(std::string_view text)
    {
        return 4 * (sizeof(std::string) + text.size());
    }

    /// Adds its keys to a model's document.
    void Save(nlohmann::json& document) const;

    /// Reads them back. It is an Error if they do not agree with each other.
    void Load(const nlohmann::json& document);
};

} // namespace ns3::sew
