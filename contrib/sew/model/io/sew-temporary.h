// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <filesystem>

namespace ns3::sew
{

/// A file or folder that goes with this object, or when Ctrl-C or a plain kill ends the process.
class Temporary
{
  public:
    explicit Temporary(std::filesystem::path path);
    ~Temporary();
    Temporary(const Temporary&) = delete;
    Temporary& operator=(const Temporary&) = delete;

    const std::filesystem::path& GetPath() const
    {
        return m_path;
    }

    /// Removes those of this process, before it ends without unwinding. A signal handler may call
    /// it.
    static void RemoveAll();

  private:
    std::filesystem::path m_path;
    int m_owner;
    Temporary* m_next;
};

} // namespace ns3::sew
