// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <filesystem>
#include <string>

namespace ns3::sew
{

/**
 * A hidden file, and if asked a folder of files, that go with this object, or when Ctrl-C or a
 * plain kill ends the process. The file is locked for as long as the process lives, so that what
 * kill -9 leaves can be told from what is in use, even from another host or container.
 */
class Temporary
{
  public:
    /// Makes an empty file in the folder, and the folder if need be.
    explicit Temporary(const std::filesystem::path& folder);
    ~Temporary();
    Temporary(const Temporary&) = delete;
    Temporary& operator=(const Temporary&) = delete;

    const std::filesystem::path& GetPath() const
    {
        return m_path;
    }

    /// Makes the hidden folder, if need be.
    const std::filesystem::path& GetFolder() const;

    /// Removes those of this process, before it ends without unwinding. A signal handler may call
    /// it.
    static void RemoveAll();

    /// Removes those that dead processes have left in the folder. Release 0.1.0 named its own after
    /// their files: of these it removes a run's, and those of the file `name`.
    static void RemoveAbandoned(const std::filesystem::path& folder, const std::string& name = "");

    /// Where a file in a hidden folder is meant to go; any other path is itself.
    static std::filesystem::path GetDestination(const std::filesystem::path& path);

  private:
    std::filesystem::path m_path;
    std::filesystem::path m_folder;
    int m_lock = -1;
    int m_owner;
    Temporary* m_next;
};

} // namespace ns3::sew
