// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-power-draw.h"

namespace ns3::sew
{

/// The glasses' battery with its three consumers. Without a battery, it draws on nothing.
class PowerSupply
{
  public:
    enum Use
    {
        COMPUTE,
        RADIO,
        IDLE,
    };

    /// Attaches the three consumers to it.
    void SetBattery(Ptr<Battery> battery);

    /// Null if there is none.
    const Ptr<Battery>& GetBattery() const
    {
        return m_battery;
    }

    /// Looks for ns-3's radio energy model among the battery's consumers, as it leaves the charger.
    void Start();

    /// If so, that model's energy replaces the send power.
    bool HasRadioModel() const
    {
        return static_cast<bool>(m_radioModel);
    }

    /// The joules that the radio energy model has drawn since the last call.
    double TakeRadioModelEnergy();

    /// From now on, that model draws nothing from the battery.
    void ReleaseRadioModel(const Time& now);

    /// Sets what one of the consumers draws, in W.
    void Draw(Use use, double watts, const Time& now)
    {
        if (m_battery)
        {
            m_draws[use]->SetPower(watts, now);
        }
    }

  private:
    Ptr<Battery> m_battery;
    std::array<Ptr<PowerDraw>, 3> m_draws;
    Ptr<EnergyModelBase> m_radioModel;
    double m_radioModelTaken = 0;
};

} // namespace ns3::sew
