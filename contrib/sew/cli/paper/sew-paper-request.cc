// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-paper-request.h"

#include <set>

namespace ns3::sew
{

std::optional<std::filesystem::path>
PaperRequest::Find(const std::string& name) const
{
    namespace fs = std::filesystem;
    if (data.empty())
    {
        return std::nullopt;
    }
    std::set<fs::path> found; // so that the choice does not depend on the file system's order
    for (const auto& entry :
         fs::recursive_directory_iterator(data, fs::directory_options::skip_permission_denied))
    {
        if (entry.path().filename() == name)
        {
            found.insert(entry.path());
        }
    }
    return found.empty() ? std::nullopt : std::optional(*found.begin());
}

} // namespace ns3::sew
