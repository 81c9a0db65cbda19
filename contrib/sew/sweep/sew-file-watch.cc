// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-file-watch.h"

#include "ns3/sew-error.h"
#include "ns3/sew-line-reader.h"

#include <numeric>
#include <set>

namespace ns3::sew
{

const std::string&
FileWatch::GetChecksum(const std::string& path)
{
    const auto [entry, added] = m_checksums.try_emplace(path);
    if (std::error_code ignored; added && std::filesystem::is_regular_file(path, ignored))
    {
        Watch(path);
        entry->second = ChecksumOf(path);
    }
    return entry->second;
}

void
FileWatch::Watch(const std::string& path)
{
    m_states.emplace(path, StateOf(path));
}

void
FileWatch::RefuseChange(const std::string& path)
{
    const State now = StateOf(path);
    const auto [entry, added] = m_states.emplace(path, now);
    if (added
            ? now.written > m_start && now.written <= std::filesystem::file_time_type::clock::now()
            : now.written != entry->second.written || now.size != entry->second.size)
    {
        Fail(path, " changed during the sweep; start it again");
    }
}

FileWatch::State
FileWatch::StateOf(const std::string& path)
{
    std::error_code ignored;
    return {std::filesystem::last_write_time(path, ignored),
            std::filesystem::file_size(path, ignored)};
}

std::string
ChecksumOf(const std::string& path)
try
{
    const FileStamp stamp = StampBytes(path);
    return Concat(stamp.bytes, " bytes, CRC-32 ", stamp.GetCrcText());
}

catch (const Error&)
{
    return "";
}

std::string
DescribeBuild(const std::vector<std::string>& files)
{
    std::set<std::string> lines;
    for (const std::string& file : files)
    {
        lines.insert(
            Concat(std::filesystem::path(file).filename().string(), ' ', ChecksumOf(file), '\n'));
    }
    for (const char* variable : {"NS_ATTRIBUTE_DEFAULT", "NS_GLOBAL_VALUE"})
    {
        if (const char* value = std::getenv(variable))
        {
            lines.insert(Concat(variable, '=', value, '\n'));
        }
    }
    return std::accumulate(lines.begin(), lines.end(), std::string());
}

} // namespace ns3::sew
