// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-device-application.h"

#include "ns3/log.h"
#include "ns3/pointer.h"
#include "ns3/simulator.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewDeviceApplication");
NS_OBJECT_ENSURE_REGISTERED(DeviceApplication);

TypeId
DeviceApplication::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::DeviceApplication")
                            .SetParent<Application>()
                            .SetGroupName("Sew")
                            .AddAttribute("Processor",
                                          "The device's processor.",
                                          TypeId::ATTR_GET,
                                          PointerValue(),
                                          MakePointerAccessor(&DeviceApplication::m_processor),
                                          MakePointerChecker<Processor>());
    return tid;
}

void
DeviceApplication::SetProcessor(Ptr<Processor> processor)
{
    m_processor = processor;
    m_processor->SetClient([this](const Job& job) { ComputeStarted(job); },
                           [this](const Job& job, const Time& now, bool done) {
                               ComputeEnded(job, now);
                               OpenFrame* frame =
                                   done ? GetLedgerOf(job.owner).Find(job.id) : nullptr;
                               if (frame != nullptr)
                               {
                                   Computed(*frame, now);
                               }
                           });
}

int64_t
DeviceApplication::AssignStreams(int64_t stream)
{
    return m_processor->AssignStreams(stream);
}

void
DeviceApplication::NotifyConstructionCompleted()
{
    if (!m_processor)
    {
        SetProcessor(CreateObject<Processor>());
    }
    Application::NotifyConstructionCompleted();
}

void
DeviceApplication::DoInitialize()
{
    m_processor->Initialize();
    Application::DoInitialize();
}

void
DeviceApplication::DoDispose()
{
    m_processor->Dispose();
    Application::DoDispose();
}

void
DeviceApplication::StartApplication()
{
    NS_LOG_INFO(GetInstanceTypeId().GetName() << " starts");
    m_running = m_stopped == Time::Max();
}

void
DeviceApplication::StopApplication()
{
    NS_LOG_INFO(GetInstanceTypeId().GetName() << " stops");
    m_running = false;
    m_stopped = Simulator::Now();
    m_processor->StopBackground();
}

void
DeviceApplication::Compute(FrameLedger& ledger,
                           OpenFrame& frame,
                           Frame::Stage stage,
                           double seconds,
                           const Time& now)
{
    frame.Enter(stage, now);
    if (seconds == 0)
    {
        Computed(frame, now);
    }
    else if (!m_processor->Submit(
                 {frame.user, frame.id, FromSeconds(seconds), ledger.GetExpiry(frame)},
                 now))
    {
        ledger.Close(frame, static_cast<Frame::Outcome>(Frame::GLASSES_QUEUE + int{stage}), now);
    }
}

void
DeviceApplication::ComputeEnded(const Job& /* job */, const Time& /* now */)
{
}

void
DeviceApplication::ComputeStarted(const Job& /* job */)
{
}

} // namespace ns3::sew
