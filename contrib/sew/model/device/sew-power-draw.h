// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-battery.h"

namespace ns3::sew
{

/// One consumer of a Battery, whose owner says what it draws.
class PowerDraw : public EnergyModelBase
{
  public:
    static TypeId GetTypeId();

    /// The source must be a Battery.
    void SetEnergySource(Ptr<EnergySourceBase> source) override;

    /// In W, from now on. It takes the battery off its charger, and has no effect once that is
    /// empty.
    void SetPower(double watts, const Time& now);

    double GetTotalEnergyConsumption() const override;
    void HandleEnergyDepletion() override;

    // The battery is never recharged, and power is set directly.
    void ChangeState(int /* state */) override
    {
    }

    void HandleEnergyRecharged() override
    {
    }

    void HandleEnergyChanged() override
    {
    }

  private:
    double DoGetCurrentA() const override;

    Battery* m_battery = nullptr; ///< it owns this; null once it is empty
    double m_watts = 0;
    double m_joules = 0; ///< up to m_since
    Time m_since;
};

} // namespace ns3::sew
