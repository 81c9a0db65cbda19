// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-fixed-controller.h"

#include "ns3/log.h"
#include "ns3/sew-attributes.h"
#include "ns3/sew-error.h"
#include "ns3/uinteger.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewFixedController");
NS_OBJECT_ENSURE_REGISTERED(FixedController);

TypeId
FixedController::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::FixedController")
                            .SetParent<Controller>()
                            .SetGroupName("Sew")
                            .AddConstructor<FixedController>()
                            .AddAttribute("Config",
                                          "The configuration, from 1.",
                                          UintegerValue(SplitProfile::LOCAL),
                                          AnyTime(MakeUintegerAccessor(&FixedController::m_choice)),
                                          MakeUintegerChecker<uint32_t>(1));
    return tid;
}

bool
FixedController::IsAdaptive() const
{
    return false;
}

bool
FixedController::IsRandom() const
{
    return false;
}

void
FixedController::DoUpdate()
{
    const CostModel& model = *GetContext().model;
    if (m_choice <= model.GetProfile().GetCount() && !model.Allows(m_choice))
    {
        const auto& split = model.GetProfile().At(m_choice);
        const double accuracy = split.accuracy;
        if (split.barred)
        {
            Fail("the fixed configuration ",
                 m_choice,
                 " has the codec ",
                 Quote(split.codec),
                 ", which is not allowed");
        }
        Fail("the fixed configuration ",
             m_choice,
             " does not meet CostModel::MinAccuracy: its accuracy is ",
             std::isnan(accuracy) ? "unknown" : Concat(accuracy));
    }
}

Action
FixedController::DoDecide(const Observation& /* observation */)
{
    if (m_choice != GetConfig())
    {
        NS_LOG_INFO(this << " is fixed at " << m_choice);
    }
    return Prefer(m_choice);
}

} // namespace ns3::sew
