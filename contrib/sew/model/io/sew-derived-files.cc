// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-derived-files.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-quantity.h"

#include <boost/algorithm/string/join.hpp>
#include <set>

namespace ns3::sew
{

DerivedFiles::DerivedFiles(const std::filesystem::path& folder, const std::string& kind)
    : m_list(folder / ('.' + kind + "-figures"))
{
}

void
DerivedFiles::Add(const std::vector<std::string>& names) const
{
    const auto old = List();
    std::set<std::string> all(old.begin(), old.end());
    all.insert(names.begin(), names.end());
    WriteFile(m_list, boost::join(all, "\n"));
}

void
DerivedFiles::Remove() const
{
    std::error_code ignored;
    for (const std::filesystem::path name : List())
    {
        remove(m_list.parent_path() / name.filename(), ignored);
    }
    remove(m_list, ignored);
}

std::vector<std::string>
DerivedFiles::List() const
{
    return SplitList(exists(m_list) ? ReadFile(m_list) : "", '\n');
}

} // namespace ns3::sew
