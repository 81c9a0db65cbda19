// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace ns3::sew
{

/// A unit as files spell it, which is more freely than ParseQuantity allows.
struct Unit
{
    double factor = 1;   ///< to seconds, bit/s or bits
    std::string name{};  ///< the usual spelling
    bool amount = false; ///< of bits, and not of bits a second

    /// Whatever their spelling.
    bool operator==(const Unit& other) const
    {
        return factor == other.factor && amount == other.amount;
    }
};

/// The rate or amount of data that the whole text spells, such as "Mbits/sec" or "kB". Where a
/// letter's case leaves open whether bits or bytes are meant, as in "mb/s", it is none.
std::optional<Unit> FindDataUnit(std::string_view text);

/// The first that stands in a text, as in "uplink_Mbps" or "RxBytes". A rate beats an amount.
std::optional<Unit> DataUnitIn(std::string_view text);

/// The unit of time that the whole text spells, such as "ms" or "Seconds".
std::optional<Unit> FindTimeUnit(std::string_view text);

/// The one that a name ends or starts with, as in "time_ms" or "ms since start".
std::optional<Unit> TimeUnitIn(std::string_view name);

} // namespace ns3::sew
