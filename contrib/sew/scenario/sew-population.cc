// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-population.h"

#include "ns3/log.h"
#include "ns3/sew-roster.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewPopulation");

std::string
Population::Part::NameInput(const std::string& role, bool own) const
{
    return own ? Concat(role, '_', users[0]) : role;
}

Population::Population(Options& run)
    : m_run(run),
      m_shape(GetShape())
{
    const std::string path = run.GetText("wearers");
    const auto users = run.GetCount("users", 1, Roster::MAX_WEARERS, path.empty() ? "1" : "");
    WearerTable table = path.empty() ? WearerTable{std::vector<WearerTable::Row>(*users), {}}
                                     : WearerTable::Read(path, run.GetSpecs(), users);
    m_file = table.file;
    run.GetText("users", Concat(table.rows.size())); // so that the summary has it
    const uint64_t servers = run.GetCount("servers", 1, table.rows.size()).value_or(1);
    for (const WearerTable::Row& row : table.rows)
    {
        m_members.push_back({{}, row.place, row.start, row.stop});
    }
    for (int scope = 0; scope < WearerTable::SCOPE_COUNT; ++scope)
    {
        Divide(table, static_cast<Scope>(scope), servers);
    }
    NS_LOG_INFO(m_members.size() << " wearers in " << m_parts[WearerTable::WEARER].size()
                                 << " kinds");
}

Options::Texts
Population::GetShape() const
{
    Options unread = m_run;
    return {{"users", unread.GetText("users")},
            {"wearers", unread.GetText("wearers")},
            {"servers", unread.GetText("servers")},
            {"phone", unread.GetText("phone")}};
}

void
Population::Renew()
{
    for (const auto& [name, value] : GetShape())
    {
        if (value != m_shape.at(name))
        {
            Fail("--", name, " must be set before the nodes are made");
        }
    }
    for (auto& [cells, copy] : m_copies)
    {
        copy = m_run.Override(cells);
        copy.GetText("phone"); // which was read when the wearers were divided
    }
}

void
Population::Divide(const WearerTable& table, Scope scope, uint64_t servers)
{
    const bool hop = scope == WearerTable::WIFI || scope == WearerTable::CELL;
    std::vector<Part>& parts = m_parts[scope];
    std::map<std::pair<std::string, Options::Texts>, size_t> places;
    for (uint32_t user = 0; user < table.rows.size(); ++user)
    {
        const WearerTable::Row& row = table.rows[user];
        const Options::Texts& cells = row.options[scope];
        std::pair key(row.groups[scope], Options::Texts());
        if (key.first.empty() && scope == WearerTable::SERVER)
        {
            key.first = std::to_string(user % servers);
        }
        else if (key.first.empty() && !cells.empty())
        {
            key.second = hop ? Options::Texts{{"own", std::to_string(user)}} : cells;
        }
        const size_t index = m_members[user].parts[scope] =
            places.emplace(key, parts.size()).first->second;
        parts.resize(places.size());
        Part& part = parts[index];
        part.shared = key.first.empty() && key.second.empty();
        part.place = part.cells.empty() ? row.place : part.place;
        for (const auto& [name, value] : cells)
        {
            if (const std::string& first = part.cells.emplace(name, value).first->second;
                first != value)
            {
                Fail(row.place,
                     ": ",
                     name,
                     " is ",
                     Quote(value),
                     ", but another wearer on the same ",
                     hop ? "hop" : "server",
                     " has ",
                     Quote(first));
            }
        }
        if (scope != WearerTable::CELL || m_members[user].phone)
        {
            part.users.push_back(user);
        }
    }
    for (Part& part : parts)
    {
        if (!m_file.path.empty() && m_copies.count(part.cells) == 0)
        {
            m_copies.emplace(part.cells, m_run.Override(part.cells));
        }
        part.options = m_file.path.empty() ? &m_run : &m_copies.at(part.cells);
        if (scope == WearerTable::WEARER)
        {
            const bool phone = part.Within(
                [&part] { return ParseFlag(part.options->GetText("phone"), "--phone"); });
            for (const uint32_t user : part.users)
            {
                m_members[user].phone = phone;
            }
        }
    }
}

void
Population::Finish()
{
    for (const std::vector<Part>& parts : m_parts)
    {
        for (const Part& part : parts)
        {
            for (const auto& [name, value] : part.cells)
            {
                if (part.options->GetInEffect().count(name) == 0)
                {
                    Fail(part.place, ": ", part.options->ListUnused().at(name));
                }
            }
        }
    }
    for (const auto& [cells, copy] : m_copies)
    {
        m_run.Merge(copy, cells);
    }
}

std::set<std::string>
Population::ListValues(const std::set<std::string>& names) const
{
    std::set<std::string> values;
    const auto add = [&](const Options::Texts& options) {
        for (const auto& [name, value] : options)
        {
            if (names.count(name) > 0)
            {
                values.insert(value);
            }
        }
    };
    add(m_run.GetInEffect());
    for (const auto& [cells, copy] : m_copies)
    {
        add(cells);
    }
    return values;
}

} // namespace ns3::sew
