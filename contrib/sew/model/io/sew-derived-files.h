// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ns3::sew
{

/// The files that were drawn from a folder's results. They go when those are replaced, so that they
/// never pass for pictures of the new ones. A hidden list keeps them apart from the user's own.
class DerivedFiles
{
  public:
    /// `kind` is that of the results: "run" or "sweep".
    DerivedFiles(const std::filesystem::path& folder, const std::string& kind);

    void Add(const std::vector<std::string>& names) const;
    void Remove() const;

  private:
    std::vector<std::string> List() const;

    std::filesystem::path m_list;
};

} // namespace ns3::sew
