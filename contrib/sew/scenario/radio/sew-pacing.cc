// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-pacing.h"

#include "ns3/sew-time.h"
#include "ns3/simulator.h"

#include <cmath>

namespace ns3::sew
{

namespace
{
Vector
Times(double factor, const Vector& vector)
{
    return {factor * vector.x, factor * vector.y, factor * vector.z};
}

void
TurnRound(Ptr<ConstantVelocityMobilityModel> walker, Time leg)
{
    walker->SetVelocity(Times(-1, walker->GetVelocity()));
    Simulator::Schedule(leg, &TurnRound, walker, leg);
}
} // namespace

Vector
Pacing::At(double distance) const
{
    return origin + Times(distance, direction);
}

void
Pacing::Start(const Ptr<ConstantVelocityMobilityModel>& walker, double phase) const
{
    const double leg = farthest - nearest;
    const double walked = std::fmod(2 * phase, 1) * leg;
    const bool out = phase < 0.5;
    walker->SetPosition(At(out ? nearest + walked : farthest - walked));
    walker->SetVelocity(Times(out ? speed : -speed, direction));
    Simulator::Schedule(FromSeconds((leg - walked) / speed),
                        &TurnRound,
                        walker,
                        FromSeconds(leg / speed));
}

Ptr<Node>
Place(Ptr<Node> node, const Vector& position)
{
    if (!node->GetObject<MobilityModel>())
    {
        const auto mobility = CreateObject<ConstantVelocityMobilityModel>();
        mobility->SetPosition(position);
        node->AggregateObject(mobility);
    }
    return node;
}

} // namespace ns3::sew
