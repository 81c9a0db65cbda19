// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/net-device-container.h"
#include "ns3/node-container.h"
#include "ns3/sew-link.h"
#include "ns3/sew-options.h"
#include "ns3/sew-rate-source.h"
#include "ns3/sew-summary.h"
#include "ns3/vector.h"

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
struct HopSet
{
    enum Kind
    {
        FLUID,
        POINT_TO_POINT,
        WIFI,
        NR,
        SCRIPT,
    };

    std::vector<Hop> hops;              ///< one for each user
    double peak = 0;                    ///< the most that it can carry, in bit/s
    Ptr<RateSource> source{};           ///< null if no rate drives it
    std::optional<InputRecord> input{}; ///< the trace that was read
    NetDeviceContainer devices{}; ///< each user's two ends, or for NR the gNB and then the phones
    Kind kind = FLUID;
};

/// What the builder of a hop needs to know of the scenario.
struct HopRequest
{
    std::string name; ///< "wifi" or "cell": its options start with this
    Nodes nodes;
    bool paper = false;
    double fps = 0;
    Time origin;        ///< when the run starts
    int64_t stream = 0; ///< the first of its random streams

    /// Wearers stand in rows of five, 1 m apart.
    static Vector GetPhonePosition(uint32_t user)
    {
        const uint32_t row = user / 5;
        return {1.0 * (user % 5), -1.0 * row, 1.5};
    }

    uint32_t GetUsers() const
    {
        return nodes.glasses.GetN();
    }

    Ptr<Node> GetSender(uint32_t user) const
    {
        return (name == "wifi" ? nodes.glasses : nodes.phones).Get(user);
    }

    Ptr<Node> GetReceiver(uint32_t user) const
    {
        return name == "wifi" ? nodes.phones.Get(user) : nodes.cloud;
    }
};

/// What the options ask for as this hop, "wifi" or "cell".
HopSet::Kind ChooseHopKind(Options& options, const std::string& name);

/// How long hops of these kinds need before the first frame.
Time GetSettlingTime(Options& options, const std::set<HopSet::Kind>& kinds);

/// The defaults on the command line for ns-3 modules that hops of these kinds do not use, each with
/// its message.
Options::Texts ListDefaultsOutside(const Options& options, const std::set<HopSet::Kind>& kinds);

/// Tells the socket links of a script's hop its peak rate and the delays on their routes.
void AdoptNetwork(const HopSet& set);

/// Builds the hop that the options describe.
HopSet BuildHops(Options& options, const HopRequest& request);

} // namespace ns3::sew
