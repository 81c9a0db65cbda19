// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/net-device-container.h"
#include "ns3/propagation-loss-model.h"

#include <functional>
#include <memory>
#include <unordered_map>

namespace ns3::sew
{

/**
 * A channel's loss model, which keeps each network to itself until it is paired: its stations have
 * associated, and have agreed on block acknowledgments in both directions.
 *
 * ns-3 does not survive a collision in that agreement. If an answer is late or its Ack is lost, the
 * two sides disagree for the rest of the run. Real devices were paired long before, so here each
 * network does it in range, out of the others' hearing, and one exchange at a time.
 */
class WifiPairing : public PropagationLossModel
{
  public:
    static TypeId GetTypeId();

    /// `loss` is the real model.
    explicit WifiPairing(Ptr<PropagationLossModel> loss);
    ~WifiPairing() override;

    /// Pairs a network from the start of the simulation. Its nodes need their mobility models.
    void Add(const Ptr<NetDevice>& accessPoint,
             const NetDeviceContainer& stations,
             std::function<void()> done);

  private:
    class Greetings;

    double DoCalcRxPower(double dbm, Ptr<MobilityModel> a, Ptr<MobilityModel> b) const override;
    int64_t DoAssignStreams(int64_t stream) override;

    Ptr<PropagationLossModel> m_loss;
    std::vector<std::unique_ptr<Greetings>> m_networks;
    std::unordered_map<const MobilityModel*, size_t> m_unpaired; ///< each such node's network
};

} // namespace ns3::sew
