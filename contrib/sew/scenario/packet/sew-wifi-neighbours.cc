// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wifi-neighbours.h"

#include "ns3/application.h"
#include "ns3/packet.h"
#include "ns3/sew-alarm.h"
#include "ns3/sew-burst-wifi-channel.h"
#include "ns3/sew-error.h"
#include "ns3/sew-indexed-random.h"
#include "ns3/simulator.h"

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
    static constexpr uint32_t PACKETS = BurstWifiChannel::TRAFFIC_PACKETS;
    static constexpr uint32_t PACKET_BYTES = BurstWifiChannel::TRAFFIC_PACKET_BYTES;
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
} // namespace

void
AddWifiNeighbours(WifiRadio& radio, const std::vector<WifiNeighbour>& neighbours, int64_t stream)
{
    int64_t network = 0;
    for (const WifiNeighbour& neighbour : neighbours)
    {
        const std::string name = Concat("neighbour-", network);
        const auto accessPoint = radio.Install(neighbour.accessPoint, name, true);
        NetDeviceContainer stations;
        for (uint32_t i = 0; i < neighbour.stations.GetN(); ++i)
        {
            stations.Add(radio.Install(neighbour.stations.Get(i), name, false));
        }
        const auto traffic = CreateObject<NeighbourTraffic>(accessPoint,
                                                            stations,
                                                            neighbour.bitsPerSecond,
                                                            stream + network++);
        neighbour.accessPoint->AddApplication(traffic);
        radio.Pair(accessPoint, stations, [traffic] { traffic->PlanBurst(Simulator::Now()); });
    }
}

} // namespace ns3::sew
