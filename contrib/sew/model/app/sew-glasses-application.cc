// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-glasses-application.h"

#include "ns3/double.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"

#include <utility>

namespace ns3::sew
{

NS_OBJECT_ENSURE_REGISTERED(GlassesApplication);

TypeId
GlassesApplication::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::sew::GlassesApplication")
            .SetParent<DeviceApplication>()
            .SetGroupName("Sew")
            .AddConstructor<GlassesApplication>()
            .AddAttribute("Fps",
                          "Frames captured a second. 0 turns inference off.",
                          DoubleValue(20),
                          MakeDoubleAccessor(&GlassesApplication::m_fps),
                          MakeDoubleChecker<double>(0, 1e4))
            .AddAttribute("SilenceTimeout",
                          "Go local when no decision message has come for this long.",
                          TimeValue(MilliSeconds(2500)),
                          MakeTimeAccessor(&GlassesApplication::m_silenceTimeout),
                          MakeTimeChecker(MicroSeconds(1)))
            .AddAttribute(
                "IdlePower",
                "What the glasses draw all the time, besides computing and sending, in W.",
                DoubleValue(0),
                MakeDoubleAccessor(&GlassesApplication::m_idleWatts),
                MakeDoubleChecker<double>(0, 1e3))
            .AddAttribute("Ledger",
                          "The books of this user's frames.",
                          TypeId::ATTR_GET,
                          PointerValue(),
                          MakePointerAccessor(&GlassesApplication::m_ledger),
                          MakePointerChecker<FrameLedger>())
            .AddTraceSource("Config",
                            "The configuration of the newest frame.",
                            MakeTraceSourceAccessor(&GlassesApplication::m_config),
                            "ns3::TracedValueCallback::Uint32");
    return tid;
}

GlassesApplication::GlassesApplication()
    : m_alarm([this](const Time& now) { Wake(now); })
{
}

void
GlassesApplication::Setup(Ptr<FrameLedger> ledger, Hop wifi)
{
    m_ledger = ledger;
    m_wifi = std::move(wifi);
    m_wifi.up->SetSender([this](const Transfer& transfer) { SendingStarted(transfer); },
                         [this](const Transfer& transfer) { SendingEnded(transfer); });
    m_wifi.down->SetReceiver(
        [this](const Message& message, const Time& now) { Receive(message, now); });
}

void
GlassesApplication::SetBattery(Ptr<Battery> battery)
{
    m_power.SetBattery(battery);
    battery->TraceConnectWithoutContext("Depleted", MakeCallback(&GlassesApplication::Die, this));
}

double
GlassesApplication::GetIdleEnergy(const Time& from) const
{
    return m_idleWatts * std::max(0.0,
                                  ToSeconds(std::min(Simulator::Now(), GetActiveUntil()) -
                                            std::max(from, m_startTime)));
}

void
GlassesApplication::ChargeListening(const Time& now)
{
    if (m_power.HasRadioModel())
    {
        m_ledger->ChargeOverhead(std::exchange(m_listeningSince, now),
                                 m_power.TakeRadioModelEnergy(),
                                 0);
    }
}

void
GlassesApplication::SetGate(Gate gate)
{
    m_gate = std::move(gate);
}

void
GlassesApplication::SetConfig(uint32_t config)
{
    SetConfigUntil(config, Time::Max());
}

void
GlassesApplication::SetConfigUntil(uint32_t config, const Time& until)
{
    m_ordered = config;
    m_orderValidUntil = until;
}

void
GlassesApplication::Probe(const Message& probe)
{
    if (IsRunning() && m_poweredUntil == Time::Max())
    {
        m_wifi.up->Send(probe);
    }
}

void
GlassesApplication::StopCapturing()
{
    m_nextCapture = Time::Max();
    m_stopped = std::min(m_stopped, Simulator::Now());
    m_power.Draw(PowerSupply::IDLE, 0, Simulator::Now());
}

void
GlassesApplication::DoInitialize()
{
    if (GetBattery())
    {
        GetBattery()->KeepFull([this] {
            m_listeningSince = Simulator::Now();
            m_power.Start();
        });
        GetBattery()->Initialize();
    }
    DeviceApplication::DoInitialize();
}

void
GlassesApplication::DoDispose()
{
    if (GetBattery())
    {
        GetBattery()->Dispose();
    }
    m_alarm.Cancel();
    m_gate = nullptr;
    if (m_ledger)
    {
        m_ledger->Dispose();
        m_wifi.up->Dispose();
        m_wifi.down->Dispose();
    }
    DeviceApplication::DoDispose();
}

void
GlassesApplication::StartApplication()
{
    DeviceApplication::StartApplication();
    m_origin = Simulator::Now();
    m_nextCapture = Captures() ? m_origin : Time::Max();
    m_power.Draw(PowerSupply::IDLE, m_idleWatts, m_origin);
    m_alarm.Set(m_origin, m_origin);
}

void
GlassesApplication::StopApplication()
{
    StopCapturing();

    DeviceApplication::StopApplication();
}

FrameLedger&
GlassesApplication::GetLedgerOf(uint32_t /* user */)
{
    return *m_ledger;
}

void
GlassesApplication::Wake(const Time& now)
{
    m_ledger->Expire(now);
    if (now >= m_nextCapture && (!m_gate || m_gate(now)))
    {
        Capture(now);
    }
    m_alarm.Set(now, std::min(m_nextCapture, m_ledger->GetNextExpiry()));
}

void
GlassesApplication::Capture(const Time& now)
{
    m_config = now <= m_orderValidUntil && now < m_poweredUntil ? m_ordered : SplitProfile::LOCAL;
    OpenFrame& frame = m_ledger->Open(m_config, now);
    m_nextCapture = m_origin + GetCaptureDelay(frame.id + 1);
    if (now >= m_poweredUntil)
    {
        frame.powered = false;
        m_ledger->Close(frame, Frame::BATTERY, now);
        return;
    }
    if (m_power.HasRadioModel() && m_wifi.up->GetBacklog() == 0)
    {
        ChargeListening(now);
    }
    Compute(*m_ledger, frame, Frame::GLASSES, m_ledger->GetSplit(frame).glasses.seconds, now);
}

void
GlassesApplication::ComputeStarted(const Job& job)
{
    if (OpenFrame* frame = m_ledger->Find(job.id))
    {
        const double joules = m_ledger->GetModel().GetComputeEnergy(frame->config) -
                              frame->computeJoules; // it may be resuming
        const double watts = joules / ToSeconds(std::max(job.finish - job.start, Time(1)));
        frame->Draw(watts, job.start);
        m_power.Draw(PowerSupply::COMPUTE, watts, job.start);
    }
}

void
GlassesApplication::ComputeEnded(const Job& job, const Time& now)
{
    if (OpenFrame* frame = m_ledger->Find(job.id))
    {
        frame->Draw(0, now);
    }
    m_power.Draw(PowerSupply::COMPUTE, 0, now);
}

void
GlassesApplication::Die()
{
    const Time now = Simulator::Now();
    m_poweredUntil = std::min(m_poweredUntil, now);
    ChargeListening(now);
    m_ledger->CloseAll(Frame::BATTERY, now);
    m_wifi.up->Abort();
    GetProcessor()->Halt();
}

void
GlassesApplication::Computed(OpenFrame& frame, const Time& now)
{
    frame.computeJoules = m_ledger->GetModel().GetComputeEnergy(frame.config); // free of rounding
    const uint32_t bytes = m_ledger->GetSplit(frame).toPhoneBytes;
    if (bytes == 0)
    {
        m_ledger->Close(frame, Frame::COMPLETED, now);
    }
    else
    {
        m_ledger->Send(frame, Frame::WIFI, *m_wifi.up, Message::TENSOR, bytes, now);
    }
}

double
GlassesApplication::GetSendPower() const
{
    return m_power.HasRadioModel() ? 0 : m_ledger->GetModel().GetSendPower();
}

void
GlassesApplication::SendingStarted(const Transfer& transfer)
{
    m_power.Draw(PowerSupply::RADIO, GetSendPower(), transfer.start);
    ChargeListening(transfer.start);
    if (OpenFrame* frame = m_ledger->Find(transfer.message))
    {
        frame->Draw(GetSendPower(), transfer.start);
    }
}

void
GlassesApplication::SendingEnded(const Transfer& transfer)
{
    m_power.Draw(PowerSupply::RADIO, 0, transfer.end);
    double modelled = 0;
    if (m_power.HasRadioModel())
    {
        modelled = m_power.TakeRadioModelEnergy();
        m_listeningSince = transfer.end;
    }
    if (OpenFrame* frame = m_ledger->Find(transfer.message))
    {
        frame->Draw(0, transfer.end);
        frame->radioJoules += modelled;
        return;
    }
    const double joules = modelled + GetSendPower() * ToSeconds(transfer.end - transfer.start);
    if (transfer.message.kind == Message::UPLOAD)
    {
        m_uploadJoules += joules;
    }
    else if (transfer.message.kind == Message::PROBE)
    {
        m_ledger->ChargeOverhead(transfer.queued, joules, 0);
    }
    else if (modelled > 0) // a frame that was cut short has paid at the send power only
    {
        m_ledger->ChargeOverhead(transfer.start, modelled, 0);
    }
}

void
GlassesApplication::Receive(const Message& message, const Time& now)
{
    if (message.kind == Message::DECISION && now < m_poweredUntil)
    {
        m_ordered = message.id;
        m_orderValidUntil = now + m_silenceTimeout;
    }
    else if (OpenFrame* frame = m_ledger->Find(message))
    {
        m_ledger->Close(*frame, Frame::COMPLETED, now);
    }
}

} // namespace ns3::sew
