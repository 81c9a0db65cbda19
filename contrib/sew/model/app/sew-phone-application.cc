// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-phone-application.h"

#include "ns3/pointer.h"
#include "ns3/uinteger.h"

namespace ns3::sew
{

NS_OBJECT_ENSURE_REGISTERED(PhoneApplication);

TypeId
PhoneApplication::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::sew::PhoneApplication")
            .SetParent<DeviceApplication>()
            .SetGroupName("Sew")
            .AddConstructor<PhoneApplication>()
            .AddAttribute("ResultSize",
                          "Bytes in a result that the phone computed. At 0, it takes no time.",
                          UintegerValue(1000),
                          MakeUintegerAccessor(&PhoneApplication::m_resultBytes),
                          MakeUintegerChecker<uint32_t>(0, SplitProfile::MAX_TENSOR_BYTES))
            .AddAttribute("ControlLoop",
                          "What times the decisions.",
                          TypeId::ATTR_GET,
                          PointerValue(),
                          MakePointerAccessor(&PhoneApplication::m_loop),
                          MakePointerChecker<ControlLoop>());
    return tid;
}

void
PhoneApplication::Setup(Ptr<FrameLedger> ledger, Hop wifi, Hop cell, Ptr<ControlLoop> loop)
{
    m_ledger = ledger;
    m_wifi = std::move(wifi);
    m_cell = std::move(cell);
    m_loop = loop;
    const auto receive = [this](const Message& message, const Time& now) { Receive(message, now); };
    m_wifi.up->SetReceiver(receive);
    m_cell.down->SetReceiver(receive);
}

int64_t
PhoneApplication::AssignStreams(int64_t stream)
{
    const int64_t taken = DeviceApplication::AssignStreams(stream);
    return taken + m_loop->GetController()->AssignStreams(stream + taken);
}

void
PhoneApplication::DoDispose()
{
    if (m_loop)
    {
        m_loop->Dispose();
        m_cell.up->Dispose();
        m_cell.down->Dispose();
    }
    DeviceApplication::DoDispose();
}

void
PhoneApplication::StartApplication()
{
    DeviceApplication::StartApplication();
    m_loop->Start();
}

void
PhoneApplication::StopApplication()
{
    m_loop->Stop();
    DeviceApplication::StopApplication();
}

FrameLedger&
PhoneApplication::GetLedgerOf(uint32_t /* user */)
{
    return *m_ledger;
}

void
PhoneApplication::Receive(const Message& message, const Time& now)
{
    OpenFrame* frame = IsRunning() ? m_ledger->Find(message) : nullptr;
    if (frame == nullptr)
    {
        return;
    }
    if (message.kind == Message::TENSOR)
    {
        Compute(*m_ledger, *frame, Frame::PHONE, m_ledger->GetSplit(*frame).phone.seconds, now);
    }
    else
    {
        m_ledger->SendResult(*frame, Frame::WIFI, *m_wifi.down, message.bytes, now);
    }
}

void
PhoneApplication::Computed(OpenFrame& frame, const Time& now)
{
    const uint32_t bytes = m_ledger->GetSplit(frame).toCloudBytes;
    if (bytes == 0)
    {
        m_ledger->SendResult(frame, Frame::WIFI, *m_wifi.down, m_resultBytes, now);
    }
    else
    {
        m_ledger->Send(frame, Frame::CELL, *m_cell.up, Message::TENSOR, bytes, now);
    }
}

} // namespace ns3::sew
