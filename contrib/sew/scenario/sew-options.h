// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/command-line.h"
#include "ns3/object-factory.h"
#include "ns3/sew-quantity.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace ns3::sew
{

/// One option of a command.
struct OptionSpec
{
    std::string name;
    std::string help;
    std::string needs{}; ///< what a run must have for the option to have an effect
    bool flag = false;   ///< it may be given without a value
};

/**
 * The options of one command. Reading one marks it as used and records the value in effect, so
 * that an option which nothing read can be refused.
 */
class Options
{
  public:
    using Texts = std::map<std::string, std::string>;

    /// Where an attribute gets its value: from the option, or else from a default that the user
    /// set, or else from the tuned value. Either of the last two fields may be empty.
    struct Binding
    {
        std::string attribute;
        std::string option;
        std::string tuned{};
        Dimension unit = Dimension::NUMBER; ///< of the option, if the attribute is a bare number
    };

    explicit Options(std::vector<OptionSpec> specs);

    /// Gives an option, as the command line does.
    void Set(const std::string& name, const std::string& value);

    /// Changes what an option is when it is not given.
    void SetDefault(const std::string& name, const std::string& value);

    /// Adds the options to a command line, and parses the arguments with ParseArguments.
    void Parse(CommandLine& commandLine, const std::vector<std::string>& arguments);

    /// Takes the defaults in NS_ATTRIBUTE_DEFAULT as if they were on the command line.
    void ReadEnvironment();

    bool IsGiven(const std::string& name) const
    {
        return m_given.count(name) > 0;
    }

    // An empty fallback means that the option may be absent.
    std::string GetText(const std::string& name, const std::string& fallback = "");
    std::string GetChoice(const std::string& name, const std::vector<std::string>& choices);
    std::optional<double> GetQuantity(const std::string& name,
                                      Dimension dimension,
                                      const std::string& fallback = "");
    std::optional<uint64_t> GetCount(const std::string& name,
                                     uint64_t least,
                                     uint64_t most,
                                     const std::string& fallback = "");
    bool GetFlag(const std::string& name);

    /// A factory with the bindings applied. Its attributes are recorded under `role`.
    ObjectFactory MakeFactory(const std::string& role,
                              TypeId type,
                              const std::vector<Binding>& bindings = {});

    /// Refuses any given option that nothing has read, and any default on the command line for a
    /// type of this module that no factory makes.
    void RefuseUnused() const;

    /// The same settings, each with its message.
    Texts ListUnused() const;

    /// The attribute defaults on the command line that options override wherever they apply,
    /// likewise.
    Texts ListOverridden() const;

    /// The attribute defaults and globals that the command line set.
    const Texts& GetArgumentDefaults() const
    {
        return m_argumentDefaults;
    }

    const Texts& GetInEffect() const
    {
        return m_inEffect;
    }

    const std::map<std::string, Texts>& GetAttributes() const
    {
        return m_attributes;
    }

  private:
    const OptionSpec& Find(const std::string& name) const;
    void AddDefaults(const Texts& defaults);
    void Bind(ObjectFactory& factory, const Binding& binding, Texts& record);

    std::vector<OptionSpec> m_specs;
    Texts m_given;
    Texts m_defaults;
    Texts m_inEffect;
    std::map<std::string, Texts> m_attributes;
    Texts m_argumentDefaults;
    std::set<std::string> m_madeTypes;
    /// For each attribute's full name and each role that has it, the option that was given for it.
    std::map<std::string, Texts> m_overriders;
};

} // namespace ns3::sew
