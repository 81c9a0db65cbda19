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
NeverCameUp(const Ptr<Link>& link, const HopSet& set)
{
    const Link::Totals& totals = link->GetTotals();
    if (totals.bytes > 0 || totals.busy.IsZero())
    {
        return false;
    }
    if (set.source)
    {
        return !HasHadRate(*set.source);
    }
    // A path may carry a handshake and nothing larger.
    return GetFirstConnection(link) == Time::Max() || totals.busy > Seconds(5);
}

std::string
ForUsers(double count, const HopSet& set)
{
    return set.hops.size() > 1 ? Concat(" for ", count, " of ", set.hops.size(), " users") : "";
}

const char*
GuessCause(const HopSet& set)
{
    if (set.source)
    {
        return "is its rate zero?";
    }
    return set.kind == HopSet::WIFI
               ? "is it beyond its range, 51 m by default, or is --settle too short?"
           : set.kind == HopSet::NR ? "is it out of range, or is --settle too short?"
                                    : "check its addresses, routes and range";
}
} // namespace

void
CountDeadHops(Summary& summary, const HopSet& wifi, const HopSet& cell)
{
    for (const auto& [key, set] :
         {std::pair(DEAD_HOP_KEYS[0].first, &wifi), std::pair(DEAD_HOP_KEYS[1].first, &cell)})
    {
        double count = 0;
        for (size_t user = 0; user < set->hops.size(); ++user)
        {
            const Hop& hop = set->hops[user];
            const double dead = NeverCameUp(hop.up, *set) || NeverCameUp(hop.down, *set) ? 1 : 0;
            count += dead;
            if (!summary.perUser.empty())
            {
                summary.perUser[user].emplace_back(key, dead);
            }
        }
        summary.metrics.emplace_back(key, count);
    }
}

std::string
DescribeDeadHops(const Summary& summary, const HopSet& wifi, const HopSet& cell, const Time& origin)
{
    const auto cameLate = [&origin](const Hop& hop) {
        const Time up = std::max(GetFirstConnection(hop.up), GetFirstConnection(hop.down));
        return up > origin && up != Time::Max();
    };
    std::string lines;
    for (const auto& [hop, set] :
         {std::pair(DEAD_HOP_KEYS[0], &wifi), std::pair(DEAD_HOP_KEYS[1], &cell)})
    {
        const auto& [key, name] = hop;
        if (const double count = summary.Get(key); count > 0)
        {
            lines += Concat("sew: the ",
                            name,
                            " hop never came up",
                            ForUsers(count, *set),
                            ", so these are not the figures of a slow link; ",
                            GuessCause(*set),
                            '\n');
        }
        const auto late = std::count_if(set->hops.begin(), set->hops.end(), cameLate);
        if (late > 0 && !set->source)
        {
            lines += Concat("sew: the ",
                            name,
                            " hop came up only after the first frame",
                            ForUsers(static_cast<double>(late), *set),
                            "; if it was in range, raise --settle\n");
        }
    }
    return lines;
}

} // namespace ns3::sew
