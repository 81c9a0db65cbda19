// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-binary-file.h"

#include "ns3/sew-error.h"
#include "ns3/sew-temporary.h"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace ns3::sew
{

BinaryFile::BinaryFile(int descriptor, std::string name)
    : m_descriptor(descriptor),
      m_name(std::move(name))
{
    if (descriptor < 0)
    {
        Fail("cannot open ", m_name, ": ", std::strerror(errno));
    }
}

BinaryFile::BinaryFile(const std::string& path)
    : BinaryFile(open(path.c_str(), O_RDONLY | O_CLOEXEC), path)
{
}

BinaryFile
BinaryFile::Scratch(const std::filesystem::path& folder)
{
    const auto place = folder.empty() ? std::filesystem::temp_directory_path() : folder;
    std::string name = "a scratch file in " + place.string();
    return {Temporary::OpenNameless(place), std::move(name)};
}

BinaryFile::BinaryFile(BinaryFile&& other) noexcept
{
    *this = std::move(other);
}

BinaryFile&
BinaryFile::operator=(BinaryFile&& other) noexcept
{
    std::swap(m_descriptor, other.m_descriptor);
    std::swap(m_name, other.m_name);
    return *this;
}

BinaryFile::~BinaryFile()
{
    if (m_descriptor >= 0)
    {
        close(m_descriptor);
    }
}

uint64_t
BinaryFile::GetSize() const
{
    struct stat status = {};
    fstat(m_descriptor, &status);
    return status.st_size;
}

void
BinaryFile::Read(uint64_t offset, void* bytes, size_t count, Work& work) const
{
    work.bytesRead += count;
    for (size_t done = 0; done < count;)
    {
        const ssize_t got = pread(m_descriptor,
                                  static_cast<char*>(bytes) + done,
                                  count - done,
                                  static_cast<off_t>(offset + done));
        if (got <= 0)
        {
            Fail("cannot read ", m_name, ": ", got == 0 ? "it is cut short" : std::strerror(errno));
        }
        done += got;
    }
}

void
BinaryFile::Write(uint64_t offset, const void* bytes, size_t count, Work& work) const
{
    work.bytesWritten += count;
    for (size_t done = 0; done < count;)
    {
        const ssize_t put = pwrite(m_descriptor,
                                   static_cast<const char*>(bytes) + done,
                                   count - done,
                                   static_cast<off_t>(offset + done));
        if (put <= 0)
        {
            Fail("cannot write ", m_name, ": ", std::strerror(errno));
        }
        done += put;
    }
}

} // namespace ns3::sew
