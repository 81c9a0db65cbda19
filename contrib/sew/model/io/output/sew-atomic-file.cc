// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-atomic-file.h"

#include "ns3/sew-error.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <set>
#include <utility>

namespace ns3::sew
{

namespace
{
std::filesystem::path
RequireFilePath(std::filesystem::path path)
{
    std::error_code ignored;
    const auto status = std::filesystem::status(path, ignored);
    if (!path.has_filename() || (exists(status) && !is_regular_file(status)))
    {
        Fail("cannot write ", path.string(), ": it is a folder or a device");
    }
    return path;
}
} // namespace

AtomicFile::AtomicFile(std::filesystem::path path, Tidying tidying)
    : m_path(RequireFilePath(std::move(path))),
      m_temporary(m_path.parent_path())
{
    if (tidying == REMOVE_ABANDONED)
    {
        Temporary::RemoveAbandoned(m_path.parent_path(), m_path.filename());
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
    const int cause = errno;
    Fail("cannot write ", Temporary::GetDestination(m_path).string(), ": ", std::strerror(cause));
}

void
WriteFile(const std::filesystem::path& path, std::string_view bytes)
{
    // Listing the folder for each of many files would take quadratic time.
    static std::set<std::filesystem::path> tidied;
    std::error_code ignored;
    const bool first = tidied.insert(absolute(path, ignored).parent_path()).second;
    AtomicFile file(path, first ? AtomicFile::REMOVE_ABANDONED : AtomicFile::LEAVE_ABANDONED);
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
