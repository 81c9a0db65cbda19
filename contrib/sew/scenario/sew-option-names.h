// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-setting-names.h"

#include <cctype>
#include <map>

namespace ns3::sew
{

/// What options call the model's settings: with the prefix "train", memory is trainMemory.
struct OptionNames
{
    std::string prefix{};

    /// The option's name, without dashes.
    std::string Of(std::string word) const
    {
        word[0] = prefix.empty() ? word[0] : static_cast<char>(std::toupper(word[0]));
        return prefix + word;
    }

    /// Makes the model's messages name options. `words` has those of the fields whose option is
    /// not named after them.
    SettingNames ForMessages(const std::map<std::string, std::string>& words = {}) const
    {
        return SettingNames(
            [names = *this, words](const std::string& field) {
                const auto word = words.find(field);
                return "--" + names.Of(word == words.end() ? field : word->second);
            },
            "option");
    }
};

} // namespace ns3::sew
