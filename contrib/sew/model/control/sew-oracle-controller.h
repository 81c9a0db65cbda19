// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-controller.h"

#include <functional>
#include <vector>

namespace ns3::sew
{

/// Follows the cheapest plan in hindsight. It is a bound, which no device could reach.
class OracleController : public Controller
{
  public:
    /// Fills in the cost of each configuration at a step. Steps are asked for in order.
    using StepCosts = std::function<void(uint64_t step, std::vector<double>& costs)>;

    static TypeId GetTypeId();

    /// Finds the plan by dynamic programming, and returns its total cost with the penalties.
    /// Steps before `first` count for nothing.
    double Plan(uint64_t first, uint64_t steps, const StepCosts& getCosts);

    bool IsAdaptive() const override;
    bool IsRandom() const override;

  private:
    Action DoDecide(const Observation& observation) override;

    std::vector<uint32_t> m_plan;
};

} // namespace ns3::sew
