// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/nstime.h"
#include "ns3/object.h"
#include "ns3/sew-split-profile.h"

#include <algorithm>

namespace ns3::sew
{

/// A profile with the paper's energy and cost formulas. Recorder and policies share this one copy.
class CostModel : public Object
{
  public:
    static TypeId GetTypeId();

    /// Before the run. It is the paper's until then.
    void SetProfile(SplitProfile profile);

    /// The configurations that it prices.
    const SplitProfile& GetProfile() const
    {
        return m_profile;
    }

    /// A frame that takes longer is a violation.
    const Time& GetDeadline() const
    {
        return m_deadline;
    }

    /// What the glasses spend on their part of one frame, in J.
    double GetComputeEnergy(uint32_t config) const
    {
        return m_energyPerFlop * m_profile.At(config).glasses.flops;
    }

    /// What the glasses draw while they send, in W.
    double GetSendPower() const
    {
        return m_sendPower;
    }

    /// The largest compute energy of any configuration, in J.
    double GetMaxEnergy() const
    {
        return m_energyPerFlop * m_maxFlops;
    }

    /// One frame's cost, without the penalty for reconfiguring.
    double GetFrameCost(uint32_t config, double joules, bool violated) const
    {
        const double energy = joules > 0 ? std::min(1.0, joules / GetMaxEnergy()) : 0;
        const double cell = m_profile.At(config).toCloudBytes / m_maxCellBytes;
        return m_energyWeight * energy + m_cellWeight * cell + (violated ? m_violationWeight : 0);
    }

    /// The cost of energy and 5G bytes that belong to no frame. They weigh as a frame's do, without
    /// its ceiling.
    double GetOverheadCost(double joules, uint32_t cellBytes) const
    {
        const double energy = GetMaxEnergy() > 0 ? joules / GetMaxEnergy() : joules > 0 ? 1 : 0;
        return m_energyWeight * energy + m_cellWeight * cellBytes / m_maxCellBytes;
    }

    /// What a late or dropped frame costs besides its energy and bytes.
    double GetViolationCost() const
    {
        return m_violationWeight;
    }

    /// What any action other than "do nothing" costs.
    double GetReconfigurationCost() const
    {
        return m_reconfigurationWeight;
    }

  protected:
    void NotifyConstructionCompleted() override;

  private:
    SplitProfile m_profile = SplitProfile::Paper();
    double m_maxFlops = 0;
    double m_maxCellBytes = 1;
    Time m_deadline;
    double m_energyPerFlop = 0;
    double m_sendPower = 0;
    double m_energyWeight = 0;
    double m_cellWeight = 0;
    double m_violationWeight = 0;
    double m_reconfigurationWeight = 0;
};

} // namespace ns3::sew
