// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <functional>
#include <string>
#include <utility>

namespace ns3::sew
{

/**
 * What messages call the settings that they blame or ask for. By default that is the name in C++,
 * such as `TraceRequest::unit`. A caller whose users know other names supplies those:
 *
 *     request.names = SettingNames([](const std::string& field) { return "trace." + field; });
 */
class SettingNames
{
  public:
    /// From the name of a field or an argument, such as "unit", to the user's name for it.
    using Speller = std::function<std::string(const std::string& field)>;

    /// The names in C++.
    SettingNames() = default;

    /// `noun` is the user's word for a setting, as in "leave the setting out".
    explicit SettingNames(Speller spell, std::string noun = "setting")
        : m_spell(std::move(spell)),
          m_noun(std::move(noun))
    {
    }

    /// The name of a field of the struct `owner`, or without one, of a function's argument.
    std::string Of(const std::string& field, const std::string& owner = "") const
    {
        if (m_spell)
        {
            return m_spell(field);
        }
        return owner.empty() ? field : owner + "::" + field;
    }

    /// The user's word for a setting.
    const std::string& GetNoun() const
    {
        return m_noun;
    }

  private:
    Speller m_spell;
    std::string m_noun = "setting";
};

} // namespace ns3::sew
