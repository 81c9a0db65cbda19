// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <cstdint>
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
    std::string name;
    std::vector<std::string> values;
    /// For each value, the arguments that it stands for; if empty, that is --name=value.
    std::vector<std::vector<std::string>> arguments{};

    /// Reads NAME=A,B,C, where an item may be a range.
    static Axis Parse(const std::string& text);

    /// The values in the unit of the first that has one; none unless all are such numbers.
    std::vector<Measure> GetMeasures() const;
};

/// Every combination of some axes' values, with the last axis changing fastest.
struct Grid
{
    static constexpr uint64_t MAX_RUNS = 2'000'000;

    std::vector<Axis> axes;
    std::vector<std::string> common; ///< arguments of every run
    uint64_t runs = 1;               ///< at each point
    uint64_t firstRun = 1;           ///< its RngRun

    /// More than MAX_RUNS runs are an Error.
    size_t CountPoints() const;

    /// For each axis, the index of the point's value.
    std::vector<size_t> Locate(size_t point) const;
    size_t GetPoint(const std::vector<size_t>& indices) const;

    std::vector<std::string> GetArguments(size_t point) const;

    /// The arguments as one text, in which the order of different options does not show.
    std::string GetKey(size_t point) const;
};

/// "wifi" of "--wifi=5Mbps"; empty for a word that is no option.
std::string NameOfArgument(const std::string& argument);

/// The words as a shell would need them.
std::string ToCommandLine(const std::vector<std::string>& words);

} // namespace ns3::sew
