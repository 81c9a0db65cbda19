// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/channel-condition-model.h"
#include "ns3/propagation-loss-model.h"
#include "ns3/sew-nr-radio.h"
#include "ns3/sew-nr-scheduler.h"

#include <deque>
#include <optional>

namespace ns3::sew
{

/// One NR cell at burst level: runs of slots in which nothing changes are computed together.
class BurstNrCell : public BurstMedium
{
  public:
    static TypeId GetTypeId();
    BurstNrCell();

    /// The flows from a phone and back. `delay` is one way, from the core to the server.
    std::pair<BurstFlow*, BurstFlow*> Connect(const Ptr<Node>& phone, const Time& delay);

    /// In bit/s.
    double GetPeakRate() override;

    /// The carrier.
    NrKind GetKind() const;

  private:
    struct Phone
    {
        Ptr<MobilityModel> mobility;
        NrFlow up;
        NrFlow down;
        IndexedRandom random;
        uint64_t fadings = 0; ///< that have been drawn
        NrFading fading;
        double moved = 0; ///< metres since the last of those
        Vector position;
        bool sight = true;
    };

    void Advance(int64_t now) override;
    int64_t GetEarliestDelivery() override;
    void DoWrite(BurstFlow& flow, int64_t now) override;
    void DoReset(BurstFlow& flow, double pace, int64_t now) override;
    void Setup();
    void Measure(Phone& phone, int64_t now);
    void Update(const Time& now);

    double m_band = 0;
    double m_bandwidth = 0;
    std::string m_pattern;
    double m_phoneDbm = 0;
    double m_gnbDbm = 0;
    double m_noiseFigure = 0;
    Time m_updatePeriod;
    Ptr<Node> m_gnbNode;
    Ptr<MobilityModel> m_gnb;
    Ptr<PropagationLossModel> m_loss;
    Ptr<ChannelConditionModel> m_condition; ///< null if the sight is always clear
    std::optional<NrScheduler> m_scheduler;
    std::deque<Phone> m_phones;
    Alarm m_update;
};

} // namespace ns3::sew
