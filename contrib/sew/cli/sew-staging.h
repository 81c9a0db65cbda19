// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-temporary.h"

namespace ns3::sew
{

/// A hidden folder for files that belong together, so that a failure replaces none of the old ones.
class Staging
{
  public:
    /// An Error here tells of a bad folder before any work is done.
    explicit Staging(std::filesystem::path folder);

    const std::filesystem::path& GetPath() const
    {
        return m_hidden.GetPath();
    }

    /// Moves its files into the folder, and returns that.
    const std::filesystem::path& Commit();

  private:
    std::filesystem::path m_folder;
    Temporary m_hidden;
};

} // namespace ns3::sew
