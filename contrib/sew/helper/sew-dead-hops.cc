// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-dead-hops.h"

#include "ns3/sew-error.h"

namespace ns3::sew
{

namespace
{
bool
NeverCameUp(const Link& link)
{
    // A message that the run's end cut off at once proves nothing.
    return link.GetTotals().bytes == 0 && link.GetTotals().busy >= MilliSeconds(20);
}

const char*
GuessCause(const Network& network)
{
    if (network.source)
    {
        return "is its rate zero?";
    }
    return network.kind == Network::WIFI ? "by default, 802.11 reaches 51 m at most"
           : network.kind == Network::NR ? "is the cell out of range?"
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
            const double dead = NeverCameUp(*hop.up) || NeverCameUp(*hop.down) ? 1 : 0;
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
DescribeDeadHops(const Summary& summary, const Network& wifi, const Network& cell)
{
    std::string lines;
    for (const auto& [hop, network] :
         {std::pair(DEAD_HOP_KEYS[0], &wifi), std::pair(DEAD_HOP_KEYS[1], &cell)})
    {
        const auto& [key, name] = hop;
        if (const double count = summary.Get(key); count > 0)
        {
            const size_t users = network->hops.size();
            lines += Concat("sew: the ",
                            name,
                            " hop never came up",
                            users > 1 ? Concat(" for ", count, " of ", users, " users") : "",
                            ", so these are not the figures of a slow link; ",
                            GuessCause(*network),
                            '\n');
        }
    }
    return lines;
}

} // namespace ns3::sew
