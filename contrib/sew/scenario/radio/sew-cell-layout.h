// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/node-container.h"
#include "ns3/sew-hop-set.h"
#include "ns3/sew-nr-radio.h"
#include "ns3/three-gpp-propagation-loss-model.h"

namespace ns3::sew
{

/// What the options say of an NR cell, at either level. Both meet the same losses for a seed.
struct CellLayout
{
    /// Reads them, makes the mast, places the phones, and sets off those that move.
    CellLayout(Options& options, const HopRequest& request);

    NrKind kind;
    std::vector<std::string> pattern;
    double delay = 0; ///< seconds, from the core to the servers
    Ptr<Node> mast;

    /// Where the cell takes each phone to be: its own node, or a stand-in if Wi-Fi has placed that
    /// one beside its glasses.
    NodeContainer places;

    /// That of the fastest --cellWalk, in m/s.
    double speed = 0;

    /// Whether the options make the channel other than clear and still.
    bool varied = false;

    Ptr<ThreeGppPropagationLossModel> loss;

    /// How often to read it for each phone, in their order; zero for once.
    Time period;
};

} // namespace ns3::sew
