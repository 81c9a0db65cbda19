// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-device-profile.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"
#include "ns3/sew-input-log.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <numeric>

namespace ns3::sew
{

namespace
{
/// doc/training.md says which of these figures have a source, and which are assumed.
const std::map<std::string, DeviceProfile>&
BuiltInDevices()
{
    static const auto devices = [] {
        const DeviceProfile beagleBone{
            512e6,
            {{300e6, 0.95}, {600e6, 1.10}, {720e6, 1.20}, {800e6, 1.26}, {1000e6, 1.325}},
            310e-12,
            0.3,
            0.3,
            19e6,
            10e6,
            5e6,
            {35, 200, 35, 10}};
        DeviceProfile odroid = beagleBone;
        odroid.memoryBytes = 2e9;
        odroid.points.clear();
        const std::map<int, double> voltsUpTo{{800, 0.9},
                                              {1200, 1},
                                              {1500, 1.1},
                                              {1700, 1.25},
                                              {1800, 1.2375},
                                              {1900, 1.2625},
                                              {2000, 1.3125}};
        for (int mhz = 200; mhz <= 2000; mhz += 100)
        {
            odroid.points.push_back({mhz * 1e6, voltsUpTo.lower_bound(mhz)->second});
        }
        const DeviceProfile glasses{512e6,
                                    {{400e6, 0.7}, {800e6, 0.8}, {1200e6, 0.9}, {1600e6, 1.0}},
                                    310e-12,
                                    0.05,
                                    0.15,
                                    150e6,
                                    50e6,
                                    20e6,
                                    {4, 40, 8, 4}};
        return std::map<std::string, DeviceProfile>{{"beaglebone", beagleBone},
                                                    {"odroid", odroid},
                                                    {"glasses", glasses}};
    }();
    return devices;
}

void
ChangeDevice(DeviceProfile& device, const std::string& key, const nlohmann::json& value)
{
    const auto positive = [&key](const nlohmann::json& text, Dimension dimension) {
        const double number =
            ParseQuantity(text.is_string() ? text.get<std::string>() : text.dump(), dimension, key);
        if (number == 0 && dimension != Dimension::POWER)
        {
            Fail(key, " must be above zero");
        }
        return number;
    };
    const std::map<std::string, std::tuple<double*, Dimension, double>> fields{
        {"memory", {&device.memoryBytes, Dimension::SIZE, 1}},
        {"uw_per_mhz_v2", {&device.capacitance, Dimension::NUMBER, 1e-12}},
        {"static_power", {&device.staticWatts, Dimension::POWER, 1}},
        {"storage_power", {&device.storageWatts, Dimension::POWER, 1}},
        {"read", {&device.readRate, Dimension::RATE, 0.125}},
        {"write", {&device.writeRate, Dimension::RATE, 0.125}},
        {"random_read", {&device.randomReadRate, Dimension::RATE, 0.125}},
        {"cycles_multiply_add", {&device.cycles[Work::MULTIPLY_ADD], Dimension::NUMBER, 1}},
        {"cycles_exponential", {&device.cycles[Work::EXPONENTIAL], Dimension::NUMBER, 1}},
        {"cycles_compare", {&device.cycles[Work::COMPARE], Dimension::NUMBER, 1}},
        {"cycles_tally", {&device.cycles[Work::TALLY], Dimension::NUMBER, 1}}};
    if (const auto field = fields.find(key); field != fields.end())
    {
        const auto [place, dimension, factor] = field->second;
        *place = factor * positive(value, dimension);
    }
    else if (key == "volts" && value.is_object() && !value.empty())
    {
        device.points.clear();
        for (const auto& [frequency, volts] : value.items())
        {
            device.points.push_back(
                {positive(frequency, Dimension::FREQUENCY), positive(volts, Dimension::NUMBER)});
        }
        std::sort(device.points.begin(), device.points.end(), [](auto a, auto b) {
            return a.hertz < b.hertz;
        });
    }
    else if (key != "base" && !(key == "version" && value == 1))
    {
        Fail(Quote(key), " is not a setting of format version 1, or has the wrong kind of value");
    }
}
} // namespace

bool
DeviceProfile::IsBuiltIn(const std::string& name)
{
    return BuiltInDevices().count(name) > 0;
}

DeviceProfile
DeviceProfile::Get(const std::string& name)
{
    if (IsBuiltIn(name))
    {
        return BuiltInDevices().at(name);
    }
    GetInputLog().insert(name);
    if (std::error_code ignored; !std::filesystem::exists(name, ignored))
    {
        Fail("the device ", Quote(name), " is not glasses, beaglebone, odroid or a file");
    }
    const auto document = nlohmann::json::parse(ReadFile(name), nullptr, false, true);
    if (!document.is_object())
    {
        Fail(name, " is not a JSON object");
    }
    const auto base = document.value("base", nlohmann::json());
    if (!base.is_string() || !IsBuiltIn(base))
    {
        Fail(name, R"( needs "base": "glasses", "beaglebone" or "odroid", for what it leaves out)");
    }
    DeviceProfile device = BuiltInDevices().at(base);
    try
    {
        for (const auto& [key, value] : document.items())
        {
            ChangeDevice(device, key, value);
        }
    }
    catch (const Error& error)
    {
        Fail(name, ": ", error.what());
    }
    return device;
}

DeviceProfile::Cost
DeviceProfile::GetCost(const Work& work) const
{
    const double seek = std::max(0.0, 4096 / randomReadRate - 4096 / readRate);
    return {std::inner_product(cycles.begin(), cycles.end(), work.operations.begin(), 0.0),
            static_cast<double>(work.bytesRead) / readRate +
                static_cast<double>(work.bytesWritten) / writeRate +
                static_cast<double>(work.seeks) * seek};
}

} // namespace ns3::sew
