// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wifi-hops.h"

#include "ns3/constant-velocity-mobility-model.h"
#include "ns3/sew-error.h"
#include "ns3/sew-ip-hops.h"
#include "ns3/sew-wifi-neighbours.h"
#include "ns3/simulator.h"

namespace ns3::sew
{

namespace
{
constexpr double NEAREST_WALK = 1; ///< metres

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

/// Where a pair of glasses is, seen from its access point.
struct Whereabouts
{
    explicit Whereabouts(Options& options)
        : distance(*options.GetQuantity("wifiDistance", Dimension::LENGTH, "1m")),
          speed(*options.GetQuantity("wifiWalk", Dimension::SPEED, "0m/s"))
    {
        if (distance > 10'000 || speed > 100)
        {
            Fail("the limits of --wifiDistance and --wifiWalk are 10km and 100m/s");
        }
        if (speed > 0 && distance < NEAREST_WALK + 0.1)
        {
            Fail("--wifiWalk paces between 1m and --wifiDistance, which must be farther");
        }
    }

    double distance;
    double speed;
    Vector direction;
};

/// Paces to and from the access point, starting at `phase`, from 0 to 1, of the way out and back.
void
StartWalking(const Ptr<Node>& glasses, const Vector& centre, const Whereabouts& where, double phase)
{
    const auto walker = glasses->GetObject<ConstantVelocityMobilityModel>();
    if (!walker)
    {
        Fail("--wifiWalk would have no effect: the script has given the glasses a mobility model");
    }
    const double leg = where.distance - NEAREST_WALK;
    const double walked = std::fmod(2 * phase, 1) * leg;
    const bool out = phase < 0.5;
    walker->SetPosition(
        centre + Times(out ? NEAREST_WALK + walked : where.distance - walked, where.direction));
    walker->SetVelocity(Times(out ? where.speed : -where.speed, where.direction));
    Simulator::Schedule(FromSeconds((leg - walked) / where.speed),
                        &TurnRound,
                        walker,
                        FromSeconds(leg / where.speed));
}

/// The stations of one access point connect in turn, since handshakes that are in step collide.
void
ConnectOncePaired(WifiRadio& radio,
                  const Ptr<NetDevice>& accessPoint,
                  const NetDeviceContainer& stations,
                  const std::vector<Hop>& hops)
{
    std::vector<Ptr<SocketLink>> links;
    for (const Hop& hop : hops)
    {
        links.emplace_back(DynamicCast<SocketLink>(hop.up))->Hold();
        links.emplace_back(DynamicCast<SocketLink>(hop.down))->Hold();
    }
    radio.Pair(accessPoint, stations, [links] {
        for (size_t i = 0; i < links.size(); ++i)
        {
            links[i]->Release(MilliSeconds(2) * static_cast<int64_t>(i / 2));
        }
    });
}

/// Builds one access point with its stations, which stand evenly around it. `members` index the
/// request's ends.
void
AddNetwork(HopSet& set,
           WifiRadio& radio,
           const HopRequest& request,
           const std::vector<size_t>& members,
           const ObjectFactory& links,
           IndexedRandom& phases)
{
    const HopRequest::Ends& first = request.ends[members[0]];
    const std::string name = Concat("sew-", first.user);
    const Vector centre = HopRequest::GetPhonePosition(first.user);
    NetDeviceContainer stations;
    std::vector<Whereabouts> places;
    for (const size_t member : members)
    {
        const HopRequest::Ends& ends = request.ends[member];
        Whereabouts& where = places.emplace_back(*ends.options);
        const double angle = 2 * M_PI * stations.GetN() / static_cast<double>(members.size());
        where.direction = {std::sin(angle), std::cos(angle), 0};
        stations.Add(
            radio.Install(ends.near, centre + Times(where.distance, where.direction), name, false));
    }
    const Ptr<NetDevice> accessPoint = radio.Install(first.far, centre, name, true);
    for (size_t i = 0; i < members.size(); ++i)
    {
        const HopRequest::Ends& ends = request.ends[members[i]];
        NeedInternet(ends.near, request.stream + 1000 + 32 * int64_t{ends.user});
        NeedInternet(ends.far, request.stream + 1000 + 32 * int64_t{ends.user} + 16);
        if (places[i].speed > 0)
        {
            StartWalking(ends.near, centre, places[i], phases.Uniform(ends.user));
        }
    }
    const NetDeviceContainer devices(stations, accessPoint);
    const std::vector<Hop> hops = ConnectDevices(devices, request, first.user, links);
    ConnectOncePaired(radio, accessPoint, stations, hops);
    for (size_t i = 0; i < members.size(); ++i)
    {
        set.hops[members[i]] = hops[i];
    }
    set.devices.Add(devices);
}
} // namespace

void
AddWifiHops(HopSet& set, Options& options, const HopRequest& request)
{
    // Streams: the walk, then neighbours from 100, stacks from 1,000, and devices from 100,000.
    WifiRadio radio(options, request.stream + 100'000);
    IndexedRandom phases;
    phases.AssignStreams(request.stream);
    set.peak = radio.GetPeak();
    // Two aggregates of the longest duration, 5.5 ms, so that one fills while the other is on the
    // air.
    const auto links = SocketLinkFactory(options, request, set.peak / 8 * 0.011);
    std::map<uint32_t, std::vector<size_t>> networks; // by the access point's node
    for (size_t i = 0; i < request.ends.size(); ++i)
    {
        networks[request.ends[i].far->GetId()].push_back(i);
    }
    set.hops.resize(request.ends.size());
    for (const auto& [node, members] : networks)
    {
        AddNetwork(set, radio, request, members, links, phases);
    }
    AddWifiNeighbours(radio, options, request.stream + 100);
}

} // namespace ns3::sew
