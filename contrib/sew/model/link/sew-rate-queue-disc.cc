// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-rate-queue-disc.h"

#include "ns3/fq-codel-queue-disc.h"
#include "ns3/log.h"
#include "ns3/simulator.h"

#include <utility>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewRateQueueDisc");
NS_OBJECT_ENSURE_REGISTERED(RateQueueDisc);

TypeId
RateQueueDisc::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::RateQueueDisc")
                            .SetParent<QueueDisc>()
                            .SetGroupName("Sew")
                            .AddConstructor<RateQueueDisc>();
    return tid;
}

RateQueueDisc::RateQueueDisc()
    : QueueDisc(QueueDiscSizePolicy::SINGLE_CHILD_QUEUE_DISC)
{
    m_flow.ended = [this](const Time&, double) {
        m_serving = false;
        m_served = true;
        Run();
    };
}

void
RateQueueDisc::SetChannel(Ptr<FluidChannel> channel)
{
    m_channel = channel;
}

void
RateQueueDisc::SetPaced(bool paced)
{
    m_paced = paced;
}

void
RateQueueDisc::DoDispose()
{
    if (m_channel)
    {
        m_channel->Clear();
    }
    m_queue = nullptr;
    QueueDisc::DoDispose();
}

bool
RateQueueDisc::DoEnqueue(Ptr<QueueDiscItem> item)
{
    return m_queue->Enqueue(item);
}

Ptr<QueueDiscItem>
RateQueueDisc::DoDequeue()
{
    if (std::exchange(m_served, false) || !m_paced)
    {
        return m_queue->Dequeue();
    }
    if (const auto head = m_serving ? nullptr : m_queue->Peek())
    {
        m_serving = true;
        NS_LOG_LOGIC(this << " serves " << head->GetSize() << " bytes");
        m_channel->Add(m_flow, head->GetSize(), Simulator::Now(), Time::Max());
    }
    return nullptr;
}

bool
RateQueueDisc::CheckConfig()
{
    const auto queue = CreateObject<FqCoDelQueueDisc>();
    queue->SetQuantum(1500);
    queue->Initialize();
    const auto holder = CreateObject<QueueDiscClass>();
    holder->SetQueueDisc(queue);
    AddQueueDiscClass(holder);
    m_queue = queue;
    return static_cast<bool>(m_channel);
}

void
RateQueueDisc::InitializeParams()
{
}

} // namespace ns3::sew
