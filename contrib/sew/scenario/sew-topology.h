// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/node-container.h"
#include "ns3/sew-hop-set.h"
#include "ns3/sew-population.h"

namespace ns3::sew
{

/// The nodes of a scenario. User u has glasses u and phone u, which is idle if the user has none.
struct Nodes
{
    NodeContainer glasses;
    NodeContainer phones;
    Ptr<Node> cloud; ///< the first server
    NodeContainer servers;
};

/// A scenario's nodes, and the hops between them.
class Topology
{
  public:
    /// Makes the nodes. The population must outlive it.
    explicit Topology(const Population& population);

    /// All are made at once.
    const Nodes& GetNodes() const
    {
        return m_nodes;
    }

    /// Takes a script's hops, one for each user, as WIFI or CELL.
    void Adopt(Population::Scope hop, HopSet set);

    /// The kinds of hop that the options and the script ask for.
    std::set<HopSet::Kind> ChooseKinds() const;

    /// Builds them. `fps` has each user's frame rate.
    void Build(const Preset& preset, const Time& origin, const std::vector<double>& fps);

    /// The first user's set, WIFI or CELL. It is empty if the user has no such hop.
    const HopSet& GetFirst(Population::Scope hop) const;

    /// One user's hop, WIFI or CELL. It is empty if the user has no such hop.
    const Hop& GetHop(Population::Scope hop, uint32_t user) const;

    /// The traces that it has read, by role.
    std::map<std::string, InputRecord> GetInputs() const;

    /// How often they have been replayed: the most, for each hop that has one.
    Metrics CountReplays() const;

    /// Whether the seed has had an effect on any rate.
    bool WasRandom() const;

    /// The lines for hops that came up never, or after `origin`.
    std::string DescribeDeadHops(const Time& origin) const;

  private:
    /// All of Wi-Fi, or of 5G.
    struct Side
    {
        const char* name;
        Population::Scope scope;
        std::optional<HopSet> script{};
        std::vector<std::pair<Population::Part, HopSet>> sets{};
        std::vector<Hop> hops{}; ///< by user
    };

    const Side& GetSide(Population::Scope hop) const;
    void Build(Side& side, HopRequest request, const std::vector<double>& fps);

    const Population& m_population;
    Nodes m_nodes;
    std::vector<bool> m_placedPhones; ///< by the script
    std::array<Side, 2> m_sides{Side{"wifi", WearerTable::WIFI}, Side{"cell", WearerTable::CELL}};
};

} // namespace ns3::sew
