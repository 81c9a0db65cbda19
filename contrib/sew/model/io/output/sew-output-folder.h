// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-temporary.h"

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace ns3::sew
{

/**
 * A folder that gets files whose names sew chooses. It replaces and removes only what sew wrote,
 * is unchanged, and is not being read. A hidden list holds each file's size and checksum, so the
 * folder may be copied or moved.
 *
 * Claim the names before the work, write the files into Stage(), and Commit them.
 */
class OutputFolder
{
  public:
    static constexpr const char* LIST_NAME = ".sew-files";

    /// Of files in the folder, or of their kinds.
    using Names = std::vector<std::string>;

    /// Says whether sew wrote a file that is not in the list, or nothing if it cannot tell.
    using Judge = std::function<std::optional<bool>(const std::string& name)>;

    /// It touches nothing yet.
    explicit OutputFolder(std::filesystem::path folder, Judge judge = nullptr);

    /// Notes a file that the command reads. A text that names no file is ignored.
    void AddInput(const std::string& path);

    /// It is an Error if one of the names is taken by a file that may not be replaced.
    void Claim(const Names& names);

    /// The hidden folder for new files. An Error here tells of a folder that cannot be written.
    const std::filesystem::path& Stage();

    /**
     * Lists the staged files under `kind`, moves them into the folder in this order, and removes
     * all others of the `outdated` kinds. Wherever a kill stops it, the files that are there are
     * all old or all new, and known as sew's; the first is never missing.
     */
    void Commit(const Names& names, const std::string& kind, const Names& outdated = {});

  private:
    struct Entry
    {
        std::string kind;
        std::string checksum;
    };

    /// A name has several entries only in the middle of a commit.
    using List = std::multimap<std::string, Entry>;

    /// A file's inode, size and time of change.
    using State = std::tuple<uint64_t, int64_t, int64_t, int64_t>;

    List ReadList() const;
    static std::string ToListText(const List& list);
    void Check(const List& list, const Names& names);
    bool IsInput(const std::string& name) const;

    /// The checksum of a file that is as sew wrote it; otherwise empty.
    std::string Recognise(const List& list, const std::string& name);

    std::filesystem::path m_folder;
    Judge m_judge;
    std::set<std::pair<uint64_t, uint64_t>> m_inputs; ///< devices and inodes
    std::map<State, std::string> m_recognised;        ///< so that a long file is read only once
    std::optional<Temporary> m_staging;
};

/// For a file that the user has named as `setting`: it is an Error if the command also reads it.
void RefuseToReplace(const std::string& setting,
                     const std::filesystem::path& output,
                     const std::vector<std::string>& inputs);

} // namespace ns3::sew
