// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-atomic-file.h"

#include "ns3/sew-error.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <unistd.h>
#include <utility>

namespace ns3::sew
{

AtomicFile::AtomicFile(std::filesystem::path path)
    : m_path(std::move(path)),
      m_temporary(m_path.parent_path() /
                  Concat('.', m_path.filename().string(), '.', getpid(), ".part"))
{
    std::error_code error;
    if (m_path.has_parent_path())
    {
        std::filesystem::create_directories(m_path.parent_path(), error);
    }
    if (error)
    {
        Fail("cannot make the folder ", m_path.parent_path().string(), ": ", error.message());
    }
    const auto status = std::filesystem::status(m_path, error);
    if (!m_path.has_filename() || (exists(status) && !is_regular_file(status)))
    {
        Fail("cannot write ", m_path.string(), ": it is a folder or a device");
    }
    m_file = std::fopen(m_temporary.GetPath().c_str(), "wbe");
    if (m_file == nullptr)
    {
        Refuse();
    }
}

AtomicFile::~AtomicFile()
{
    if (m_file != nullptr)
    {
        std::fclose(m_file);
    }
}

void
AtomicFile::Write(std::string_view bytes)
{
    if (std::fwrite(bytes.data(), 1, bytes.size(), m_file) != bytes.size())
    {
        Refuse();
    }
}

void
AtomicFile::Close()
{
    if (m_file != nullptr && std::fclose(std::exchange(m_file, nullptr)) != 0)
    {
        Refuse();
    }
}

void
AtomicFile::Commit()
{
    Close();
    if (std::rename(m_temporary.GetPath().c_str(), m_path.c_str()) != 0)
    {
        Refuse();
    }
}

void
AtomicFile::Refuse() const
{
    Fail("cannot write ", m_path.string(), ": ", std::strerror(errno));
}

void
WriteFile(const std::filesystem::path& path, std::string_view bytes)
{
    AtomicFile file(path);
    file.Write(bytes);
    file.Commit();
}

std::string
ReadFile(const std::filesystem::path& path)
{
    std::error_code error;
    const auto size = std::filesystem::file_size(path, error);
    std::string bytes(error ? 0 : size, '\0');
    if (error || !std::ifstream(path, std::ios::binary)
                      .read(bytes.data(), static_cast<std::streamsize>(size)))
    {
        Fail("cannot read ", path.string(), ": ", error ? error.message() : std::strerror(errno));
    }
    return bytes;
}

} // namespace ns3::sew
