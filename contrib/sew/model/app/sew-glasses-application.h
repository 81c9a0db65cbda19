// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-device-application.h"
#include "ns3/sew-power-supply.h"
#include "ns3/traced-value.h"

namespace ns3::sew
{

/// The smart glasses: they capture frames, run the first partition and send its tensor on.
class GlassesApplication : public DeviceApplication
{
  public:
    /// Runs before each capture, and holds the capture back by returning false.
    using Gate = std::function<bool(const Time& now)>;

    static TypeId GetTypeId();
    GlassesApplication();

    void Setup(Ptr<FrameLedger> ledger, Hop wifi);

    /// False at an Fps of 0, when the glasses only train.
    bool Captures() const
    {
        return m_fps > 0;
    }

    Time GetFrameInterval() const
    {
        return FromSeconds(1 / m_fps);
    }

    const Time& GetStartTime() const
    {
        return m_startTime;
    }

    const Time& GetNextCapture() const
    {
        return m_nextCapture;
    }

    /// From the start to the capture of this frame.
    Time GetCaptureDelay(uint64_t frame) const
    {
        return Time(RoundSteps(static_cast<double>(frame) * StepsPerSecond() / m_fps));
    }

    /// Without a battery, the glasses never run out.
    void SetBattery(Ptr<Battery> battery);

    const Ptr<Battery>& GetBattery() const
    {
        return m_power.GetBattery();
    }

    /// What idling has cost since this time, in J.
    double GetIdleEnergy(const Time& from) const;

    /// What sending a model or training data has cost, in J.
    double GetUploadEnergy() const
    {
        return m_uploadJoules;
    }

    /// Books what a radio energy model has drawn since the last transfer or call.
    void ChargeListening(const Time& now);

    void SetGate(Gate gate);

    /// Sets the configuration for the frames to come, without a message.
    void SetConfig(uint32_t config);

    /// The same, but the glasses go local after this time unless they have heard more.
    void SetConfigUntil(uint32_t config, const Time& until);

    /// Sends a message whose only use is to measure the Wi-Fi rate. Its energy is charged.
    void Probe(const Message& probe);

    /// When the battery emptied or capturing stopped; Time::Max() until then.
    Time GetActiveUntil() const
    {
        return std::min(m_poweredUntil, m_stopped);
    }

    /// Captures no more frames, and draws no idle power. Frames under way go on.
    void StopCapturing();

  protected:
    void DoInitialize() override;
    void DoDispose() override;
    void StartApplication() override;
    void StopApplication() override;

  private:
    FrameLedger& GetLedgerOf(uint32_t user) override;
    void ComputeStarted(const Job& job) override;
    void ComputeEnded(const Job& job, const Time& now) override;
    void Computed(OpenFrame& frame, const Time& now) override;
    void Die();
    void Wake(const Time& now);
    void Capture(const Time& now);
    double GetSendPower() const;
    void SendingStarted(const Transfer& transfer);
    void SendingEnded(const Transfer& transfer);
    void Receive(const Message& message, const Time& now);

    double m_fps = 0;
    Time m_silenceTimeout;
    double m_idleWatts = 0;

    Ptr<FrameLedger> m_ledger;
    Hop m_wifi;
    Gate m_gate;
    PowerSupply m_power;
    Time m_listeningSince;
    double m_uploadJoules = 0;
    Time m_poweredUntil = Time::Max();
    Time m_stopped = Time::Max();
    uint32_t m_ordered = SplitProfile::LOCAL;
    Time m_orderValidUntil = Time::Max();
    TracedValue<uint32_t> m_config{SplitProfile::LOCAL};
    Time m_origin;
    Time m_nextCapture = Time::Max();
    Alarm m_alarm;
};

} // namespace ns3::sew
