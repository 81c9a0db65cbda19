// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/mobility-model.h"
#include "ns3/propagation-loss-model.h"

#include <map>
#include <vector>

namespace ns3::sew
{

/**
 * The power with which each Wi-Fi radio reaches each other. A value is kept until the two may have
 * moved by 2% of their distance. A loss model that draws anew at each call, as fading does, is
 * asked for each transmission.
 */
class WifiReach
{
  public:
    /// No value is kept beyond `period`, unless its models are known not to change by themselves.
    WifiReach(Ptr<PropagationLossModel> loss, const Time& period);
    ~WifiReach();
    WifiReach(const WifiReach&) = delete;
    WifiReach& operator=(const WifiReach&) = delete;

    /// Returns the radio's number, from 0.
    uint32_t Add(const Ptr<MobilityModel>& mobility);

    /// In watts, for a transmission that starts at this nanosecond.
    double Get(uint32_t from, uint32_t to, int64_t start)
    {
        const std::vector<Entry>& row = m_radios[from].row;
        return to < row.size() && start <= row[to].until ? row[to].watts : Ask(from, to, start);
    }

    /// Whether such a transmission reaches every radio with this power, which is always the same.
    bool ReachesAll(uint32_t from, int64_t start, double watts)
    {
        const Radio& radio = m_radios[from];
        return start <= radio.surveyed ? radio.reachesAll : Survey(from, start, watts);
    }

  private:
    struct Entry
    {
        double watts = 0;
        int64_t until = -1;
    };

    struct Radio
    {
        std::vector<Entry> row;
        Ptr<MobilityModel> mobility;
        bool steady = false; ///< it announces each change of its velocity
        double speed = 0;
        bool reachesAll = false;
        int64_t surveyed = -1; ///< until when that holds
    };

    double Ask(uint32_t from, uint32_t to, int64_t start);
    bool Survey(uint32_t from, int64_t start, double watts);
    void Moved(Ptr<const MobilityModel> mobility);

    Ptr<PropagationLossModel> m_loss;
    double m_period; ///< seconds
    bool m_steadyLoss;
    double m_dbm; ///< with the antennas' gains
    std::vector<Radio> m_radios;
    std::map<const MobilityModel*, uint32_t> m_numbers;
};

} // namespace ns3::sew
