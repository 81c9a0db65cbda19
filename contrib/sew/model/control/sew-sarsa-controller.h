// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-q-learning-controller.h"

namespace ns3::sew
{

/// Q-learning's on-policy twin: it learns from the action that it takes next, not from the best.
class SarsaController : public QLearningController
{
  public:
    static TypeId GetTypeId();

  private:
    uint32_t LearnAndChoose(size_t last, double cost, size_t row) override;
};

} // namespace ns3::sew
