// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-arguments.h"

#include "ns3/config.h"
#include "ns3/global-value.h"
#include "ns3/sew-attribute-text.h"
#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-run-observer.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <map>
#include <numeric>

namespace ns3::sew
{

namespace
{
/// The options that were added, with their defaults. Its help is CommandLine's only list of them.
std::map<std::string, std::string>
ListOptions(const CommandLine& commandLine)
{
    std::stringstream help;
    commandLine.PrintHelp(help);
    std::map<std::string, std::string> options{{"help", ""}, {"version", ""}};
    for (std::string line; std::getline(help, line);)
    {
        if (boost::starts_with(line, "    --"))
        {
            const size_t open = line.back() == ']' ? line.rfind('[') + 1 : line.size() - 1;
            options[line.substr(6, line.find_first_of(":=") - 6)] =
                line.substr(open, line.size() - 1 - open);
        }
    }
    return options;
}

size_t
EditDistance(const std::string& a, const std::string& b)
{
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a)
    {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i < row.size(); ++i)
        {
            const size_t replaced =
                diagonal + (std::tolower(letter) == std::tolower(b[i - 1]) ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

/// A script's own times and rates are known by how their defaults print.
void
CheckOwnValue(const std::string& name, const std::string& value, const std::string& fallback)
{
    const auto endsIn = [&fallback](const std::string& unit) {
        return boost::ends_with(fallback, unit) && ToNumber(boost::erase_last_copy(fallback, unit));
    };
    if (boost::starts_with(fallback, "+") && (endsIn("ns") || endsIn("ms") || endsIn("s")))
    {
        ParseQuantity(value, Dimension::TIME, "--" + name);
    }
    else if (endsIn("bps"))
    {
        ParseQuantity(value, Dimension::RATE, "--" + name);
    }
    else if (TypeId type; name == "PrintAttributes" && !TypeId::LookupByNameFailSafe(value, &type))
    {
        Fail("--PrintAttributes: there is no type ", Quote(value));
    }
}

bool
SetGlobal(const std::string& name, const std::string& value)
{
    const auto global =
        std::find_if(GlobalValue::Begin(), GlobalValue::End(), [&name](const GlobalValue* g) {
            return g->GetName() == name;
        });
    if (global == GlobalValue::End())
    {
        return false;
    }
    if (name == "RngSeed")
    {
        ParseCount(value, 1, 4'294'944'442, "--RngSeed"); // MRG32k3a's second modulus
    }
    (*global)->SetValue(*ParseAttribute((*global)->GetChecker(), value, "--" + name));
    return true;
}

void
SetDefault(const std::string& name, const std::string& value)
{
    const size_t colons = name.rfind("::");
    TypeId type;
    if (!TypeId::LookupByNameFailSafe(name.substr(0, colons), &type))
    {
        Fail("--", name, ": there is no type ", Quote(name.substr(0, colons)));
    }
    std::vector<std::string> names;
    for (TypeId owner = type; owner.HasParent(); owner = owner.GetParent())
    {
        for (size_t i = 0; i < owner.GetAttributeN(); ++i)
        {
            const auto attribute = owner.GetAttribute(i);
            if ((attribute.flags & TypeId::ATTR_CONSTRUCT) == 0)
            {
                continue;
            }
            names.push_back(owner.GetAttributeFullName(i));
            if (attribute.name != name.substr(colons + 2))
            {
                continue;
            }
            if (attribute.supportLevel == TypeId::SupportLevel::OBSOLETE)
            {
                Fail("--", name, " is obsolete in this ns-3. ", attribute.supportMsg);
            }
            if (owner != type)
            {
                Fail("--", name, " is inherited; write --", names.back());
            }
            Config::SetDefault(name, *ParseAttribute(attribute.checker, value, "--" + name));
            return;
        }
    }
    Fail("--", name, ": ", type.GetName(), " has no such attribute", SuggestName(name, names));
}
} // namespace

std::map<std::string, std::string>
ParseArguments(CommandLine& commandLine, const std::vector<std::string>& arguments)
{
    auto defaults = ApplyArguments(commandLine, arguments);
    defaults.merge(ApplyEnvironment(defaults));
    AnnounceStart();
    return defaults;
}

std::map<std::string, std::string>
ApplyArguments(CommandLine& commandLine, const std::vector<std::string>& arguments)
{
    const auto options = ListOptions(commandLine);
    std::vector<std::string> own{commandLine.GetName()};
    std::map<std::string, std::string> defaults;
    for (const std::string& argument : arguments)
    {
        if (!boost::starts_with(argument, "--"))
        {
            Fail("unexpected argument ", Quote(argument), "; options are written --name=value");
        }
        const size_t equals = std::min(argument.find('='), argument.size());
        const std::string name = argument.substr(2, equals - 2);
        const std::string value = argument.substr(std::min(equals + 1, argument.size()));
        if (const auto option = options.find(name); option != options.end())
        {
            CheckOwnValue(name, value, option->second);
            own.push_back(argument);
            continue;
        }
        if (name.find("::") != std::string::npos)
        {
            SetDefault(name, value);
        }
        else if (!SetGlobal(name, value))
        {
            std::vector<std::string> names{"RngRun", "RngSeed"};
            for (const auto& option : options)
            {
                names.push_back(option.first);
            }
            Fail("unknown option ", Quote("--" + name), SuggestName(name, names));
        }
        defaults[name] = value;
    }
    commandLine.Parse(own);
    return defaults;
}

std::map<std::string, std::string>
ApplyEnvironment(const std::map<std::string, std::string>& given)
try
{
    std::map<std::string, std::string> defaults;
    const char* const variable = std::getenv("NS_ATTRIBUTE_DEFAULT");
    for (const std::string& setting : SplitList(variable == nullptr ? "" : variable, ';'))
    {
        if (setting.empty())
        {
            continue;
        }
        const size_t equals = setting.find('=');
        const std::string name = setting.substr(0, equals);
        if (equals == std::string::npos || name.find("::") == std::string::npos)
        {
            Fail(Quote(setting), " is not ns3::Type::Attribute=value");
        }
        const std::string value = setting.substr(equals + 1);
        if (given.count(name) > 0 && given.at(name) != value)
        {
            Fail("it sets ", name, ", and so does the command line; leave one out");
        }
        if (!defaults.emplace(name, value).second)
        {
            Fail("it sets ", name, " twice");
        }
        SetDefault(name, value);
    }
    return defaults;
}

catch (const Error& error)
{
    Fail("NS_ATTRIBUTE_DEFAULT: ", error.what());
}

std::string
SuggestName(const std::string& name, const std::vector<std::string>& names)
{
    const std::string nearest = FindNearest(name, names);
    return nearest.empty() ? "" : "; did you mean --" + nearest + "?";
}

std::string
FindNearest(const std::string& name, const std::vector<std::string>& names)
{
    std::string suggestion;
    size_t least = std::min<size_t>(3, name.size() / 2 + 1);
    for (const std::string& candidate : names)
    {
        if (const size_t distance = EditDistance(name, candidate); distance < least)
        {
            least = distance;
            suggestion = candidate;
        }
    }
    return suggestion;
}

} // namespace ns3::sew
