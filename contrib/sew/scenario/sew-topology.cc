// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-topology.h"

#include "ns3/log.h"
#include "ns3/mobility-model.h"
#include "ns3/sew-dead-hops.h"
#include "ns3/sew-roster.h"
#include "ns3/sew-wearer-metrics.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <numeric>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewTopology");

Topology::Topology(const Population& population)
    : m_population(population)
{
    m_nodes.glasses.Create(population.GetMembers().size());
    m_nodes.phones.Create(population.GetMembers().size());
    m_nodes.servers.Create(population.GetParts(WearerTable::SERVER).size());
    m_nodes.cloud = m_nodes.servers.Get(0);
}

void
Topology::Adopt(Population::Scope hop, HopSet set)
{
    const auto& members = m_population.GetMembers();
    if (set.hops.size() != members.size() || !(set.peak > 0))
    {
        Fail("a script's network needs its peak rate, and one hop for each user");
    }
    if (hop == WearerTable::CELL && !std::all_of(members.begin(),
                                                 members.end(),
                                                 [](const auto& member) { return member.phone; }))
    {
        Fail("a script's 5G hop needs a phone for each user");
    }
    set.kind = HopSet::SCRIPT;
    m_sides[hop == WearerTable::WIFI ? 0 : 1].script = std::move(set);
}

std::set<HopSet::Kind>
Topology::ChooseKinds() const
{
    std::set<HopSet::Kind> kinds;
    for (const Side& side : m_sides)
    {
        int radios = 0;
        for (const Population::Part& part : m_population.GetParts(side.scope))
        {
            if (part.users.empty())
            {
                continue;
            }
            const auto kind =
                side.script ? HopSet::SCRIPT
                            : part.Within([&] { return ChooseHopKind(*part.options, side.name); });
            radios += IsRadio(kind) ? 1 : 0;
            if (radios > 1)
            {
                Fail(part.place,
                     ": a run has one radio for --",
                     side.name,
                     "; give it on the command line, and leave its wearers' cells blank");
            }
            kinds.insert(kind);
        }
    }
    return kinds;
}

void
Topology::Build(const Preset& preset, const Time& origin, const std::vector<double>& fps)
{
    for (uint32_t user = 0; user < fps.size(); ++user)
    {
        m_placedPhones.push_back(
            static_cast<bool>(m_nodes.phones.Get(user)->GetObject<MobilityModel>()));
    }
    for (Side& side : m_sides)
    {
        Build(side, {side.name, {}, origin, 0, &preset}, fps);
    }
}

void
Topology::Build(Side& side, HopRequest request, const std::vector<double>& fps)
{
    const bool wifi = side.scope == WearerTable::WIFI;
    std::vector<Population::Part> parts = m_population.GetParts(side.scope);
    if (side.script)
    {
        parts.assign(1, {parts[0].options, {}, "", std::vector<uint32_t>(fps.size())});
        std::iota(parts[0].users.begin(), parts[0].users.end(), 0);
    }
    side.hops.resize(fps.size());
    for (const Population::Part& part : parts)
    {
        if (part.users.empty())
        {
            continue;
        }
        request.ends.clear();
        for (const uint32_t user : part.users)
        {
            const Population::Member& member = m_population.GetMembers()[user];
            request.ends.push_back({user,
                                    (wifi ? m_nodes.glasses : m_nodes.phones).Get(user),
                                    wifi && member.phone
                                        ? m_nodes.phones.Get(user)
                                        : m_nodes.servers.Get(member.parts[WearerTable::SERVER]),
                                    m_population.GetPart(user, WearerTable::WEARER).options,
                                    fps[user],
                                    m_placedPhones[user]});
        }
        // A hop's draws do not depend on which others there are.
        request.stream =
            Roster::Get().GetHopStream((wifi ? 0 : 1) + (part.shared ? 0 : 2 + 2 * part.users[0]));
        if (side.script)
        {
            AdoptHops(*side.script, request);
        }
        const HopSet& set = side.sets
                                .emplace_back(part, side.script ? *side.script : part.Within([&] {
                                    return BuildHops(*part.options, request);
                                }))
                                .second;
        for (size_t i = 0; i < part.users.size(); ++i)
        {
            side.hops[part.users[i]] = set.hops[i];
        }
    }
    NS_LOG_INFO(side.sets.size() << " sets of " << side.name << " hops");
}

const Topology::Side&
Topology::GetSide(Population::Scope hop) const
{
    return m_sides[hop == WearerTable::WIFI ? 0 : 1];
}

const HopSet&
Topology::GetFirst(Population::Scope hop) const
{
    static const HopSet none;
    return GetHop(hop, 0) ? GetSide(hop).sets[0].second : none;
}

const Hop&
Topology::GetHop(Population::Scope hop, uint32_t user) const
{
    return GetSide(hop).hops[user];
}

std::map<std::string, InputRecord>
Topology::GetInputs() const
{
    std::map<std::string, InputRecord> inputs;
    for (const Side& side : m_sides)
    {
        for (const auto& [part, set] : side.sets)
        {
            if (set.input)
            {
                inputs[part.NameInput(side.name, !part.shared)] = *set.input;
            }
        }
    }
    return inputs;
}

Metrics
Topology::CountReplays() const
{
    Metrics metrics;
    for (const Side& side : m_sides)
    {
        std::optional<uint64_t> most;
        for (const auto& [part, set] : side.sets)
        {
            if (set.input)
            {
                most = std::max(most.value_or(0), set.source->Before(Simulator::Now()).pass);
            }
        }
        if (most)
        {
            metrics.emplace_back(Concat(side.name, "_trace_replays"), *most);
        }
    }
    return metrics;
}

bool
Topology::WasRandom() const
{
    return std::any_of(m_sides.begin(), m_sides.end(), [](const Side& side) {
        return std::any_of(side.sets.begin(), side.sets.end(), [](const auto& entry) {
            return !entry.second.source || entry.second.source->WasRandom();
        });
    });
}

std::string
Topology::DescribeDeadHops(const Time& origin) const
{
    std::string lines;
    for (size_t i = 0; i < m_sides.size(); ++i)
    {
        for (const auto& [part, set] : m_sides[i].sets)
        {
            lines += sew::DescribeDeadHops(set,
                                           DEAD_HOP_KEYS[i].second,
                                           part.users,
                                           m_nodes.glasses.GetN(),
                                           origin);
        }
    }
    return lines;
}

} // namespace ns3::sew
