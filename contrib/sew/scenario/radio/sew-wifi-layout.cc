// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wifi-layout.h"

#include "ns3/sew-compat.h"
#include "ns3/sew-error.h"
#include "ns3/sew-indexed-random.h"
#include "ns3/sew-pacing.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
/// Where a pair of glasses is, seen from its access point.
Pacing
ReadWifiWay(Options& options, const Vector& centre, double angle)
{
    const Pacing way{centre,
                     {std::sin(angle), std::cos(angle), 0},
                     1,
                     *options.GetQuantity("wifiDistance", Dimension::LENGTH, "1m"),
                     *options.GetQuantity("wifiWalk", Dimension::SPEED, "0m/s")};
    if (way.farthest > 10'000 || way.speed > 100)
    {
        Fail("the limits of --wifiDistance and --wifiWalk are 10km and 100m/s");
    }
    if (way.speed > 0 && way.farthest < way.nearest + 0.1)
    {
        Fail("--wifiWalk paces between 1m and --wifiDistance, which must be farther");
    }
    return way;
}

/// The 24 squares around the origin's, nearest first.
std::vector<Vector>
GridSquares()
{
    std::vector<Vector> squares;
    for (int x = -20; x <= 20; x += 10)
    {
        for (int y = -20; y <= 20; y += 10)
        {
            squares.emplace_back(x, y, 0);
        }
    }
    std::stable_sort(squares.begin(), squares.end(), [](const Vector& a, const Vector& b) {
        return a.GetLength() < b.GetLength();
    });
    squares.erase(squares.begin());
    return squares;
}
} // namespace

WifiKind
ReadWifiKind(Options& options, bool packets)
{
    const bool eht = options.GetChoice("wifi", {"80211ax", "80211be"}) == "80211be";
    if (packets && eht && GetNs3Minor() < 41)
    {
        Fail("--wifi=80211be needs ns-3.41 or later at packet level, and this is ns-3.",
             GetNs3Minor(),
             "; use --wifiLink=burst, or ./sew --ns3=TREE");
    }
    const bool wide = eht && (!packets || GetNs3Minor() >= 45);
    const double width =
        *options.GetQuantity("wifiWidth", Dimension::FREQUENCY, wide ? "320MHz" : "160MHz") / 1e6;
    if (width != 20 && width != 40 && width != 80 && width != 160 && !(width == 320 && wide))
    {
        Fail("--wifiWidth is 20MHz, 40MHz, 80MHz or 160MHz; 320MHz needs 80211be",
             packets ? ", and ns-3.45 or later or --wifiLink=burst" : "");
    }
    return {eht,
            static_cast<uint32_t>(width),
            static_cast<uint32_t>(*options.GetCount("wifiStreams", 1, 4, "2"))};
}

std::vector<std::vector<size_t>>
PlaceWifiWearers(const HopRequest& request)
{
    std::map<uint32_t, std::vector<size_t>> byNode;
    for (size_t i = 0; i < request.ends.size(); ++i)
    {
        byNode[request.ends[i].far->GetId()].push_back(i);
    }
    IndexedRandom phases;
    phases.AssignStreams(request.stream);
    std::vector<std::vector<size_t>> networks;
    for (const auto& [node, members] : byNode)
    {
        const HopRequest::Ends& first = request.ends[members[0]];
        const Vector centre = HopRequest::GetPhonePosition(first.user);
        Place(first.far, centre);
        for (size_t i = 0; i < members.size(); ++i) // they stand evenly around it
        {
            const HopRequest::Ends& ends = request.ends[members[i]];
            const double angle =
                2 * M_PI * static_cast<double>(i) / static_cast<double>(members.size());
            const Pacing way = ReadWifiWay(*ends.options, centre, angle);
            const auto walker =
                Place(ends.near, way.At(way.farthest))->GetObject<ConstantVelocityMobilityModel>();
            if (way.speed > 0 && !walker)
            {
                Fail("--wifiWalk would have no effect: the script has given the glasses a mobility "
                     "model");
            }
            if (way.speed > 0)
            {
                way.Start(walker, phases.Uniform(ends.user));
            }
        }
        networks.push_back(members);
    }
    return networks;
}

std::vector<WifiNeighbour>
PlaceWifiNeighbours(Options& options, const WifiKind& kind)
{
    const auto squares = GridSquares();
    const auto count = *options.GetCount("wifiNeighbours", 0, squares.size(), "0");
    if (count == 0)
    {
        return {};
    }
    const auto most = *options.GetCount("wifiStations", 1, 50, "5");
    const double load = *options.GetQuantity("wifiNeighbourLoad", Dimension::RATE, "10Mbps");
    if (load > kind.GetPeak())
    {
        Fail("--wifiNeighbourLoad is above the channel's top rate of ",
             std::round(kind.GetPeak() / 1e6),
             " Mbit/s");
    }
    std::vector<WifiNeighbour> neighbours;
    double placed = 0;
    for (uint32_t network = 0; network < count; ++network)
    {
        const Vector centre = squares[network] + Vector(0, 0, 1.5);
        neighbours.push_back({Place(CreateObject<Node>(), centre), {}, load});
        NodeContainer& stations = neighbours.back().stations;
        while (stations.GetN() < most - network % most)
        {
            // Steps of the plastic number's powers spread points evenly over a square.
            ++placed;
            const Vector offset(10 * std::fmod(placed * 0.7548776662, 1) - 5,
                                10 * std::fmod(placed * 0.5698402910, 1) - 5,
                                0);
            stations.Add(Place(CreateObject<Node>(), centre + offset));
        }
    }
    return neighbours;
}

} // namespace ns3::sew
