// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-burst-link.h"

#include "ns3/log.h"
#include "ns3/sew-attributes.h"
#include "ns3/sew-error.h"
#include "ns3/sew-message-framer.h"
#include "ns3/uinteger.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewBurstLink");
NS_OBJECT_ENSURE_REGISTERED(BurstLink);

TypeId
BurstLink::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::sew::BurstLink")
            .SetParent<Link>()
            .SetGroupName("Sew")
            .AddConstructor<BurstLink>()
            .AddAttribute("BufferSize",
                          "TCP's buffers, and so its widest window, in bytes. At 0, they "
                          "suit the radio, as at packet level.",
                          UintegerValue(0),
                          BeforeRun(MakeUintegerAccessor(&BurstLink::m_bufferBytes)),
                          MakeUintegerChecker<uint32_t>(0, 1 << 30))
            .AddAttribute("Medium",
                          "The Wi-Fi channel or the cell.",
                          TypeId::ATTR_GET,
                          PointerValue(),
                          MakePointerAccessor(&BurstLink::m_medium),
                          MakePointerChecker<BurstMedium>());
    return tid;
}

BurstLink::BurstLink()
    : m_expiry([this](const Time& now) { Expire(now); }),
      m_line([this](const Message& message, const Time& now) { Deliver(message, now); })
{
}

void
BurstLink::Attach(Ptr<BurstMedium> medium, BurstFlow& flow, const Path& path)
{
    m_medium = medium;
    m_flow = &flow;
    m_path = path;
    flow.arrived = [this](const Time& now) { Arrived(now); };
    OpenWindow();
    SetPeakRate(medium->GetPeakRate());
    SetCrowd(Crowd::Of(medium));
}

void
BurstLink::OpenWindow()
{
    if (m_bufferBytes > 0 && m_bufferBytes < 1 << 14)
    {
        Fail("ns3::sew::BurstLink::BufferSize must be 0, or at least 16384 bytes");
    }
    m_flow->window.Open(m_bufferBytes > 0 ? m_bufferBytes : m_path.buffer);
}

void
BurstLink::DoInitialize()
{
    if (m_medium)
    {
        OpenWindow(); // BufferSize may have changed
    }
    Link::DoInitialize();
}

void
BurstLink::DoDispose()
{
    if (m_medium)
    {
        m_flow->arrived = nullptr;
    }
    m_medium = nullptr;
    m_expiry.Cancel();
    m_line.Stop();
    Link::DoDispose();
}

Time
BurstLink::GetFirstConnection() const
{
    return m_flow->inRange || GetTotals().bytes > 0 ? Time() : Time::Max();
}

Time
BurstLink::GetTransit() const
{
    return m_path.before;
}

void
BurstLink::DoQueue()
{
    Write(GetQueue().back().queued);
}

void
BurstLink::Write(const Time& now)
{
    m_headStart = m_written == 0 ? m_flow->written : m_headStart;
    while (!m_connecting && m_written < GetQueue().size())
    {
        const uint32_t bytes = GetQueue()[m_written++].message.bytes;
        m_medium->Write(*m_flow, MessageFramer::HEADER_BYTES + bytes, now);
    }
}

void
BurstLink::DoStart(const Transfer& head)
{
    m_expiry.Set(head.start, std::max(head.start, head.message.expiry));
}

uint32_t
BurstLink::GetBytesSent(const Time& now)
{
    if (m_written == 0)
    {
        return 0;
    }
    m_medium->CatchUp(now);
    const uint64_t body = m_headStart + MessageFramer::HEADER_BYTES;
    return std::clamp(m_flow->delivered, body, body + GetQueue().front().message.bytes) - body;
}

uint32_t
BurstLink::DoAbort(const Time& now)
{
    m_expiry.Cancel();
    const uint32_t sent = GetBytesSent(now);
    if (std::exchange(m_written, 0) > 0)
    {
        const Time spent = std::max(Time(1), now - GetQueue().front().start);
        m_resets = GetQueue().size() > 1 ? m_resets + 1 : 0;
        m_connecting = true;
        m_medium->Reset(*m_flow, sent / ToSeconds(spent), now);
    }
    return sent;
}

void
BurstLink::Arrived(const Time& now)
{
    if (m_connecting)
    {
        while (IsStuckInResets(m_resets))
        {
            End(now, 0, false);
        }
        m_connecting = false;
        Write(now);
        return;
    }
    const Message message = GetQueue().front().message;
    m_headStart += MessageFramer::HEADER_BYTES + message.bytes;
    --m_written;
    m_resets = 0;
    m_expiry.Cancel();
    End(now, message.bytes, true);
    m_line.Add(message, now, m_path.after);
}

void
BurstLink::Expire(const Time& now)
{
    NS_LOG_LOGIC(this << " gives up a message of " << GetQueue().front().message.bytes << " bytes");
    End(now, DoAbort(now), false);
}

} // namespace ns3::sew
