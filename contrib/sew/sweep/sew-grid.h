// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-axis.h"

#include <cstdint>

namespace ns3::sew
{

/// Every combination of some axes' values, with the last axis changing fastest.
struct Grid
{
    static constexpr uint64_t MAX_RUNS = Axis::MAX_VALUES;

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

/// "5Mbps" of "--wifi=5Mbps"; all of a word that has no equals sign.
std::string ValueOfArgument(const std::string& argument);

/// The words as a shell would need them.
std::string ToCommandLine(const std::vector<std::string>& words);

} // namespace ns3::sew
