// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-control-loop.h"

#include "ns3/pointer.h"
#include "ns3/sew-error.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

namespace ns3::sew
{

NS_OBJECT_ENSURE_REGISTERED(ControlLoop);

TypeId
ControlLoop::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::sew::ControlLoop")
            .SetParent<Object>()
            .SetGroupName("Sew")
            .AddConstructor<ControlLoop>()
            .AddAttribute("ControlPeriod",
                          "Time between decisions. At 0, one comes before every frame.",
                          TimeValue(Seconds(1)),
                          MakeTimeAccessor(&ControlLoop::m_period),
                          MakeTimeChecker(Time()))
            .AddAttribute("ViolationPeriod",
                          "A violation brings the next decision forward to this long after the "
                          "last. 0 is off.",
                          TimeValue(Time()),
                          MakeTimeAccessor(&ControlLoop::m_violationPeriod),
                          MakeTimeChecker(Time()))
            .AddAttribute("Observe",
                          "The rates that the controller sees.",
                          EnumValue(MEASURED),
                          EnumAccessor(&ControlLoop::m_observe),
                          MakeEnumChecker(MEASURED, "measured", TRUE_RATE, "true"))
            .AddAttribute(
                "DecisionSize",
                "Bytes in a decision's message to the glasses. At 0, it is in effect at once.",
                UintegerValue(64),
                MakeUintegerAccessor(&ControlLoop::m_decisionBytes),
                MakeUintegerChecker<uint32_t>(0, SplitProfile::MAX_TENSOR_BYTES))
            .AddAttribute("ProbeSize",
                          "Bytes sent to measure a link that was idle for a period. 0 is off.",
                          UintegerValue(100'000),
                          MakeUintegerAccessor(&ControlLoop::m_probeBytes),
                          MakeUintegerChecker<uint32_t>(0, SplitProfile::MAX_TENSOR_BYTES))
            .AddAttribute("Controller",
                          "The policy.",
                          TypeId::ATTR_GET,
                          PointerValue(),
                          MakePointerAccessor(&ControlLoop::m_controller),
                          MakePointerChecker<Controller>());
    return tid;
}

ControlLoop::ControlLoop()
    : m_decisionAlarm([this](const Time& now) { Poll(now); }),
      m_probeAlarm([this](const Time& now) { Probe(now); })
{
}

void
ControlLoop::Setup(Ptr<Controller> controller,
                   Ptr<FrameLedger> ledger,
                   Ptr<GlassesApplication> glasses,
                   const Hop& wifi,
                   const Hop& cell)
{
    if (!m_violationPeriod.IsZero() && m_violationPeriod >= m_period)
    {
        Fail("--violationPeriod has no effect unless it is shorter than --controlPeriod");
    }
    if (m_decisionBytes == 0 && glasses->Captures() && !m_period.IsZero() &&
        m_period < glasses->GetFrameInterval())
    {
        Fail("--controlPeriod has no effect below the time between frames, since this preset "
             "decides only before a frame");
    }
    if (SeesTrueRates() && std::isnan(wifi.up->GetTrueRate(Time()) + cell.up->GetTrueRate(Time())))
    {
        Fail("--observe=true needs fluid links: at packet level a rate can only be measured");
    }
    m_controller = controller;
    m_adaptive = controller->IsAdaptive();
    m_ledger = ledger;
    m_glasses = glasses;
    m_toGlasses = wifi.down;
    m_wifi.link = wifi.up;
    m_cell.link = cell.up;
    for (const Split& split : ledger->GetModel().GetProfile().GetSplits())
    {
        m_wifi.used = m_wifi.used || split.toPhoneBytes > 0;
        m_cell.used = m_cell.used || split.toCloudBytes > 0;
    }
    if (m_observe == MEASURED)
    {
        cell.up->TraceConnectWithoutContext("Transfer",
                                            MakeCallback(&ControlLoop::CellTransferEnded, this));
    }
    // A decision and a capture often fall on the same instant. The decision must come first.
    m_glasses->SetGate([this](const Time& now) { return Poll(now); });
    if (!m_violationPeriod.IsZero())
    {
        m_ledger->SetViolationWatcher([this](const Time& now) { Hasten(now); });
    }
}

void
ControlLoop::SetLimit(uint64_t decisions, std::function<void()> done)
{
    m_limit = decisions;
    m_done = std::move(done);
}

Observation
ControlLoop::Conclude(const Time& end)
{
    Gather(end);
    return m_controller->Complete(m_observation);
}

void
ControlLoop::Start()
{
    if (m_glasses->Captures())
    {
        m_due = std::max(Simulator::Now(), m_glasses->GetStartTime());
        m_decisionAlarm.Set(Simulator::Now(), m_due);
    }
}

void
ControlLoop::Stop()
{
    m_due = Time::Max();
    m_decisionAlarm.Cancel();
    m_probeAlarm.Cancel();
}

void
ControlLoop::DoDispose()
{
    Stop();
    m_done = nullptr;
    if (m_controller)
    {
        m_controller->Dispose();
    }
    m_glasses = nullptr;
    Object::DoDispose();
}

bool
ControlLoop::Poll(const Time& now)
{
    if (now < m_due)
    {
        return true;
    }
    if (m_controller->GetDecisions() + m_idlePeriods == m_limit)
    {
        Stop();
        m_glasses->StopCapturing();
        m_done();
        return false;
    }
    if (m_glasses->GetActiveUntil() <= now) // there is nothing to decide, and nothing to learn from
    {
        ++m_idlePeriods;
        m_observation.time = now;
        PlanNext(now);
        return true;
    }
    if (!m_waiting)
    {
        Gather(now);
    }
    m_waiting = !m_controller->Decide(m_observation);
    if (m_waiting)
    {
        m_decisionAlarm.Set(now, now);
        Simulator::Stop();
        return false;
    }
    Announce(now);
    PlanNext(now);
    return true;
}

void
ControlLoop::Gather(const Time& now)
{
    m_ledger->Expire(now);
    const FrameLedger::Period period = m_ledger->TakePeriod(now);
    m_observation.time = now;
    m_observation.battery =
        m_glasses->GetBattery() ? m_glasses->GetBattery()->GetEnergyFraction() : 1;
    m_observation.frames = period.frames;
    m_observation.violations = period.violations;
    m_observation.frameCost = period.frames > 1 ? period.costSum / period.frames : period.costSum;
    m_observation.glassesSeconds = ToSeconds(period.lastStages[Frame::GLASSES]);
    m_observation.phoneSeconds = ToSeconds(period.lastStages[Frame::PHONE]);
    m_observation.cloudSeconds = ToSeconds(period.lastStages[Frame::CLOUD]);
    if (m_controller->GetDecisions() > 0) // before the first period, any rate would be a future one
    {
        m_observation.wifi = m_wifi.Read(now, m_observe);
        m_observation.cell = m_cell.Read(now, m_observe);
    }
}

void
ControlLoop::Announce(const Time& now)
{
    if (m_decisionBytes == 0 || !m_adaptive)
    {
        m_glasses->SetConfig(m_controller->GetConfig());
    }
    else
    {
        // "Do nothing" is sent too: it shows that the controller is there, and mends a lost order.
        m_toGlasses->Send({Message::DECISION,
                           m_decisionBytes,
                           m_controller->GetConfig(),
                           now + m_ledger->GetTimeout()});
    }
}

void
ControlLoop::PlanNext(const Time& now)
{
    if (m_period.IsZero())
    {
        m_due = now + Time(1);
    }
    else
    {
        m_due = m_hastened ? now : m_due;
        m_due += m_period * ((now - m_due).GetTimeStep() / m_period.GetTimeStep() + 1);
    }
    m_hastened = false;
    if (m_decisionBytes > 0 && !m_period.IsZero())
    {
        m_decisionAlarm.Set(now, m_due);
    }
    if (m_observe == MEASURED && m_adaptive && m_probeBytes > 0)
    {
        // As late as lets the probe end before the decision, so that it is fresh.
        const Time next = m_period.IsZero() ? now + m_glasses->GetFrameInterval() : m_due;
        m_probeAlarm.Set(now, std::max(now + Time(1), next - m_ledger->GetModel().GetDeadline()));
    }
}

void
ControlLoop::Hasten(const Time& now)
{
    const Time early = std::max(now, m_observation.time + m_violationPeriod);
    if (early < m_due && m_due != Time::Max())
    {
        m_due = early;
        m_hastened = true;
        if (m_decisionBytes > 0)
        {
            m_decisionAlarm.Set(now, m_due);
        }
    }
}

void
ControlLoop::Probe(const Time& now)
{
    const Message probe{Message::PROBE,
                        m_probeBytes,
                        0,
                        now + m_ledger->GetModel().GetDeadline() - Time(1)};
    if (m_wifi.NeedsProbe())
    {
        m_glasses->Probe(probe);
    }
    if (m_cell.NeedsProbe() && m_glasses->GetActiveUntil() > now)
    {
        m_cell.link->Send(probe);
    }
}

void
ControlLoop::CellTransferEnded(const Transfer& transfer)
{
    if (transfer.message.kind == Message::PROBE)
    {
        m_ledger->ChargeOverhead(transfer.queued, 0, transfer.bytesSent);
    }
}

RateEstimate
ControlLoop::Meter::Read(const Time& now, Observe observe)
{
    if (observe == TRUE_RATE)
    {
        return {link->GetTrueRate(now), 0};
    }
    const Link::Totals& totals = link->GetTotals();
    if (totals.busy > seen.busy)
    {
        bps =
            8 * static_cast<double>(totals.bytes - seen.bytes) / ToSeconds(totals.busy - seen.busy);
        seen = totals;
    }
    return seen.busy.IsZero() ? RateEstimate() : RateEstimate{bps, ToSeconds(now - seen.lastEnd)};
}

bool
ControlLoop::Meter::NeedsProbe() const
{
    return used && link->GetBacklog() == 0 && link->GetTotals().busy == seen.busy;
}

} // namespace ns3::sew
