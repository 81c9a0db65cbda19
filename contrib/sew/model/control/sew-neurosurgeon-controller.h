// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-controller.h"

namespace ns3::sew
{

/// The least energy that meets the deadline at the last rates, or else the least latency.
class NeurosurgeonController : public Controller
{
  public:
    static TypeId GetTypeId();

    bool NeedsRates() const override;
    bool IsRandom() const override;

  private:
    Action DoDecide(const Observation& observation) override;
};

} // namespace ns3::sew
