// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/node.h"
#include "ns3/sew-wifi-contention.h"

#include <deque>
#include <optional>
#include <queue>

namespace ns3::sew
{

/// One 802.11ax or be channel at burst level: each access to it is simulated, and no packet.
class BurstWifiChannel : public BurstMedium, private WifiContention::Owner
{
  public:
    enum Standard
    {
        AX,
        BE,
    };

    static constexpr uint32_t MAX_RADIOS = 4'000;
    static constexpr uint32_t TRAFFIC_PACKETS = 64;
    static constexpr uint32_t TRAFFIC_PACKET_BYTES = 1500;

    /// ns-3's own attributes whose defaults it follows.
    static const std::vector<std::string> FOLLOWED_DEFAULTS;

    static TypeId GetTypeId();

    /// The flows from a station to its access point, and back. Both nodes need a MobilityModel.
    std::pair<BurstFlow*, BurstFlow*> Connect(const Ptr<Node>& station,
                                              const Ptr<Node>& accessPoint);

    /// Adds bursts of 64 packets of 1,500 bytes at Poisson times, each from a random one of these
    /// senders to its receiver. A pair may be either way round.
    void AddTraffic(const std::vector<std::pair<Ptr<Node>, Ptr<Node>>>& pairs,
                    double bitsPerSecond);

    /// Has the node send beacons.
    void AddAccessPoint(const Ptr<Node>& node);

    /// The bytes of AddTraffic's packets that have arrived. Call it once before the run: only from
    /// then on is all traffic simulated, and not just that which a message may meet.
    uint64_t GetTrafficBytes();

    /// In bit/s.
    double GetPeakRate() override;

    /// Refuses a width that does not exist.
    WifiKind GetKind() const;

  private:
    struct Radio
    {
        WifiStation data;
        WifiStation beacons;
        bool accessPoint = false;
    };

    struct Traffic
    {
        std::vector<WifiPeer*> flows;
        double meanGap = 0; ///< nanoseconds
        IndexedRandom random{};
        uint64_t draws = 0;
    };

    /// Exactly one of the pointers is set.
    struct Timer
    {
        int64_t when;
        WifiPeer* flow = nullptr;
        WifiStation* beacons = nullptr;
        Traffic* traffic = nullptr;

        bool operator<(const Timer& other) const
        {
            return when > other.when;
        }
    };

    void Advance(int64_t now) override;
    int64_t GetEarliestDelivery() override;
    void DoWrite(BurstFlow& flow, int64_t now) override;
    void DoReset(BurstFlow& flow, double pace, int64_t now) override;
    void Received(WifiPeer& flow, uint64_t place, int64_t now) override;
    void SetTimer(WifiPeer& flow) override;
    double DrawUniform() override;

    Radio& GetRadio(const Ptr<Node>& node);
    WifiPeer& AddFlow(const Ptr<Node>& from, const Ptr<Node>& to);
    void PlanTraffic(Traffic& traffic, int64_t now);
    void PutOff(const Timer& timer, int64_t until);
    void Ring(const Timer& timer);

    int64_t GetNextTimer() const
    {
        return m_timers.empty() ? NEVER : m_timers.top().when;
    }

    Standard m_standard = AX;
    uint32_t m_widthMhz = 0;
    uint32_t m_streams = 0;
    int m_mcs = -1;
    uint32_t m_mostPackets = 0;
    Time m_updatePeriod;
    Ptr<PropagationLossModel> m_loss;
    int64_t m_beaconInterval = 0;
    std::optional<WifiReach> m_reach;
    std::optional<WifiContention> m_contention;
    std::map<uint32_t, Radio> m_radios; ///< by node
    std::deque<WifiPeer> m_flows;
    std::deque<Traffic> m_traffic;
    std::priority_queue<Timer> m_timers;
    uint64_t m_trafficBytes = 0;
    bool m_counting = false;
};

} // namespace ns3::sew
