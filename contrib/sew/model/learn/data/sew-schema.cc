// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-schema.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-table-reader.h"

#include <nlohmann/json.hpp>

namespace ns3::sew
{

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
            bytes += 4 * (sizeof(std::string) +
                          text.size()); // with the copies made while reading and saving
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
}

void
Schema::Load(const nlohmann::json& document)
{
    document.at("features").get_to(features);
    document.at("feature_names").get_to(names);
    document.at("categories").get_to(categories);
    document.at("label_name").get_to(labelName);
    if (!document.at("label_column").is_null())
    {
        labelColumn = document["label_column"].get<size_t>();
    }
    if (features == 0 || features > TableReader::MAX_COLUMNS ||
        (!names.empty() && names.size() != features) || labelColumn > features)
    {
        Fail("its columns do not add up");
    }
}

} // namespace ns3::sew
