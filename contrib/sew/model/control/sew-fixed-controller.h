// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-controller.h"

namespace ns3::sew
{

/// Keeps to one configuration, whatever happens.
class FixedController : public Controller
{
  public:
    static TypeId GetTypeId();
    bool IsAdaptive() const override;
    bool IsRandom() const override;

  private:
    void DoUpdate() override;
    Action DoDecide(const Observation& observation) override;

    uint32_t m_choice = SplitProfile::LOCAL;
};

} // namespace ns3::sew
