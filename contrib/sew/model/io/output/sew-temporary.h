// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <filesystem>
#include <string>

namespace ns3::sew
{

/**
 * A hidden file, and if asked a folder of files, that go with this object. The file is locked for
 * as long as the process lives, so that what a killed process leaves can be told from what is in
 * use, even from another host or container, and the next one to write there removes it.
 */
class Temporary
{
  public:
    /// Makes an empty file in the folder, and the folder if need be.
    explicit Temporary(const std::filesystem::path& folder);
    ~Temporary();
    Temporary(const Temporary&) = delete;
    Temporary& operator=(const Temporary&) = delete;

    /// Of the hidden file.
    const std::filesystem::path& GetPath() const
    {
        return m_path;
    }

    /// Makes the hidden folder, if need be.
    const std::filesystem::path& GetFolder() const;

    /// From now on Ctrl-C, a plain kill and a hang-up remove those of this process before they end
    /// it. A signal that is ignored, or has a handler such as Python's, is left alone. Signals
    /// belong to the program, so no reader, writer or learner calls this.
    static void CatchSignals();

    /// Opens a new file in the folder that has no name, and so goes with its descriptor however the
    /// process ends. Returns the descriptor, or -1 with errno set.
    static int OpenNameless(const std::filesystem::path& folder);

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
