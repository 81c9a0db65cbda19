// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-temporary.h"

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace ns3::sew
{

/// Writes a file under a temporary name, so that it appears whole or not at all.
class AtomicFile
{
  public:
    /// What to do with the temporary files that killed processes have left in the folder.
    enum Tidying
    {
        REMOVE_ABANDONED,
        LEAVE_ABANDONED, ///< which saves listing the folder
    };

    /// Makes the folder if need be. An Error here tells of a bad path before any work is done.
    explicit AtomicFile(std::filesystem::path path, Tidying tidying = REMOVE_ABANDONED);
    ~AtomicFile();
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;

    /// Appends. A full disk is an Error here or in Close.
    void Write(std::string_view bytes);

    /// Hands all bytes to the system. Files that belong together are all closed before any is
    /// committed, so that a full disk replaces none.
    void Close();

    /// Closes the file and gives it its name.
    void Commit();

  private:
    [[noreturn]] void Refuse() const;

    std::filesystem::path m_path;
    Temporary m_temporary;
    std::FILE* m_file = nullptr;
};

/// Writes a whole file through an AtomicFile. A process's first file in a folder removes what
/// killed processes have left there.
void WriteFile(const std::filesystem::path& path, std::string_view bytes);

/// The bytes of a whole file.
std::string ReadFile(const std::filesystem::path& path);

} // namespace ns3::sew
