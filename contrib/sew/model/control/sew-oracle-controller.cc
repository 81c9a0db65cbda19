// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-oracle-controller.h"

#include "ns3/log.h"
#include "ns3/sew-error.h"

#include <algorithm>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewOracleController");
NS_OBJECT_ENSURE_REGISTERED(OracleController);

TypeId
OracleController::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::OracleController")
                            .SetParent<Controller>()
                            .SetGroupName("Sew")
                            .AddConstructor<OracleController>();
    return tid;
}

double
OracleController::Plan(uint64_t first, uint64_t steps, const StepCosts& getCosts)
{
    const CostModel& model = *GetContext().model;
    const uint32_t count = model.GetProfile().GetCount();
    if (steps > (uint64_t{1} << 33) / (count + 32))
    {
        Fail("the oracle's plan of ", steps, " steps would pass the limit of 1 GiB");
    }

    // The cheapest way into a configuration is to stay in it, or to come from the cheapest of all.
    // `behind` is each one's cost so far above that cheapest, which keeps the sums small.
    std::vector<double> behind(count, INFINITY);
    behind[model.GetFallback() - 1] = 0;
    std::vector<bool> switched(steps * count);
    std::vector<double> costs(count);
    m_plan.assign(steps + 1, model.GetFallback() - 1);
    double total = 0;
    for (uint64_t step = 0; step < steps; ++step)
    {
        getCosts(step, costs);
        const double weight = step < first ? 0 : 1;
        const double penalty = weight * model.GetReconfigurationCost();
        for (const uint32_t config : model.GetChoices())
        {
            const uint32_t i = config - 1;
            switched[step * count + i] = behind[i] > penalty;
            behind[i] = std::min(behind[i], penalty) + weight * costs[i];
        }
        const auto cheapest = std::min_element(behind.begin(), behind.end());
        const double least = *cheapest;
        m_plan[step + 1] = cheapest - behind.begin();
        total += least;
        for (double& cost : behind)
        {
            cost -= least;
        }
    }

    // Until now, an entry has held the cheapest configuration before its step.
    uint32_t index = m_plan.back();
    m_plan.pop_back();
    for (uint64_t step = steps; step-- > 0;)
    {
        const uint32_t before = switched[step * count + index] ? m_plan[step] : index;
        m_plan[step] = index + 1;
        index = before;
    }
    NS_LOG_INFO("the plan for " << steps << " steps costs " << total);
    return total;
}

bool
OracleController::IsAdaptive() const
{
    return false;
}

bool
OracleController::IsRandom() const
{
    return false;
}

Action
OracleController::DoDecide(const Observation& /* observation */)
{
    if (GetDecisions() >= m_plan.size())
    {
        Fail("the oracle has no plan for step ", GetDecisions(), "; only a Scenario can make one");
    }
    return Prefer(m_plan[GetDecisions()]);
}

} // namespace ns3::sew
