// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/command-line.h"

#include <map>
#include <string>
#include <vector>

namespace ns3::sew
{

/**
 * CommandLine::Parse with checks first. An unknown name, a stray word, or an attribute's value that
 * is malformed or lacks its unit is an Error, where CommandLine would abort or guess. The
 * arguments exclude the program's name. Returns the attribute defaults and globals that were set.
 */
std::map<std::string, std::string> ParseArguments(CommandLine& commandLine,
                                                  const std::vector<std::string>& arguments);

/// The same, but it goes on when a sweep only wants a check, since a Scenario has more to check.
std::map<std::string, std::string> ApplyArguments(CommandLine& commandLine,
                                                  const std::vector<std::string>& arguments);

/// Checks and sets the defaults in NS_ATTRIBUTE_DEFAULT, and returns them. ns-3 alone would apply
/// them unseen, and over those that the arguments have `given`.
std::map<std::string, std::string> ApplyEnvironment(
    const std::map<std::string, std::string>& given);

/// The one of the names that is nearly this one, or else nothing.
std::string FindNearest(const std::string& name, const std::vector<std::string>& names);

/// "; did you mean --NAME?" if one of the names is nearly this one, or else nothing.
std::string SuggestName(const std::string& name, const std::vector<std::string>& names);

} // namespace ns3::sew
