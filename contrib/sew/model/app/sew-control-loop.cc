// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-control-loop.h"

#include "ns3/pointer.h"
#include "ns3/sew-error.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

namespace ns3::sew
{

NS_OBJECT_ENSURE_REGISTERED(ControlLoop);

namespace
{
bool
AreFluid(const Hop& wifi, const Hop& cell)
{
    return !std::isnan(wifi.up->GetTrueRate(Time()) + cell.up->GetTrueRate(Time()));
}
} // namespace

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
      m_readingAlarm([this](const Time& now) {
          m_observation.earlier.push_back({m_wifi.Read(now).bps, m_cell.Read(now).bps});
          PlanReading(now);
      })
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
    if (SeesTrueRates() && !AreFluid(wifi, cell))
    {
        Fail("--observe=true needs fluid links: at packet level a rate can only be measured");
    }
    if (!SeesTrueRates() && m_probeBytes == 0 && controller->NeedsRates() && glasses->Captures())
    {
        Fail("without probes this controller never learns a rate, and stays local: give a "
             "--probeSize above 0B, or --observe=true");
    }
    m_controller = controller;
    m_adaptive = controller->IsAdaptive();
    if (controller->WatchesRates() && glasses->Captures())
    {
        m_readingGap = std::max({Seconds(1), glasses->GetFrameInterval(), m_period / 64});
    }
    m_ledger = ledger;
    m_glasses = glasses;
    m_toGlasses = wifi.down;
    SetupMeters(wifi, cell);
    // A decision and a capture often fall on the same instant. The decision must come first.
    m_glasses->SetGate([this](const Time& now) { return Poll(now); });
    if (!m_violationPeriod.IsZero())
    {
        m_ledger->SetViolationWatcher([this](const Time& now) { Hasten(now); });
    }
}

void
ControlLoop::Watch(Ptr<const Processor> phone, Ptr<const Processor> cloud)
{
    m_phoneLoad.Watch(phone);
    m_cloudLoad.Watch(cloud);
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
        m_due = m_start = std::max(Simulator::Now(), m_glasses->GetStartTime());
        if (m_controller->WatchesRates() && !m_period.IsZero())
        {
            // The first period would be local for want of a rate.
            m_opening = true;
            m_glasses->SetConfigUntil(m_controller->GetStopgap(), m_start + m_period);
            m_due += Time(1);
            m_wifi.ProbeAt(Simulator::Now(), m_due);
            m_cell.ProbeAt(Simulator::Now(), m_due);
            m_due += SeesTrueRates() ? Time()
                                     : std::min(m_ledger->GetModel().GetDeadline(), m_period / 2);
        }
        m_decisionAlarm.Set(Simulator::Now(), m_due);
    }
}

void
ControlLoop::Stop()
{
    m_due = Time::Max();
    m_decisionAlarm.Cancel();
    m_wifi.Stop();
    m_cell.Stop();
    m_readingAlarm.Cancel();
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

void
ControlLoop::SetupMeters(const Hop& wifi, const Hop& cell)
{
    const CostModel& model = m_ledger->GetModel();
    const bool watchful = m_controller->WatchesRates();
    m_sparing = watchful && !AreFluid(wifi, cell) && !m_period.IsZero() && m_glasses->Captures() &&
                2 * m_period < m_glasses->GetFrameInterval();
    Time probeTime = model.GetDeadline();
    if (watchful && AreFluid(wifi, cell))
    {
        // On a dead link a probe draws power until it is given up. By then it has shown that even
        // the smallest tensor would take four deadlines.
        const double share =
            std::min(1.0, 4.0 * m_probeBytes / model.GetProfile().GetSmallestTensor());
        probeTime = std::min(probeTime, Time(100) + Time(share * probeTime.GetDouble()));
    }
    const auto settingsOf = [&](const Hop& hop, uint32_t Split::*tensor) {
        const auto& splits = model.GetProfile().GetSplits();
        const bool probed = m_adaptive && !SeesTrueRates() &&
                            std::any_of(splits.begin(), splits.end(), [tensor](const Split& split) {
                                return split.*tensor > 0;
                            });
        RateMeter::Settings settings{hop.up, SeesTrueRates(), probed ? m_probeBytes : 0, probeTime};
        settings.watchful = watchful;
        settings.crowded =
            watchful && m_controller->GetContext().forecaster->GetDeployment().ratesReact;
        settings.user = m_ledger->GetUser();
        settings.frameInterval =
            m_glasses->Captures() ? m_glasses->GetFrameInterval() : Time::Max();
        return settings;
    };
    RateMeter::Settings settings = settingsOf(wifi, &Split::toPhoneBytes);
    settings.send = [this](const Message& probe) { m_glasses->Probe(probe); };
    settings.costOf = [&model](const Transfer& probe) {
        return model.GetOverheadCost(model.GetSendPower() * ToSeconds(probe.end - probe.start), 0);
    };
    m_wifi.Setup(settings);

    settings = settingsOf(cell, &Split::toCloudBytes);
    settings.costOf = [&model](const Transfer& probe) {
        return model.GetOverheadCost(0, probe.bytesSent);
    };
    settings.send = [this, link = cell.up](const Message& probe) {
        if (m_glasses->GetActiveUntil() > Simulator::Now())
        {
            link->Send(probe);
        }
    };
    m_cell.Setup(settings);
    if (m_observe == MEASURED)
    {
        cell.up->TraceConnectWithoutContext("Transfer",
                                            MakeCallback(&ControlLoop::CellTransferEnded, this));
    }
    if (m_observe == MEASURED && watchful)
    {
        wifi.up->TraceConnectWithoutContext("Transfer",
                                            MakeCallback(&ControlLoop::WifiTransferEnded, this));
    }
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
    m_observation.strayFrames = period.strayFrames;
    m_observation.strayViolations = period.strayViolations;
    m_observation.frameCost = period.frames > 1 ? period.costSum / period.frames : period.costSum;
    m_frameCost = period.frames > 0 ? m_observation.frameCost : m_frameCost;
    m_observation.glassesSeconds = ToSeconds(period.lastStages[Frame::GLASSES]);
    m_observation.phoneSeconds = ToSeconds(period.lastStages[Frame::PHONE]);
    m_observation.cloudSeconds = ToSeconds(period.lastStages[Frame::CLOUD]);
    if (now > m_start) // until then, any rate would be a future one
    {
        m_observation.wifi = m_wifi.Read(now);
        m_observation.cell = m_cell.Read(now);
        m_observation.phoneLoad = m_phoneLoad.Read(now);
        m_observation.cloudLoad = m_cloudLoad.Read(now);
    }
}

void
ControlLoop::Announce(const Time& now)
{
    m_ledger->SetChosenConfig(m_controller->GetConfig());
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
        m_due = m_opening ? m_start : m_hastened ? now : m_due;
        m_due += m_period * ((now - m_due).GetTimeStep() / m_period.GetTimeStep() + 1);
    }
    m_opening = m_hastened = false;
    if (m_decisionBytes > 0 && !m_period.IsZero())
    {
        m_decisionAlarm.Set(now, m_due);
    }
    m_observation.earlier.clear();
    PlanReading(now);
}

void
ControlLoop::PlanReading(const Time& now)
{
    Time next = m_period.IsZero() ? now + m_glasses->GetFrameInterval() : m_due;
    if (m_readingGap < m_period)
    {
        m_readingAlarm.Cancel();
        if (m_readingGap + m_readingGap / 2 < m_due - now && m_glasses->GetActiveUntil() > now)
        {
            next = now + m_readingGap;
            m_readingAlarm.Set(now, next);
        }
    }
    // Where probes are large and decisions come faster than frames, only the last before a frame
    // gets one.
    if (const Time capture = m_glasses->GetNextCapture();
        m_sparing &&
        (capture > next + m_period ||
         (capture <= next && capture + m_glasses->GetFrameInterval() > next + m_period)))
    {
        return;
    }
    const Split& split = m_ledger->GetModel().GetProfile().At(m_controller->GetConfig());
    m_wifi.PlanProbe(now, next, split.toPhoneBytes > 0, m_frameCost);
    m_cell.PlanProbe(now, next, split.toCloudBytes > 0, m_frameCost);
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
ControlLoop::WifiTransferEnded(const Transfer& transfer)
{
    m_wifi.TransferEnded(transfer);
    DecideIfProbed(transfer.end);
}

void
ControlLoop::CellTransferEnded(const Transfer& transfer)
{
    if (transfer.message.kind == Message::PROBE)
    {
        m_ledger->ChargeOverhead(transfer.queued, 0, transfer.bytesSent);
    }
    m_cell.TransferEnded(transfer);
    DecideIfProbed(transfer.end);
}

void
ControlLoop::DecideIfProbed(const Time& now)
{
    if (m_opening && now < m_due && m_due != Time::Max() && m_wifi.IsIdle() && m_cell.IsIdle())
    {
        m_due = now;
        m_decisionAlarm.Set(now, now);
    }
}

} // namespace ns3::sew
