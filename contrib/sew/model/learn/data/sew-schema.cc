// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-schema.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-table-reader.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

namespace ns3::sew
{

namespace
{
/// How many of the rising `numbers` are below this one.
size_t
CountBelow(const std::vector<size_t>& numbers, size_t number)
{
    return std::lower_bound(numbers.begin(), numbers.end(), number) - numbers.begin();
}

template <typename Value>
void
CloseGaps(std::map<size_t, Value>& byFeature, const std::vector<size_t>& gone)
{
    for (auto& [feature, value] : std::exchange(byFeature, {}))
    {
        if (!std::binary_search(gone.begin(), gone.end(), feature))
        {
            byFeature.emplace(feature - CountBelow(gone, feature), std::move(value));
        }
    }
}
} // namespace

std::string
ToLabelKey(const std::string& label)
{
    return ToCellKey(label, ToNumber(label).value_or(NAN));
}

std::string
ToCellKey(std::string_view cell, double number)
{
    return std::abs(number) < 1e15 ? ToText(number) : std::string(cell);
}

std::map<std::string, std::string>
Schema::Describe() const
{
    const auto list = [this](const auto& byFeature) {
        std::vector<std::string> labels;
        labels.reserve(byFeature.size());
        for (const auto& [feature, unused] : byFeature)
        {
            labels.push_back(names.empty() ? Concat("feature ", feature + 1) : names[feature]);
        }
        return ListOf(labels);
    };
    return {{"ignored_columns", ListOf(ignoredNames)},
            {"category_columns", list(categories)},
            {"date_columns", list(dates)}};
}

void
Schema::RemoveFeatures(const std::vector<size_t>& gone)
{
    features -= gone.size();
    CloseGaps(categories, gone);
    CloseGaps(dates, gone);
    std::vector<std::string> all = std::exchange(names, {});
    for (size_t feature = 0; feature < all.size(); ++feature)
    {
        if (!std::binary_search(gone.begin(), gone.end(), feature))
        {
            names.push_back(std::move(all[feature]));
        }
    }
    if (labelColumn)
    {
        *labelColumn -= CountBelow(gone, *labelColumn);
    }
}

std::string
Schema::GetLabel(double value) const
{
    return labels.empty() ? ToText(value) : labels.at(static_cast<size_t>(value));
}

size_t
Schema::GetBytes() const
{
    size_t bytes = 0;
    for (const auto& [feature, texts] : categories)
    {
        for (const std::string& text : texts)
        {
            bytes += GetBytes(text);
        }
    }
    return bytes;
}

void
Schema::Save(nlohmann::json& document) const
{
    document["features"] = features;
    document["feature_names"] = names;
    document["categories"] = categories;
    document["label_column"] = labelColumn ? nlohmann::json(*labelColumn) : nlohmann::json();
    document["label_name"] = labelName;
    if (toldNoHeader)
    {
        document["header"] = false;
    }
    if (!dates.empty())
    {
        document["dates"] = dates;
    }
    if (!ignored.empty())
    {
        document["ignored_columns"] = ignored;
    }
}

void
Schema::Load(const nlohmann::json& document)
{
    document.at("features").get_to(features);
    document.at("feature_names").get_to(names);
    document.at("categories").get_to(categories);
    document.at("label_name").get_to(labelName);
    toldNoHeader = !document.value("header", true);
    dates = document.value("dates", dates);
    ignored = document.value("ignored_columns", ignored);
    if (!document.at("label_column").is_null())
    {
        labelColumn = document["label_column"].get<size_t>();
    }
    if (features == 0 || features > TableReader::MAX_COLUMNS ||
        (!names.empty() && names.size() != features) || labelColumn > features ||
        !std::is_sorted(ignored.begin(), ignored.end()) ||
        (!ignored.empty() && ignored.back() >= features + ignored.size() + (labelColumn ? 1 : 0)))
    {
        Fail("its columns do not add up");
    }
}

} // namespace ns3::sew
