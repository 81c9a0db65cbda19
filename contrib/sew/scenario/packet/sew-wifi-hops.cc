// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wifi-hops.h"

#include "ns3/constant-velocity-mobility-model.h"
#include "ns3/sew-error.h"
#include "ns3/sew-socket-hop.h"
#include "ns3/sew-wifi-neighbours.h"
#include "ns3/simulator.h"

namespace ns3::sew
{

namespace
{
constexpr double NEAREST_WALK = 1; ///< metres

void
TurnRound(Ptr<ConstantVelocityMobilityModel> walker, Time leg)
{
    walker->SetVelocity(Vector(0, -walker->GetVelocity().y, 0));
    Simulator::Schedule(leg, &TurnRound, walker, leg);
}

/// Paces to and from the phone, starting at `phase`, from 0 to 1, of the way out and back.
void
StartWalking(const Ptr<Node>& glasses,
             const Vector& phone,
             double farthest,
             double speed,
             double phase)
{
    const auto walker = glasses->GetObject<ConstantVelocityMobilityModel>();
    if (!walker)
    {
        Fail("--wifiWalk would have no effect: the script has given the glasses a mobility model");
    }
    const double leg = farthest - NEAREST_WALK;
    const double walked = std::fmod(2 * phase, 1) * leg;
    const bool out = phase < 0.5;
    walker->SetPosition(phone + Vector(0, out ? NEAREST_WALK + walked : farthest - walked, 0));
    walker->SetVelocity(Vector(0, out ? speed : -speed, 0));
    Simulator::Schedule(FromSeconds((leg - walked) / speed),
                        &TurnRound,
                        walker,
                        FromSeconds(leg / speed));
}

void
ConnectOncePaired(WifiRadio& radio, const NetDeviceContainer& pair, const Hop& hop)
{
    const auto up = DynamicCast<SocketLink>(hop.up);
    const auto down = DynamicCast<SocketLink>(hop.down);
    up->Hold();
    down->Hold();
    radio.Pair(pair.Get(1), pair.Get(0), [up, down] {
        up->Release(Time());
        down->Release(Time());
    });
}
} // namespace

void
AddWifiHops(HopSet& set, Options& options, const HopRequest& request)
{
    // Streams: the walk, then neighbours from 100, stacks from 1,000, and devices from 100,000.
    WifiRadio radio(options, request.stream + 100'000);
    const double distance = *options.GetQuantity("wifiDistance", Dimension::LENGTH, "1m");
    const double speed = *options.GetQuantity("wifiWalk", Dimension::SPEED, "0m/s");
    if (distance > 10'000 || speed > 100)
    {
        Fail("the limits of --wifiDistance and --wifiWalk are 10km and 100m/s");
    }
    if (speed > 0 && distance < NEAREST_WALK + 0.1)
    {
        Fail("--wifiWalk paces between 1m and --wifiDistance, which must be farther");
    }
    IndexedRandom phases;
    phases.AssignStreams(request.stream);
    set.peak = radio.GetPeak();
    // Two aggregates of the longest duration, 5.5 ms, so that one fills while the other is on the
    // air.
    const auto links = SocketLinkFactory(options, request, set.peak / 8 * 0.011);
    for (uint32_t user = 0; user < request.GetUsers(); ++user)
    {
        const std::string name = Concat("sew-", user);
        const Vector phone = HopRequest::GetPhonePosition(user);
        NetDeviceContainer pair(
            radio.Install(request.GetSender(user), phone + Vector(0, distance, 0), name, false));
        pair.Add(radio.Install(request.GetReceiver(user), phone, name, true));
        for (uint32_t end = 0; end < 2; ++end)
        {
            NeedInternet(pair.Get(end)->GetNode(),
                         request.stream + 1000 + 16 * (2 * int64_t{user} + end));
        }
        if (speed > 0)
        {
            StartWalking(request.GetSender(user), phone, distance, speed, phases.Uniform(user));
        }
        set.hops.push_back(ConnectDevices(pair, request, user, links));
        ConnectOncePaired(radio, pair, set.hops.back());
        set.devices.Add(pair);
    }
    AddWifiNeighbours(radio, options, request.stream + 100);
}

} // namespace ns3::sew
