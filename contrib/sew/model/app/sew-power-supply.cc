// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-power-supply.h"

#include "ns3/log.h"

#include <utility>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewPowerSupply");

void
PowerSupply::SetBattery(Ptr<Battery> battery)
{
    m_battery = battery;
    for (auto& draw : m_draws)
    {
        draw = CreateObject<PowerDraw>();
        draw->SetEnergySource(battery);
        battery->AppendDeviceEnergyModel(draw);
    }
}

void
PowerSupply::Start()
{
    const auto models = m_battery->FindDeviceEnergyModels("ns3::WifiRadioEnergyModel");
    if (models.GetN() > 0)
    {
        NS_LOG_INFO("a radio energy model replaces the send power");
        m_radioModel = models.Get(0);
        TakeRadioModelEnergy(); // what it drew until now came from the charger
    }
}

void
PowerSupply::ReleaseRadioModel(const Time& now)
{
    m_battery->Excuse(std::exchange(m_radioModel, nullptr), now);
}

double
PowerSupply::TakeRadioModelEnergy()
{
    const double total = m_radioModel ? m_radioModel->GetTotalEnergyConsumption() : 0;
    return total - std::exchange(m_radioModelTaken, total);
}

} // namespace ns3::sew
