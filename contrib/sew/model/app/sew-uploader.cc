// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-uploader.h"

#include "ns3/log.h"
#include "ns3/simulator.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewUploader");

Uploader::Uploader(Ptr<Link> wifi, Ptr<Link> cell, std::function<void(const Time&)> delivered)
    : m_hops{Leg{wifi}, Leg{cell}},
      m_delivered(std::move(delivered)),
      m_alarm([this](const Time&) { SendPieces(); })
{
    m_hops.resize(cell ? 2 : 1);
}

void
Uploader::Start(uint64_t bytes, const Time& now)
{
    m_undelivered = m_hops[0].waiting = bytes;
    for (size_t hop = 0; hop < m_hops.size(); ++hop)
    {
        m_hops[hop].link->TraceConnectWithoutContext(
            "Transfer",
            MakeBoundCallback(&Uploader::TransferEnded, this, hop));
    }
    m_alarm.Set(now, now);
}

void
Uploader::SendPieces()
{
    for (Leg& leg : m_hops)
    {
        const auto bytes = static_cast<uint32_t>(std::min<uint64_t>(leg.waiting, PIECE_BYTES));
        if (!leg.busy && bytes > 0 && leg.link->Send({Message::UPLOAD, bytes}))
        {
            leg.busy = true;
            leg.waiting -= bytes;
        }
    }
}

void
Uploader::Arrive(size_t hop, uint32_t bytes)
{
    NS_LOG_LOGIC(bytes << " bytes have crossed hop " << hop);
    if (hop + 1 < m_hops.size())
    {
        m_hops[1].waiting += bytes;
        SendPieces();
    }
    else if ((m_undelivered -= bytes) == 0)
    {
        m_delivered(Simulator::Now());
    }
}

void
Uploader::TransferEnded(Uploader* self, size_t hop, const Transfer& transfer)
{
    if (transfer.message.kind == Message::UPLOAD)
    {
        self->m_hops[hop].busy = false;
        if (transfer.whole) // pieces fail only when all stops
        {
            Simulator::Schedule(self->m_hops[hop].link->GetDelay(),
                                &Uploader::Arrive,
                                self,
                                hop,
                                transfer.message.bytes);
        }
    }
    if (self->m_undelivered > 0) // any transfer's end may have made room in a backlog
    {
        self->m_alarm.Set(transfer.end, transfer.end);
    }
}

} // namespace ns3::sew
