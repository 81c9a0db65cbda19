// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <optional>
#include <string>
#include <vector>

namespace ns3::sew
{

/// A number and its unit, as in "100Mbps".
struct Measure
{
    double number = 0;
    std::string unit;

    static std::optional<Measure> Parse(const std::string& text);
    /// The number in another unit of the same dimension.
    std::optional<double> In(const std::string& other) const;
};

/// One parameter of a sweep.
struct Axis
{
    static constexpr size_t MAX_VALUES = 2'000'000; ///< of a range

    std::string name;
    std::vector<std::string> values;
    /// For each value, the arguments that it stands for; if empty, that is --name=value.
    std::vector<std::vector<std::string>> arguments{};

    /// Reads NAME=A,B,C, where an item may be a range.
    static Axis Parse(const std::string& text);

    /// The values in the unit of the first that has one; none unless all are such numbers.
    std::vector<Measure> GetMeasures() const;
};

} // namespace ns3::sew
