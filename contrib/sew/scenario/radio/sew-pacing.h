// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/constant-velocity-mobility-model.h"
#include "ns3/node.h"

namespace ns3::sew
{

/// A way to and fro along a line.
struct Pacing
{
    Vector origin;
    Vector direction;   ///< of length 1
    double nearest = 0; ///< metres from the origin
    double farthest = 0;
    double speed = 0;

    /// The point at this distance from the origin.
    Vector At(double distance) const;

    /// Sets a walker off at `phase`, from 0 to 1, of the way out and back.
    void Start(const Ptr<ConstantVelocityMobilityModel>& walker, double phase) const;
};

/// Gives a node a model that stands at this position, unless it has one. Returns the node.
Ptr<Node> Place(Ptr<Node> node, const Vector& position);

} // namespace ns3::sew
