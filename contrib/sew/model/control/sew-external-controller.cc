// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-external-controller.h"

#include "ns3/log.h"
#include "ns3/sew-error.h"

#include <utility>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewExternalController");
NS_OBJECT_ENSURE_REGISTERED(ExternalController);

TypeId
ExternalController::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::ExternalController")
                            .SetParent<Controller>()
                            .SetGroupName("Sew")
                            .AddConstructor<ExternalController>();
    return tid;
}

void
ExternalController::Answer(Action action)
{
    const uint32_t count = GetContext().model->GetProfile().GetCount();
    if (!m_question)
    {
        Fail("the controller is not waiting for an answer");
    }
    if (action.config > count)
    {
        Fail("action ", action.config, " is not from 0 to ", count);
    }
    m_question.reset();
    m_answer = action;
}

bool
ExternalController::IsReady(const Observation& observation)
{
    if (!m_answer)
    {
        NS_LOG_LOGIC("waiting for an answer");
        m_question = observation;
    }
    return m_answer.has_value();
}

Action
ExternalController::DoDecide(const Observation& /* observation */)
{
    return *std::exchange(m_answer, std::nullopt);
}

} // namespace ns3::sew
