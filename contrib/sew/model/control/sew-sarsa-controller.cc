// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-sarsa-controller.h"

namespace ns3::sew
{

NS_OBJECT_ENSURE_REGISTERED(SarsaController);

TypeId
SarsaController::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::SarsaController")
                            .SetParent<QLearningController>()
                            .SetGroupName("Sew")
                            .AddConstructor<SarsaController>();
    return tid;
}

uint32_t
SarsaController::LearnAndChoose(size_t last, double cost, size_t row)
{
    const uint32_t action = Choose(row);
    Learn(last, cost, GetValue(row + action));
    return action;
}

} // namespace ns3::sew
