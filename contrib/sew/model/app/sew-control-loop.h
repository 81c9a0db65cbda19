// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-controller.h"
#include "ns3/sew-glasses-application.h"
#include "ns3/sew-meters.h"

namespace ns3::sew
{

/// Times one user's decisions, gathers what the controller may see, and delivers its answer.
class ControlLoop : public Object
{
  public:
    enum Observe
    {
        MEASURED,  ///< what transfers and probes showed
        TRUE_RATE, ///< each link's capacity at the end of the period
    };

    static TypeId GetTypeId();
    ControlLoop();

    void Setup(Ptr<Controller> controller,
               Ptr<FrameLedger> ledger,
               Ptr<GlassesApplication> glasses,
               const Hop& wifi,
               const Hop& cell);

    /// The processors whose background load the controller is told.
    void Watch(Ptr<const Processor> phone, Ptr<const Processor> cloud);

    /// Stops the glasses when the period of this many decisions is over, and calls `done`.
    void SetLimit(uint64_t decisions, std::function<void()> done);

    const Ptr<Controller>& GetController() const
    {
        return m_controller;
    }

    const Time& GetPeriod() const
    {
        return m_period;
    }

    const Time& GetViolationPeriod() const
    {
        return m_violationPeriod;
    }

    /// Whether a decision takes time to reach the glasses.
    bool SendsDecisions() const
    {
        return m_decisionBytes > 0;
    }

    bool SeesTrueRates() const
    {
        return m_observe == TRUE_RATE;
    }

    /// Whether the simulation has paused for the controller's answer.
    bool IsWaiting() const
    {
        return m_waiting;
    }

    /// What the controller would see of the last period, once the run has ended.
    Observation Conclude(const Time& end);

    void Start();
    void Stop();

  protected:
    void DoDispose() override;

  private:
    void SetupMeters(const Hop& wifi, const Hop& cell);
    bool Poll(const Time& now);
    void Gather(const Time& now);
    void Announce(const Time& now);
    void PlanNext(const Time& now);
    void PlanReading(const Time& now);
    void Hasten(const Time& now);
    void WifiTransferEnded(const Transfer& transfer);
    void CellTransferEnded(const Transfer& transfer);
    void DecideIfProbed(const Time& now);

    Time m_period;
    Time m_violationPeriod;
    Observe m_observe = MEASURED;
    uint32_t m_decisionBytes = 0;
    uint32_t m_probeBytes = 0;

    Ptr<Controller> m_controller;
    Ptr<FrameLedger> m_ledger;
    Ptr<GlassesApplication> m_glasses;
    Ptr<Link> m_toGlasses;
    RateMeter m_wifi;
    RateMeter m_cell;
    LoadMeter m_phoneLoad;
    LoadMeter m_cloudLoad;
    double m_frameCost = 1;          ///< of the last period that had frames
    Time m_readingGap = Time::Max(); ///< within a period
    uint64_t m_limit = UINT64_MAX;
    uint64_t m_idlePeriods = 0; ///< since the battery emptied; they count towards the limit
    std::function<void()> m_done;
    bool m_adaptive = false;
    bool m_waiting = false; ///< for the answer to m_observation
    bool m_opening = false; ///< the first decision waits for rates
    bool m_hastened = false;
    bool m_sparing = false; ///< with probes
    Observation m_observation;
    Time m_start; ///< of the first period
    Time m_due = Time::Max();
    Alarm m_decisionAlarm;
    Alarm m_readingAlarm;
};

} // namespace ns3::sew
