// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <cctype>
#include <string>

namespace ns3::sew
{

/// What a command calls the learners' options: with the prefix "train", memory is trainMemory.
struct OptionNames
{
    std::string prefix{};

    std::string Of(std::string option) const
    {
        option[0] = prefix.empty() ? option[0] : static_cast<char>(std::toupper(option[0]));
        return prefix + option;
    }

    /// As it is written on the command line.
    std::string Dashed(const std::string& option) const
    {
        return "--" + Of(option);
    }
};

} // namespace ns3::sew
