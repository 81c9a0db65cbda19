// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-commands.h"

#include "ns3/sew-error.h"

namespace ns3::sew
{

Arguments
ParseCommand(const std::string& usage, size_t count, Options& options, const Arguments& arguments)
{
    Arguments words;
    Arguments named;
    for (const std::string& argument : arguments)
    {
        (argument.rfind("--", 0) == 0 ? named : words).push_back(argument);
    }
    CommandLine commandLine(usage);
    options.Parse(commandLine, named);
    if (count == ONE_OR_MORE ? words.empty() : words.size() != count)
    {
        Fail("write ", usage, " [--option=value ...]");
    }
    for (const auto& [name, value] : options.GetArgumentDefaults())
    {
        Fail("--", name, " would have no effect: nothing is simulated here");
    }
    return words;
}

} // namespace ns3::sew
