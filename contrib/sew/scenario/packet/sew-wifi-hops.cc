// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wifi-hops.h"

#include "ns3/sew-error.h"
#include "ns3/sew-ip-hops.h"
#include "ns3/sew-wifi-neighbours.h"

namespace ns3::sew
{

namespace
{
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

/// Builds one access point with its stations. `members` index the request's ends.
void
AddNetwork(HopSet& set,
           WifiRadio& radio,
           const HopRequest& request,
           const std::vector<size_t>& members,
           const ObjectFactory& links)
{
    const HopRequest::Ends& first = request.ends[members[0]];
    const std::string name = Concat("sew-", first.user);
    NetDeviceContainer stations;
    for (const size_t member : members)
    {
        stations.Add(radio.Install(request.ends[member].near, name, false));
    }
    const Ptr<NetDevice> accessPoint = radio.Install(first.far, name, true);
    for (const size_t member : members)
    {
        const HopRequest::Ends& ends = request.ends[member];
        NeedInternet(ends.near, request.stream + 1000 + 32 * int64_t{ends.user});
        NeedInternet(ends.far, request.stream + 1000 + 32 * int64_t{ends.user} + 16);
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
    const WifiKind kind = ReadWifiKind(options, true);
    WifiRadio radio(kind, request.stream + 100'000);
    set.peak = kind.GetPeak();
    const auto links = SocketLinkFactory(options, request, kind.GetBuffer());
    set.hops.resize(request.ends.size());
    for (const std::vector<size_t>& members : PlaceWifiWearers(request))
    {
        AddNetwork(set, radio, request, members, links);
    }
    AddWifiNeighbours(radio, PlaceWifiNeighbours(options, kind), request.stream + 100);
}

} // namespace ns3::sew
