// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-alarm.h"
#include "ns3/sew-compat.h"
#include "ns3/traced-callback.h"

namespace ns3::sew
{

/**
 * An ideal battery for ns-3's energy framework. It runs down to exactly zero and says so once, at
 * that instant. BasicEnergySource instead polls, calls a tenth empty, and asserts when overdrawn.
 */
class Battery : public EnergySourceBase
{
  public:
    using DepletedCallback = void (*)();

    static TypeId GetTypeId();
    Battery();

    double GetSupplyVoltage() const override
    {
        return m_volts;
    }

    /// The capacity, and what the charger gave: ns-3's consumers assert that they got no more.
    double GetInitialEnergy() const override;

    double GetRemainingEnergy() override;
    double GetEnergyFraction() override;

    /// For consumers that call it before they change their current, as ns-3's do.
    void UpdateEnergySource() override;

    /// For consumers that call it afterwards, which saves an event.
    void CurrentChanged(const Time& now);

    /// Puts it on a charger until Unplug, so that a radio which is on before its wearer starts
    /// takes nothing from it. `unplugged` then hears of that.
    void KeepFull(std::function<void()> unplugged);

    /// Takes it off the charger, if it is on.
    void Unplug(const Time& now);

    /// Whether nothing has drawn on it yet.
    bool IsOnCharger() const
    {
        return static_cast<bool>(m_unplugged);
    }

    /// Lets the charger feed this consumer from now on.
    void Excuse(const Ptr<EnergyModelBase>& consumer, const Time& now);

    /// The seconds that it lasts from leaving the charger. If it is not empty, it is taken to go on
    /// draining at its mean rate up to `busyUntil`, or up to the last draw if that is later.
    double GetLifetime(const Time& busyUntil) const;

    /// When it ran out; Time::Max() until then.
    const Time& GetEmptyTime() const
    {
        return m_empty;
    }

  protected:
    void DoInitialize() override;

  private:
    double GetCharged(const Time& now) const;
    double GetUsed(const Time& now) const;
    void Deplete(const Time& now);

    double m_capacity = 0;
    double m_volts = 0;
    double m_used = 0; ///< J, up to m_updated
    double m_watts = 0;
    Time m_updated;
    std::function<void()> m_unplugged; ///< null unless it is on the charger
    double m_charged = 0;              ///< J from the charger, up to m_updated
    EnergyModelBase* m_excused = nullptr;
    double m_excusedWatts = 0;
    Time m_started;
    Time m_lastDrawn; ///< up to m_updated
    Time m_empty = Time::Max();
    Alarm m_depletion;
    Alarm m_reading;
    Alarm m_topUp;
    TracedCallback<> m_depletedTrace;
};

} // namespace ns3::sew
