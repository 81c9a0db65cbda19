// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-output-folder.h"

#include "sew-unlisted-files.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"
#include "ns3/sew-line-reader.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <iomanip>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace ns3::sew
{

namespace
{

constexpr std::string_view LIST_HEADING =
    "# The files that sew wrote here, and may replace while they are unchanged. Format 1.";

/// In place of a checksum.
constexpr const char* NOT_OURS = "-";

/// Makes processes that write to one folder take turns, where its file system has locks.
class FolderTurn
{
  public:
    explicit FolderTurn(const std::filesystem::path& folder)
        : m_descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC))
    {
        while (flock(m_descriptor, LOCK_EX) != 0 && errno == EINTR)
        {
        }
    }

    ~FolderTurn()
    {
        close(m_descriptor);
    }

    FolderTurn(const FolderTurn&) = delete;
    FolderTurn& operator=(const FolderTurn&) = delete;

  private:
    int m_descriptor;
};

/// Makes Ctrl-C and a plain kill wait for as long as it lives.
class SignalDelay
{
  public:
    SignalDelay()
    {
        sigset_t delayed;
        sigemptyset(&delayed);
        for (const int number : {SIGINT, SIGTERM, SIGHUP})
        {
            sigaddset(&delayed, number);
        }
        pthread_sigmask(SIG_BLOCK, &delayed, &m_before);
    }

    ~SignalDelay()
    {
        pthread_sigmask(SIG_SETMASK, &m_before, nullptr);
    }

    SignalDelay(const SignalDelay&) = delete;
    SignalDelay& operator=(const SignalDelay&) = delete;

  private:
    sigset_t m_before{};
};

std::string
SizeAndCrcOf(const std::filesystem::path& path)
{
    const FileStamp stamp = StampBytes(path);
    return Concat(stamp.bytes, ':', stamp.GetCrcText());
}

/// Unlike `exists`, it is true of a link that leads nowhere.
bool
IsTaken(const std::filesystem::path& path)
{
    std::error_code ignored;
    return exists(symlink_status(path, ignored));
}

} // namespace

OutputFolder::OutputFolder(std::filesystem::path folder, Judge judge)
    : m_folder(std::move(folder)),
      m_judge(std::move(judge))
{
}

void
OutputFolder::AddInput(const std::string& path)
{
    if (struct stat status = {}; stat(path.c_str(), &status) == 0)
    {
        m_inputs.emplace(status.st_dev, status.st_ino);
    }
}

bool
OutputFolder::IsInput(const std::string& name) const
{
    struct stat status = {};
    return stat((m_folder / name).c_str(), &status) == 0 &&
           m_inputs.count({status.st_dev, status.st_ino}) > 0;
}

void
OutputFolder::Claim(const Names& names)
{
    const FolderTurn turn(m_folder);
    Check(ReadList(), names);
}

void
OutputFolder::Check(const List& list, const Names& names)
{
    for (const std::string& name : names)
    {
        const bool input = IsInput(name);
        if (input || (IsTaken(m_folder / name) && Recognise(list, name).empty()))
        {
            const auto entry = list.find(name);
            const bool wasOurs = entry != list.end() && entry->second.checksum != NOT_OURS;
            Fail("will not replace ",
                 (m_folder / name).string(),
                 input     ? ", which is an input"
                 : wasOurs ? ", which has changed since sew wrote it"
                           : ", which is not as sew writes it",
                 "; move it, or use another folder");
        }
    }
}

std::string
OutputFolder::Recognise(const List& list, const std::string& name)
{
    struct stat status = {};
    if (lstat((m_folder / name).c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
        access((m_folder / name).c_str(), R_OK) != 0)
    {
        return "";
    }
    const State state{status.st_ino, status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    if (const auto known = m_recognised.find(state); known != m_recognised.end())
    {
        return known->second;
    }
    const auto [first, last] = list.equal_range(name);
    if (first == last)
    {
        const auto verdict = m_judge ? m_judge(name) : std::nullopt;
        if (!(verdict ? *verdict : HasOurForm(m_folder, name)))
        {
            return "";
        }
    }
    const std::string checksum = SizeAndCrcOf(m_folder / name);
    const auto matches = [&checksum](const auto& item) { return item.second.checksum == checksum; };
    return first == last || std::any_of(first, last, matches) ? m_recognised[state] = checksum : "";
}

const std::filesystem::path&
OutputFolder::Stage()
{
    if (!m_staging)
    {
        Temporary::RemoveAbandoned(m_folder);
        m_staging.emplace(m_folder);
    }
    return m_staging->GetFolder();
}

void
OutputFolder::Commit(const Names& names, const std::string& kind, const Names& outdated)
{
    const std::filesystem::path staging = Stage();
    List fresh;
    for (const std::string& name : names)
    {
        fresh.insert({name, {kind, SizeAndCrcOf(staging / name)}});
    }

    const FolderTurn turn(m_folder);
    List list = ReadList();
    Check(list, names); // the user may have been here during the work
    std::vector<std::pair<std::string, std::string>> candidates; // names and kinds, as they go
    std::transform(names.rbegin(),
                   names.rend(),
                   std::back_inserter(candidates),
                   [&kind](const std::string& name) { return std::pair(name, kind); });
    for (const std::string& old : outdated)
    {
        for (const auto& [name, entry] : list)
        {
            if (entry.kind == old)
            {
                candidates.emplace_back(name, old);
            }
        }
        for (const std::string& name : ListUnlisted(m_folder, old))
        {
            if (list.count(name) == 0)
            {
                candidates.emplace_back(name, old);
            }
        }
    }
    Names going;
    for (const auto& [name, itsKind] : candidates)
    {
        const std::string checksum = Recognise(list, name);
        if (!checksum.empty() && !IsInput(name))
        {
            going.push_back(name);
        }
        // Once its neighbours have gone, its form may no longer tell whose it is.
        if (list.count(name) == 0 && IsTaken(m_folder / name))
        {
            list.insert({name, {itsKind, checksum.empty() ? NOT_OURS : checksum}});
        }
    }

    // Both lists are whole before anything moves, so that a full disk changes nothing.
    List after = fresh;
    std::copy_if(list.begin(), list.end(), std::inserter(after, after.end()), [&](const auto& old) {
        return IsTaken(m_folder / old.first) &&
               std::count(going.begin(), going.end(), old.first) == 0;
    });
    AtomicFile last(m_folder / LIST_NAME, AtomicFile::LEAVE_ABANDONED);
    last.Write(ToListText(after));
    last.Close();
    const SignalDelay delay;
    list.merge(fresh);
    WriteFile(m_folder / LIST_NAME, ToListText(list));
    for (const std::string& name : going)
    {
        if (name != names.at(0))
        {
            remove(m_folder / name);
        }
    }
    for (const std::string& name : names)
    {
        rename(staging / name, m_folder / name);
    }
    last.Commit();
    for (const std::string& old : outdated)
    {
        ForgetUnlisted(m_folder, old);
    }
    m_staging.reset();
    m_recognised.clear();
}

OutputFolder::List
OutputFolder::ReadList() const
{
    const auto path = m_folder / LIST_NAME;
    std::istringstream text(IsTaken(path) ? ReadFile(path) : "");
    if (std::string heading; std::getline(text, heading) && heading != LIST_HEADING)
    {
        Fail(path.string(), " is not a list of files that this release reads");
    }
    List list;
    Entry entry;
    for (std::string name; text >> entry.kind >> entry.checksum >> std::quoted(name);)
    {
        list.emplace(std::filesystem::path(name).filename(), entry);
    }
    return list;
}

std::string
OutputFolder::ToListText(const List& list)
{
    std::string text = Concat(LIST_HEADING, '\n');
    for (const auto& [name, entry] : list)
    {
        text += Concat(entry.kind, ' ', entry.checksum, ' ', std::quoted(name), '\n');
    }
    return text;
}

void
RefuseToReplace(const std::string& setting,
                const std::filesystem::path& output,
                const std::vector<std::string>& inputs)
{
    for (const std::string& input : inputs)
    {
        if (std::error_code ignored; equivalent(output, input, ignored))
        {
            Fail(setting, " would replace ", input, ", which this command reads");
        }
    }
}

} // namespace ns3::sew
