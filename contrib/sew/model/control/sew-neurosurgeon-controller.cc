// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-neurosurgeon-controller.h"

#include "ns3/log.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewNeurosurgeonController");
NS_OBJECT_ENSURE_REGISTERED(NeurosurgeonController);

TypeId
NeurosurgeonController::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::NeurosurgeonController")
                            .SetParent<Controller>()
                            .SetGroupName("Sew")
                            .AddConstructor<NeurosurgeonController>();
    return tid;
}

bool
NeurosurgeonController::NeedsRates() const
{
    return true;
}

bool
NeurosurgeonController::IsRandom() const
{
    return false;
}

Action
NeurosurgeonController::DoDecide(const Observation& observation)
{
    const CostModel& model = *GetContext().model;
    uint32_t best = 0;
    std::pair<bool, double> least;
    for (uint32_t config = 1; config <= model.GetProfile().GetCount(); ++config)
    {
        const Forecast forecast = Predict(config, observation);
        const bool late = forecast.late || forecast.risk == 1;
        const std::pair rank(late, late ? forecast.latency : forecast.joules);
        if (best == 0 || rank < least)
        {
            best = config;
            least = rank;
        }
    }
    NS_LOG_LOGIC(
        "configuration " << best
                         << (least.first ? " is the least late" : " takes the least energy"));
    return Prefer(best);
}

} // namespace ns3::sew
