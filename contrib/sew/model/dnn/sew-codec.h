// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ns3::sew
{

/// How a cut's tensors are made smaller before they travel.
struct Codec
{
    enum Kind : uint8_t
    {
        NONE,
        JPEG,    ///< for the camera's frame only
        INTEGER, ///< so many bits a value, scaled by channel, and then zstd
    };

    Kind kind = NONE;
    int level = 0; ///< JPEG's quality, or the bits

    /// none, jpeg:QUALITY or int:BITS.
    std::string GetName() const;

    /// Reads such a name. `setting` names its place in the Error.
    static Codec Parse(const std::string& name, const std::string& setting);

    /// The same for a list, as SplitChoices takes it.
    static std::vector<Codec> ParseList(const std::string& list, const std::string& setting);
};

/// The items of a list with commas or plus signs between them. A repeat is an Error.
std::vector<std::string> SplitChoices(const std::string& list, const std::string& setting);

/// Reads one side, or HEIGHTxWIDTH.
std::pair<uint64_t, uint64_t> ParseImageSize(const std::string& text, const std::string& setting);

} // namespace ns3::sew
