// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/node-container.h"
#include "ns3/sew-link.h"
#include "ns3/sew-options.h"
#include "ns3/sew-rate-source.h"
#include "ns3/sew-summary.h"

namespace ns3::sew
{

/// The nodes of a scenario. User u has glasses u and phone u.
struct Nodes
{
    NodeContainer glasses;
    NodeContainer phones;
    Ptr<Node> cloud;
};

/// One of the two hops, for all users.
struct Network
{
    std::vector<Hop> hops;              ///< one for each user
    double peak = 0;                    ///< the most that it can carry, in bit/s
    Ptr<RateSource> source{};           ///< null if no rate drives it
    std::optional<InputRecord> input{}; ///< the trace that was read
};

/// What the builder of a hop needs to know of the scenario.
struct NetworkRequest
{
    std::string name; ///< "wifi" or "cell": its options start with this
    uint32_t users = 1;
    bool paper = false;
    double fps = 0;
    int64_t stream = 0; ///< the first of its random streams
};

/// Builds the hop that the options describe.
Network BuildNetwork(Options& options, const NetworkRequest& request);

} // namespace ns3::sew
