// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-compat.h"
#include "ns3/sew-frame-ledger.h"
#include "ns3/sew-processor.h"

namespace ns3::sew
{

/// What glasses, phone and cloud share: a processor that runs their part of each frame.
class DeviceApplication : public StreamApplication
{
  public:
    static TypeId GetTypeId();

    /// Replaces the one with default attributes, before the run.
    void SetProcessor(Ptr<Processor> processor);

    /// Never null.
    const Ptr<Processor>& GetProcessor() const
    {
        return m_processor;
    }

    int64_t AssignStreams(int64_t stream) override;

    /// Between the application's start and stop. At other times it takes no new work.
    bool IsRunning() const
    {
        return m_running;
    }

    /// When it was stopped; Time::Max() until then.
    const Time& GetStopped() const
    {
        return m_stopped;
    }

  protected:
    void NotifyConstructionCompleted() override;
    void DoInitialize() override;
    void DoDispose() override;
    void StartApplication() override;
    void StopApplication() override;

    /// Gives the processor a frame's work here, or drops the frame if its queue is full.
    void Compute(FrameLedger& ledger,
                 OpenFrame& frame,
                 Frame::Stage stage,
                 double seconds,
                 const Time& now);

  private:
    virtual FrameLedger& GetLedgerOf(uint32_t user) = 0;

    /// The processor has started on a frame.
    virtual void ComputeStarted(const Job& job);

    /// The processor has left a frame, done or not.
    virtual void ComputeEnded(const Job& job, const Time& now);

    /// This device's part of the frame is done.
    virtual void Computed(OpenFrame& frame, const Time& now) = 0;

    Ptr<Processor> m_processor;
    bool m_running = false;
    Time m_stopped = Time::Max();
};

} // namespace ns3::sew
