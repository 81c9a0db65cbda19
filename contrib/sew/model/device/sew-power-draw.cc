// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-power-draw.h"

#include "ns3/abort.h"
#include "ns3/log.h"
#include "ns3/simulator.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewPowerDraw");
NS_OBJECT_ENSURE_REGISTERED(PowerDraw);

TypeId
PowerDraw::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::PowerDraw")
                            .SetParent<EnergyModelBase>()
                            .SetGroupName("Sew")
                            .AddConstructor<PowerDraw>();
    return tid;
}

void
PowerDraw::SetEnergySource(Ptr<EnergySourceBase> source)
{
    m_battery = PeekPointer(DynamicCast<Battery>(source));
    NS_ABORT_MSG_IF(m_battery == nullptr, "a PowerDraw needs an ns3::sew::Battery");
}

void
PowerDraw::SetPower(double watts, const Time& now)
{
    if (m_battery != nullptr)
    {
        m_battery->Unplug(now);
        m_joules += m_watts * ToSeconds(now - m_since);
        m_since = now;
        m_watts = watts;
        NS_LOG_LOGIC(this << " draws " << watts << " W");
        m_battery->CurrentChanged(now);
    }
}

double
PowerDraw::GetTotalEnergyConsumption() const
{
    return m_joules + m_watts * ToSeconds(Simulator::Now() - m_since);
}

void
PowerDraw::HandleEnergyDepletion()
{
    SetPower(0, Simulator::Now());
    m_battery = nullptr;
}

double
PowerDraw::DoGetCurrentA() const
{
    return m_battery == nullptr ? 0 : m_watts / m_battery->GetSupplyVoltage();
}

} // namespace ns3::sew
