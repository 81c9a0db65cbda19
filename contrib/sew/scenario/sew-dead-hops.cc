// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-dead-hops.h"

#include "ns3/sew-error.h"
#include "ns3/sew-wearer-metrics.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
const char*
GuessCause(const HopSet& set)
{
    if (set.source)
    {
        return "is its rate zero?";
    }
    if (IsBurst(set.kind))
    {
        return set.kind == HopSet::BURST_NR
                   ? "is it out of range?"
                   : "is it beyond its range, 51 m by default and 45 m at 320 MHz?";
    }
    return set.kind == HopSet::WIFI ? "is it beyond its range, 51 m by default and 45 m at 320 "
                                      "MHz, or is --settle too short?"
           : set.kind == HopSet::NR ? "is it out of range, or is --settle too short?"
                                    : "check its addresses, routes and range";
}
} // namespace

std::string
DescribeDeadHops(const HopSet& set,
                 const std::string& name,
                 const std::vector<uint32_t>& users,
                 size_t all,
                 const Time& origin)
{
    const auto cameLate = [&origin](const Hop& hop) {
        const Time up = std::max(hop.up->GetFirstConnection(), hop.down->GetFirstConnection());
        return up > origin && up != Time::Max();
    };
    const auto forUsers = [&](ptrdiff_t count) {
        return all == 1            ? ""
               : users.size() == 1 ? Concat(" for user ", users[0])
                                   : Concat(" for ", count, " of ", users.size(), " users");
    };
    std::string lines;
    if (const auto dead = std::count_if(set.hops.begin(), set.hops.end(), NeverCameUp); dead > 0)
    {
        lines += Concat("sew: the ",
                        name,
                        " hop never came up",
                        forUsers(dead),
                        ", so these are not the figures of a slow link; ",
                        GuessCause(set),
                        '\n');
    }
    if (const auto late = std::count_if(set.hops.begin(), set.hops.end(), cameLate);
        late > 0 && !set.source)
    {
        lines += Concat("sew: the ",
                        name,
                        " hop came up only after the first frame",
                        forUsers(late),
                        "; if it was in range, raise --settle\n");
    }
    return lines;
}

} // namespace ns3::sew
