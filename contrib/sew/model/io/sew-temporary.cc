// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-temporary.h"

#include <array>
#include <csignal>
#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

namespace ns3::sew
{

namespace
{

Temporary* g_temporaries = nullptr;

/// Removes a file, or a folder of files, with system calls alone.
void
RemoveQuietly(const char* path)
{
    if (const int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC); folder >= 0)
    {
        alignas(dirent64) std::array<char, 4096> entries{};
        for (ssize_t size = 0; (size = getdents64(folder, entries.data(), entries.size())) > 0;)
        {
            for (ssize_t at = 0; at < size;)
            {
                const auto* entry = reinterpret_cast<const dirent64*>(&entries[at]);
                unlinkat(folder, entry->d_name, 0);
                at += entry->d_reclen;
            }
        }
        close(folder);
        rmdir(path);
    }
    unlink(path);
}

void
RemoveAndEnd(int number)
{
    Temporary::RemoveAll();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

} // namespace

Temporary::Temporary(std::filesystem::path path)
    : m_path(std::move(path)),
      m_owner(getpid()),
      m_next(g_temporaries)
{
    g_temporaries = this;
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
    {
        // A handler of the program's own, such as Python's, is left alone.
        if (struct sigaction old{};
            sigaction(number, nullptr, &old) == 0 && old.sa_handler == SIG_DFL)
        {
            std::signal(number, RemoveAndEnd);
        }
    }
}

Temporary::~Temporary()
{
    if (m_owner == getpid())
    {
        RemoveQuietly(m_path.c_str());
    }
    Temporary** link = &g_temporaries;
    while (*link != this)
    {
        link = &(*link)->m_next;
    }
    *link = m_next;
}

void
Temporary::RemoveAll()
{
    for (const Temporary* item = g_temporaries; item != nullptr; item = item->m_next)
    {
        if (item->m_owner == getpid())
        {
            RemoveQuietly(item->m_path.c_str());
        }
    }
}

} // namespace ns3::sew
