// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wifi-neighbours.h"

#include "ns3/application.h"
#include "ns3/packet.h"
#include "ns3/sew-alarm.h"
#include "ns3/sew-error.h"
#include "ns3/sew-indexed-random.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
/// Bursts at Poisson times, each to or from one of a network's stations, straight on the devices.
class NeighbourTraffic : public Application
{
  public:
    NeighbourTraffic(Ptr<NetDevice> accessPoint,
                     const NetDeviceContainer& stations,
                     double bitsPerSecond,
                     int64_t stream)
        : m_accessPoint(accessPoint),
          m_stations(stations),
          m_meanGap(8.0 * PACKETS * PACKET_BYTES / bitsPerSecond),
          m_alarm([this](const Time& now) { SendBurst(now); })
    {
        m_random.AssignStreams(stream);
    }

    void PlanBurst(const Time& now)
    {
        m_alarm.Set(now, now + FromSeconds(m_meanGap * m_random.Exponential(m_draws++)));
    }

  private:
    static constexpr uint32_t PACKETS = 64;
    static constexpr uint32_t PACKET_BYTES = 1500;
    static constexpr uint16_t EXPERIMENTAL_ETHERTYPE = 0x88b5;

    void SendBurst(const Time& now)
    {
        const uint64_t choice = m_random.Below(uint64_t{2} * m_stations.GetN(), m_draws++);
        const Ptr<NetDevice> station = m_stations.Get(choice / 2);
        const auto [from, to] =
            choice % 2 == 0 ? std::pair(m_accessPoint, station) : std::pair(station, m_accessPoint);
        for (uint32_t i = 0; i < PACKETS; ++i)
        {
            from->Send(Create<Packet>(PACKET_BYTES), to->GetAddress(), EXPERIMENTAL_ETHERTYPE);
        }
        PlanBurst(now);
    }

    Ptr<NetDevice> m_accessPoint;
    NetDeviceContainer m_stations;
    double m_meanGap; ///< seconds
    IndexedRandom m_random;
    uint64_t m_draws = 0;
    Alarm m_alarm;
};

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

void
AddWifiNeighbours(WifiRadio& radio, Options& options, int64_t stream)
{
    const auto squares = GridSquares();
    const auto count = *options.GetCount("wifiNeighbours", 0, squares.size(), "0");
    if (count == 0)
    {
        return;
    }
    const auto most = *options.GetCount("wifiStations", 1, 50, "5");
    const double load = *options.GetQuantity("wifiNeighbourLoad", Dimension::RATE, "10Mbps");
    if (load > radio.GetPeak())
    {
        Fail("--wifiNeighbourLoad is above the channel's top rate of ",
             std::round(radio.GetPeak() / 1e6),
             " Mbit/s");
    }
    double placed = 0;
    for (uint32_t network = 0; network < count; ++network)
    {
        const std::string name = Concat("neighbour-", network);
        const Vector centre = squares[network] + Vector(0, 0, 1.5);
        const auto node = CreateObject<Node>();
        const auto accessPoint = radio.Install(node, centre, name, true);
        NetDeviceContainer stations;
        while (stations.GetN() < most - network % most)
        {
            // Steps of the plastic number's powers spread points evenly over a square.
            ++placed;
            const Vector offset(10 * std::fmod(placed * 0.7548776662, 1) - 5,
                                10 * std::fmod(placed * 0.5698402910, 1) - 5,
                                0);
            stations.Add(radio.Install(CreateObject<Node>(), centre + offset, name, false));
        }
        const auto traffic =
            CreateObject<NeighbourTraffic>(accessPoint, stations, load, stream + network);
        node->AddApplication(traffic);
        radio.Pair(accessPoint, stations, [traffic] { traffic->PlanBurst(Simulator::Now()); });
    }
}

} // namespace ns3::sew
