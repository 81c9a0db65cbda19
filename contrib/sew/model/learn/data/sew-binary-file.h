// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-work.h"

#include <filesystem>
#include <string>

namespace ns3::sew
{

/// A file that is read and written at any offset, from any thread, with the bytes counted.
class BinaryFile
{
  public:
    /// Opens a file for reading.
    explicit BinaryFile(const std::string& path);

    /// A file without a name, which goes when it is closed. An empty folder is the system's own.
    static BinaryFile Scratch(const std::filesystem::path& folder);

    /// Takes the other's descriptor.
    BinaryFile(BinaryFile&& other) noexcept;

    /// Swaps the descriptors, so the other closes this one's.
    BinaryFile& operator=(BinaryFile&& other) noexcept;
    ~BinaryFile();

    /// In bytes.
    uint64_t GetSize() const;

    /// Reads exactly `count` bytes, and adds them to `work`. Too few are an Error.
    void Read(uint64_t offset, void* bytes, size_t count, Work& work) const;

    /// Writes `count` bytes, and adds them to `work`. A full disk is an Error.
    void Write(uint64_t offset, const void* bytes, size_t count, Work& work) const;

  private:
    BinaryFile(int descriptor, std::string name);

    int m_descriptor = -1;
    std::string m_name;
};

} // namespace ns3::sew
