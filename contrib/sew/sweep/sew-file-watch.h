// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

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

/// Says what made a result: the program, its libraries, and ns-3's settings in the environment.
std::string DescribeBuild(const std::vector<std::string>& files);

/// A file's size and CRC-32 as text; empty if it cannot be read.
std::string ChecksumOf(const std::string& path);

} // namespace ns3::sew
