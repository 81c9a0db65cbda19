// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-dead-hops.h"

#include "ns3/sew-error.h"
#include "ns3/sew-socket-link.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
bool
HasHadRate(RateSource& source)
{
    RateSource::Cursor cursor;
    const size_t rows = source.GetTrace() ? source.GetTrace()->rates.size() : 1;
    while (cursor.rate == 0 && cursor.end < Simulator::Now().GetTimeStep() && cursor.count < rows)
    {
        source.Advance(cursor);
    }
    return cursor.rate > 0;
}

/// Time::Max() if it has never connected, and zero for a link that needs no connection.
Time
GetFirstConnection(const Ptr<Link>& link)
{
    const auto socket = DynamicCast<SocketLink>(link);
    return socket ? socket->GetFirstConnection() : Time();
}

bool
NeverCameUp(const Ptr<Link>& link, const Network& network)
{
    const Link::Totals& totals = link->GetTotals();
    if (totals.bytes > 0 || totals.busy.IsZero())
    {
        return false;
    }
    if (network.source)
    {
        return !HasHadRate(*network.source);
    }
    // A path may carry a handshake and nothing larger.
    return GetFirstConnection(link) == Time::Max() || totals.busy > Seconds(5);
}

std::string
ForUsers(double count, const Network& network)
{
    return network.hops.size() > 1 ? Concat(" for ", count, " of ", network.hops.size(), " users")
                                   : "";
}

const char*
GuessCause(const Network& network)
{
    if (network.source)
    {
        return "is its rate zero?";
    }
    return network.kind == Network::WIFI
               ? "is it beyond its range, 51 m by default, or is --settle too short?"
           : network.kind == Network::NR ? "is it out of range, or is --settle too short?"
                                         : "check its addresses, routes and range";
}
} // namespace

void
CountDeadHops(Summary& summary, const Network& wifi, const Network& cell)
{
    for (const auto& [key, network] :
         {std::pair(DEAD_HOP_KEYS[0].first, &wifi), std::pair(DEAD_HOP_KEYS[1].first, &cell)})
    {
        double count = 0;
        for (size_t user = 0; user < network->hops.size(); ++user)
        {
            const Hop& hop = network->hops[user];
            const double dead =
                NeverCameUp(hop.up, *network) || NeverCameUp(hop.down, *network) ? 1 : 0;
            count += dead;
            if (!summary.perUser.empty())
            {
                summary.perUser[user].emplace_back(key, dead);
            }
        }
        summary.figures.emplace_back(key, count);
    }
}

std::string
DescribeDeadHops(const Summary& summary,
                 const Network& wifi,
                 const Network& cell,
                 const Time& origin)
{
    const auto cameLate = [&origin](const Hop& hop) {
        const Time up = std::max(GetFirstConnection(hop.up), GetFirstConnection(hop.down));
        return up > origin && up != Time::Max();
    };
    std::string lines;
    for (const auto& [hop, network] :
         {std::pair(DEAD_HOP_KEYS[0], &wifi), std::pair(DEAD_HOP_KEYS[1], &cell)})
    {
        const auto& [key, name] = hop;
        if (const double count = summary.Get(key); count > 0)
        {
            lines += Concat("sew: the ",
                            name,
                            " hop never came up",
                            ForUsers(count, *network),
                            ", so these are not the figures of a slow link; ",
                            GuessCause(*network),
                            '\n');
        }
        const auto late = std::count_if(network->hops.begin(), network->hops.end(), cameLate);
        if (late > 0 && !network->source)
        {
            lines += Concat("sew: the ",
                            name,
                            " hop came up only after the first frame",
                            ForUsers(static_cast<double>(late), *network),
                            "; if it was in range, raise --settle\n");
        }
    }
    return lines;
}

} // namespace ns3::sew
