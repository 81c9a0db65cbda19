// SPDX-License-Identifier: GPL-2.0-or-later

#include "support.h"

#include <fstream>
#include <regex>

namespace ns3::sew
{

// All of the library and the command share one namespace, and a linker does not notice two classes
// of one name.
TEST(Names, NoClassOfAHeaderIsDefinedElsewhere)
{
    const std::regex definition(
        R"((?:class|struct|union|enum class|enum) (\w+)(?: final)?(?: : .*)?)");
    std::map<std::string, std::vector<std::string>> places;
    std::set<std::string> shared;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(SEW_SOURCE_DIR "/contrib/sew"))
    {
        const auto extension = entry.path().extension();
        std::ifstream file(extension == ".h" || extension == ".cc" ? entry.path() : "");
        std::smatch match;
        for (std::string line; std::getline(file, line);)
        {
            if (std::regex_match(line, match, definition))
            {
                places[match[1]].push_back(entry.path().filename());
                if (extension == ".h")
                {
                    shared.insert(match[1]);
                }
            }
        }
    }
    EXPECT_THAT(shared, testing::IsSupersetOf({"Cluster", "Scenario", "Sweep"}));
    for (const std::string& name : shared)
    {
        EXPECT_THAT(places[name], testing::SizeIs(1)) << name;
    }
}

} // namespace ns3::sew
