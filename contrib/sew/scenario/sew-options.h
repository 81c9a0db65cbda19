// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/command-line.h"
#include "ns3/object-factory.h"
#include "ns3/sew-quantity.h"

#include <functional>
#include <map>
#include <memory>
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
    using Setter = std::function<void(const std::string& attribute, const AttributeValue&)>;

    static constexpr const char* VARIES = "varies";

    /// Where an attribute gets its value: from the option, or else from a default that the user
    /// set, or else from the tuned value. Either of the last two fields may be empty.
    struct Binding
    {
        std::string attribute;
        std::string option;
        std::string tuned{};
        Dimension unit = Dimension::NUMBER; ///< of the option, if the attribute is a bare number
    };

    /// Takes the options that exist.
    explicit Options(std::vector<OptionSpec> specs);

    /// Gives an option, as the command line does.
    void Set(const std::string& name, const std::string& value);

    /// Changes what an option is when it is not given.
    void SetDefault(const std::string& name, const std::string& value);

    /// Adds the options to a command line, and parses the arguments with ParseArguments.
    void Parse(CommandLine& commandLine, const std::vector<std::string>& arguments);

    /// Takes the defaults in NS_ATTRIBUTE_DEFAULT as if they were on the command line.
    void ReadEnvironment();

    /// By Set or on the command line. Asking does not mark it as used.
    bool IsGiven(const std::string& name) const
    {
        return m_given.count(name) > 0;
    }

    /// An empty fallback means that the option may be absent.
    std::string GetText(const std::string& name, const std::string& fallback = "");

    /// What GetText would give, without marking it as used.
    std::string PeekText(const std::string& name, const std::string& fallback = "") const;

    /// One of these texts, of which the first is the default.
    std::string GetChoice(const std::string& name, const std::vector<std::string>& choices);

    /// In base units, such as seconds or bit/s.
    std::optional<double> GetQuantity(const std::string& name,
                                      Dimension dimension,
                                      const std::string& fallback = "");

    /// A whole number in this range.
    std::optional<uint64_t> GetCount(const std::string& name,
                                     uint64_t least,
                                     uint64_t most,
                                     const std::string& fallback = "");

    /// False by default.
    bool GetFlag(const std::string& name);

    /// Gives `set` the value of each bound attribute of a type. All its attributes are recorded
    /// under `role`.
    void Configure(const std::string& role,
                   TypeId type,
                   const std::vector<Binding>& bindings,
                   const Setter& set = {});

    /// The same for one of a helper's setters.
    template <typename Helper>
    void Configure(const std::string& role,
                   TypeId type,
                   const std::vector<Binding>& bindings,
                   Helper& helper,
                   void (Helper::*set)(const std::string&, const AttributeValue&))
    {
        Configure(role, type, bindings, [&](const std::string& name, const AttributeValue& value) {
            (helper.*set)(name, value);
        });
    }

    /// The same for a factory.
    ObjectFactory MakeFactory(const std::string& role,
                              TypeId type,
                              const std::vector<Binding>& bindings = {});

    /// Records what an attribute's default has turned out to stand for.
    void Record(const std::string& role, const ObjectBase& object, const Binding& binding);

    /// A copy in which these options are given too, for a part of the scenario.
    Options Override(const Texts& given) const;

    /// Takes over what such a copy has read, apart from those options. A value on which copies
    /// disagree is no longer in effect, and such an attribute is recorded as VARIES.
    void Merge(const Options& copy, const Texts& given);

    /// A message of the model, with options in place of the attributes that they set.
    std::string Translate(std::string message) const;

    /// The options that exist.
    const std::vector<OptionSpec>& GetSpecs() const
    {
        return *m_specs;
    }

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

    /// Each option that has been read, with its value.
    const Texts& GetInEffect() const
    {
        return m_inEffect;
    }

    /// For each role, the values of its attributes.
    const std::map<std::string, Texts>& GetAttributes() const
    {
        return m_attributes;
    }

  private:
    const OptionSpec& Find(const std::string& name) const;
    void AddDefaults(const Texts& defaults);
    void Bind(TypeId type, const Binding& binding, Texts& record, const Setter& set);

    std::shared_ptr<const std::vector<OptionSpec>> m_specs;
    Texts m_given;
    Texts m_defaults;
    Texts m_inEffect;
    std::set<std::string> m_disputed; ///< options that copies have read with different values
    std::set<std::string> m_replaced; ///< those that copies have been given in place of ours
    Texts m_optionsOfAttributes;
    std::map<std::string, Texts> m_attributes;
    Texts m_argumentDefaults;
    std::set<std::string> m_madeTypes;
    /// For each attribute's full name and each role that has it, the option that was given for it.
    std::map<std::string, Texts> m_overriders;
};

} // namespace ns3::sew
