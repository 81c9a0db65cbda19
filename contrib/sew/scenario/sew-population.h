// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-error.h"
#include "ns3/sew-wearer-table.h"

namespace ns3::sew
{

/// Who is in a scenario, and which options hold for each of its parts. Without --wearers, the run's
/// hold for all.
class Population
{
  public:
    using Scope = WearerTable::Scope;

    /// A server or a hop with its wearers, or else wearers with the same settings.
    struct Part
    {
        /// Calls `read`, and says in an Error which row of the table it is about.
        template <typename Read>
        auto Within(Read read) const
        try
        {
            return read();
        }

        catch (const Error& error)
        {
            Fail(cells.empty() ? "" : place + ": ", options->Translate(error.what()));
        }

        /// What a summary calls an input of this part: `role`, with the first wearer's number if
        /// the table names it.
        std::string NameInput(const std::string& role, bool own) const;

        Options* options = nullptr;
        Options::Texts cells; ///< what the table gives
        std::string place;    ///< of the first row that does
        std::vector<uint32_t> users;
        bool shared = true; ///< it is the run's own, for all whose rows say nothing of it
    };

    /// One wearer.
    struct Member
    {
        std::array<size_t, WearerTable::SCOPE_COUNT> parts{};
        std::string place;
        double start = 0; ///< s
        double stop = INFINITY;
        bool phone = true;
    };

    /// Reads --users, --servers and --wearers. The options must outlive it.
    explicit Population(Options& run);

    /// Takes the options as they are now. Those that the nodes were made for must not have changed.
    void Renew();

    /// By user.
    const std::vector<Member>& GetMembers() const
    {
        return m_members;
    }

    /// In the order of their first wearers. A hop that only wearers without a phone name has none.
    const std::vector<Part>& GetParts(Scope scope) const
    {
        return m_parts[scope];
    }

    /// The one that the user belongs to.
    const Part& GetPart(uint32_t user, Scope scope) const
    {
        return m_parts[scope][m_members[user].parts[scope]];
    }

    /// Without a path if there is no table.
    const FileStamp& GetFile() const
    {
        return m_file;
    }

    /// Refuses any cell that nothing has read, and tells the run's options what has been.
    void Finish();

    /// The values of these options, wherever they are in effect.
    std::set<std::string> ListValues(const std::set<std::string>& names) const;

  private:
    Options::Texts GetShape() const;
    void Divide(const WearerTable& table, Scope scope, uint64_t servers);

    Options& m_run;
    Options::Texts m_shape; ///< the options that decide which nodes there are
    FileStamp m_file;
    std::vector<Member> m_members;
    std::array<std::vector<Part>, WearerTable::SCOPE_COUNT> m_parts;
    std::map<Options::Texts, Options> m_copies; ///< for each set of cells
};

} // namespace ns3::sew
