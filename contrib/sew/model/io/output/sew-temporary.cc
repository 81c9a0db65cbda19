// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-temporary.h"

#include "ns3/sew-error.h"

#include <array>
#include <csignal>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <iomanip>
#include <random>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace ns3::sew
{

namespace
{

Temporary* g_temporaries = nullptr;

/// A file is .sew-HEX.part, with 16 digits, and its folder has this suffix.
constexpr const char* FOLDER_SUFFIX = ".d";

bool
IsTemporaryName(const std::filesystem::path& name, const std::string& suffix)
{
    return fnmatch((".sew-????????????????.part" + suffix).c_str(), name.c_str(), 0) == 0;
}

std::string
MakeTemporaryName()
{
    std::random_device device;
    const uint64_t bits = std::uniform_int_distribution<uint64_t>()(device);
    return Concat(".sew-", std::hex, std::setw(16), std::setfill('0'), bits, ".part");
}

bool
IsUnlinked(int descriptor)
{
    struct stat status = {};
    return fstat(descriptor, &status) == 0 && status.st_nlink == 0;
}

/// Whether the name is the prefix, the number of a process that is gone, and the suffix.
bool
NamesDeadProcess(const std::string& name, const std::string& prefix, const std::string& suffix)
{
    const long pid =
        name.rfind(prefix, 0) == 0 ? std::strtol(&name[prefix.size()], nullptr, 10) : 0;
    return pid > 0 && pid <= INT32_MAX && name == Concat(prefix, pid, suffix) &&
           kill(static_cast<pid_t>(pid), 0) != 0 && errno == ESRCH;
}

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
RemoveIfUnlocked(const std::string& path)
{
    const int file = open(path.c_str(), O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    if (file < 0 ? errno == ENOENT : flock(file, LOCK_EX | LOCK_NB) == 0 && !IsUnlinked(file))
    {
        RemoveQuietly((path + FOLDER_SUFFIX).c_str());
        unlink(path.c_str());
    }
    close(file);
}

void
RemoveAndEnd(int number)
{
    Temporary::RemoveAll();
    std::signal(number, SIG_DFL);
    std::raise(number);
}

} // namespace

Temporary::Temporary(const std::filesystem::path& folder)
    : m_path(folder / MakeTemporaryName()),
      m_folder(m_path.string() + FOLDER_SUFFIX),
      m_owner(getpid()),
      m_next(g_temporaries)
{
    if (std::error_code error; !folder.empty() && !create_directories(folder, error) && error)
    {
        Fail("cannot make the folder ", folder.string(), ": ", error.message());
    }
    // Until it has the lock, another process may take the file for abandoned.
    while (m_lock < 0 || IsUnlinked(m_lock))
    {
        close(m_lock);
        m_lock = open(m_path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (m_lock < 0)
        {
            Fail("cannot write in ",
                 folder.empty() ? "." : folder.string(),
                 ": ",
                 std::strerror(errno));
        }
        flock(m_lock, LOCK_EX); // where there are no locks, nothing is taken for abandoned
    }
    g_temporaries = this;
}

Temporary::~Temporary()
{
    if (m_owner == getpid())
    {
        RemoveQuietly(m_folder.c_str());
        unlink(m_path.c_str());
    }
    close(m_lock);
    Temporary** link = &g_temporaries;
    while (*link != this)
    {
        link = &(*link)->m_next;
    }
    *link = m_next;
}

const std::filesystem::path&
Temporary::GetFolder() const
{
    if (std::error_code error; !create_directory(m_folder, error) && error)
    {
        Fail("cannot write in ", m_folder.parent_path().string(), ": ", error.message());
    }
    return m_folder;
}

void
Temporary::CatchSignals()
{
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
    {
        if (struct sigaction old{};
            sigaction(number, nullptr, &old) == 0 && old.sa_handler == SIG_DFL)
        {
            std::signal(number, RemoveAndEnd);
        }
    }
}

int
Temporary::OpenNameless(const std::filesystem::path& folder)
{
    if (const int file = open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0600); file >= 0)
    {
        return file;
    }
    // Some file systems, such as NFS, need a name for a moment, which a kill could leave behind.
    RemoveAbandoned(folder);
    const auto path = folder / MakeTemporaryName();
    const int file = open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (file >= 0)
    {
        unlink(path.c_str());
    }
    return file;
}

void
Temporary::RemoveAll()
{
    for (const Temporary* item = g_temporaries; item != nullptr; item = item->m_next)
    {
        if (item->m_owner == getpid())
        {
            RemoveQuietly(item->m_folder.c_str());
            unlink(item->m_path.c_str());
        }
    }
}

void
Temporary::RemoveAbandoned(const std::filesystem::path& folder, const std::string& name)
{
    std::error_code ignored;
    for (const auto& entry :
         std::filesystem::directory_iterator(folder.empty() ? "." : folder, ignored))
    {
        const std::string found = entry.path().filename();
        if (found[0] != '.')
        {
            continue;
        }
        if (IsTemporaryName(found, "") || IsTemporaryName(found, FOLDER_SUFFIX))
        {
            RemoveIfUnlocked(std::filesystem::path(entry).replace_extension(
                entry.path().extension() == FOLDER_SUFFIX ? "" : ".part"));
        }
        else if (NamesDeadProcess(found, ".part-", "") ||
                 NamesDeadProcess(found, ".summary.json.", ".part") ||
                 NamesDeadProcess(found, ".frames.csv.", ".part") ||
                 NamesDeadProcess(found, '.' + name + '.', ".part"))
        {
            RemoveQuietly(entry.path().c_str());
        }
    }
}

std::filesystem::path
Temporary::GetDestination(const std::filesystem::path& path)
{
    return IsTemporaryName(path.parent_path().filename(), FOLDER_SUFFIX)
               ? path.parent_path().replace_filename(path.filename())
               : path;
}

} // namespace ns3::sew
