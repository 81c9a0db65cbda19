// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-profile-json.h"

#include "ns3/sew-error.h"

#include <map>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

namespace
{
double
ReadAmount(const nlohmann::json& object, const char* key, double unit, double most)
{
    const nlohmann::json& value = object.at(key);
    if (!value.is_number() || value < 0 || value > most / unit)
    {
        Fail(key, " is ", Quote(value.dump()), ", and not a number from 0 to ", most / unit);
    }
    return value.get<double>() * unit;
}

Split
ToSystemSplit(const nlohmann::json& entry)
{
    const auto bytes = [&entry](const char* key) {
        return static_cast<uint32_t>(
            std::ceil(ReadAmount(entry, key, 1 << 20, SplitProfile::MAX_TENSOR_BYTES)));
    };
    const auto part = [&entry](const char* key) {
        const nlohmann::json& found = entry.at("partitions").at(key);
        return Partition{ReadAmount(found, "latency", 1e-3, 1e6),
                         ReadAmount(found, "workload", 1e6, 1e18)};
    };
    return {bytes("data_to_phone"), bytes("data_to_cloud"), part("p_1"), part("p_2"), part("p_3")};
}
} // namespace

std::vector<Split>
ParseSystemJson(const std::string& text)
{
    std::string place;
    try
    {
        const auto document = nlohmann::json::parse(text);
        const nlohmann::json& entries = document.at("Configurations");
        std::vector<Split> splits;
        while (splits.size() < entries.size())
        {
            const std::string key = Concat("config_", splits.size() + 1);
            place = key + ": ";
            splits.push_back(ToSystemSplit(entries.at(key)));
        }
        return splits;
    }
    catch (const nlohmann::json::exception& error)
    {
        Fail(place, "as JSON, a profile is a system.json with Configurations:", JsonCause(error));
    }
    catch (const Error& error)
    {
        Fail(place, error.what());
    }
}

} // namespace ns3::sew
