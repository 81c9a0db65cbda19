// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-cost-model.h"

#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/sew-attributes.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewCostModel");
NS_OBJECT_ENSURE_REGISTERED(CostModel);

TypeId
CostModel::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::sew::CostModel")
            .SetParent<Object>()
            .SetGroupName("Sew")
            .AddConstructor<CostModel>()
            .AddAttribute("Deadline",
                          "A frame that takes longer is a violation.",
                          TimeValue(MilliSeconds(50)),
                          AnyTime(MakeTimeAccessor(&CostModel::m_deadline)),
                          MakeTimeChecker(MicroSeconds(1)))
            .AddAttribute("EnergyPerFlop",
                          "On the glasses, in J.",
                          DoubleValue(8e-12),
                          BeforeRun(MakeDoubleAccessor(&CostModel::m_energyPerFlop)),
                          MakeDoubleChecker<double>(0, 1e-3))
            .AddAttribute("SendPower",
                          "What the glasses draw while they send, in W.",
                          DoubleValue(0.7),
                          BeforeRun(MakeDoubleAccessor(&CostModel::m_sendPower)),
                          MakeDoubleChecker<double>(0, 1e3))
            .AddAttribute("EnergyWeight",
                          "The cost of a frame that takes the largest compute energy, or more.",
                          DoubleValue(0.06),
                          AnyTime(MakeDoubleAccessor(&CostModel::m_energyWeight)),
                          MakeDoubleChecker<double>(0, 1e6))
            .AddAttribute("CellWeight",
                          "The cost of the largest tensor to the cloud.",
                          DoubleValue(0.02),
                          AnyTime(MakeDoubleAccessor(&CostModel::m_cellWeight)),
                          MakeDoubleChecker<double>(0, 1e6))
            .AddAttribute("ViolationWeight",
                          "The cost of a late or dropped frame.",
                          DoubleValue(0.9),
                          AnyTime(MakeDoubleAccessor(&CostModel::m_violationWeight)),
                          MakeDoubleChecker<double>(0, 1e6))
            .AddAttribute("ReconfigurationWeight",
                          "The cost of any action other than doing nothing.",
                          DoubleValue(0.02),
                          AnyTime(MakeDoubleAccessor(&CostModel::m_reconfigurationWeight)),
                          MakeDoubleChecker<double>(0, 1e6));
    return tid;
}

void
CostModel::SetProfile(SplitProfile profile)
{
    m_profile = std::move(profile);
    NS_LOG_INFO(this << " has " << m_profile.GetCount() << " configurations");
    m_maxFlops = 0;
    m_maxCellBytes = 1;
    for (const Split& split : m_profile.GetSplits())
    {
        m_maxFlops = std::max(m_maxFlops, split.glasses.flops);
        m_maxCellBytes = std::max<double>(m_maxCellBytes, split.toCloudBytes);
    }
}

void
CostModel::NotifyConstructionCompleted()
{
    SetProfile(m_profile);
    Object::NotifyConstructionCompleted();
}

} // namespace ns3::sew
