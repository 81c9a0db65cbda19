// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-controller.h"

#include "ns3/sew-error.h"

namespace ns3::sew
{

NS_OBJECT_ENSURE_REGISTERED(Controller);

TypeId
Controller::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::Controller")
                            .SetParent<Object>()
                            .SetGroupName("Sew")
                            .AddTraceSource("Decision",
                                            "An observation, and the action that answered it.",
                                            MakeTraceSourceAccessor(&Controller::m_decisionTrace),
                                            "ns3::sew::Controller::DecisionCallback");
    return tid;
}

void
Controller::Setup(Context context)
{
    m_context = std::move(context);
    DoSetup();
}

bool
Controller::Decide(Observation observation)
{
    observation = Complete(observation);
    if (!IsReady(observation))
    {
        return false;
    }
    const Action action = DoDecide(observation);
    const uint32_t count = m_context.model->GetProfile().GetCount();
    if (action.config > count)
    {
        Fail("the controller chose configuration ",
             action.config,
             ", but the profile has 1 to ",
             count);
    }
    m_penalty = observation.frames > 0 ? 0 : m_penalty;
    if (!action.IsKeep())
    {
        m_config = action.config;
        m_penalty += m_context.model->GetReconfigurationCost();
    }
    ++m_decisions;
    m_decisionTrace(observation, action);
    return true;
}

bool
Controller::IsAdaptive() const
{
    return true;
}

bool
Controller::NeedsRates() const
{
    return WatchesRates();
}

bool
Controller::WatchesRates() const
{
    return false;
}

uint32_t
Controller::GetStopgap() const
{
    const auto rank = [this](uint32_t config) {
        const Forecast forecast =
            m_context.forecaster->Predict(config, m_context.wifiPeak, m_context.cellPeak);
        return std::pair(forecast.latency <= ToSeconds(m_context.model->GetDeadline()),
                         forecast.headroom);
    };
    uint32_t best = SplitProfile::LOCAL;
    for (uint32_t config = best + 1; config <= m_context.model->GetProfile().GetCount(); ++config)
    {
        best = rank(config).first && rank(config) > rank(best) ? config : best;
    }
    return best;
}

bool
Controller::IsRandom() const
{
    return true;
}

int64_t
Controller::AssignStreams(int64_t /* stream */)
{
    return 0;
}

void
Controller::DoSetup()
{
}

bool
Controller::IsReady(const Observation& /* observation */)
{
    return true;
}

} // namespace ns3::sew
