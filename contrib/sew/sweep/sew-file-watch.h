// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace ns3::sew
{

/// The checksums of the files that results depend on, and a guard that they still hold.
class FileWatch
{
  public:
    /// Empty for what is no readable file.
    const std::string& GetChecksum(const std::string& path);

    /// Notes a file as it is now, without reading it.
    void Watch(const std::string& path);

    /// It is an Error if one of the files has been written since it was noted, or, for one that is
    /// first seen now, since the watch began.
    void RefuseChange(const std::string& path);

  private:
    struct State
    {
        std::filesystem::file_time_type written;
        uintmax_t size = 0;
    };

    static State StateOf(const std::string& path);

    std::filesystem::file_time_type m_start = std::filesystem::file_time_type::clock::now();
    std::map<std::string, State> m_states;
    std::map<std::string, std::string> m_checksums;
};

} // namespace ns3::sew
