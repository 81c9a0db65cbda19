// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-message-socket.h"

#include "ns3/log.h"
#include "ns3/node.h"
#include "ns3/object-factory.h"
#include "ns3/rtt-estimator.h"
#include "ns3/sew-error.h"
#include "ns3/simulator.h"
#include "ns3/tcp-congestion-ops.h"
#include "ns3/tcp-header.h"
#include "ns3/tcp-l4-protocol.h"
#include "ns3/tcp-recovery-ops.h"
#include "ns3/tcp-tx-buffer.h"

#include <algorithm>
#include <array>
#include <utility>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewMessageSocket");

Ptr<MessageSocket>
MessageSocket::CreateOn(const Ptr<Node>& node, bool shortCut)
{
    const auto tcp = node->GetObject<TcpL4Protocol>();
    if (!tcp)
    {
        Fail("a socket link needs an internet stack on node ", node->GetId());
    }
    const auto factoryOf = [&tcp](const char* attribute) {
        TypeIdValue type;
        tcp->GetAttribute(attribute, type);
        return ObjectFactory(type.Get().GetName());
    };
    auto socket = CreateObject<MessageSocket>();
    socket->m_shortCut = shortCut;
    socket->SetNode(node);
    socket->SetTcp(tcp);
    socket->SetRtt(factoryOf("RttEstimatorType").Create<RttEstimator>());
    socket->SetCongestionControlAlgorithm(factoryOf("SocketType").Create<TcpCongestionOps>());
    socket->SetRecoveryAlgorithm(factoryOf("RecoveryType").Create<TcpRecoveryOps>());
    socket->m_txBuffer->SetRWndCallback(
        MakeCallback(&MessageSocket::GetUsableWindow, PeekPointer(socket)));
    return socket;
}

void
MessageSocket::Reset()
{
    const Ptr<MessageSocket> keepAlive(this);
    Silence();
    NS_LOG_LOGIC(this << " is reset");
    if (m_endPoint != nullptr || m_endPoint6 != nullptr)
    {
        SendRST();
    }
}

void
MessageSocket::Silence()
{
    const auto none = MakeNullCallback<void, Ptr<Socket>>();
    SetConnectCallback(none, none);
    SetCloseCallbacks(none, none);
    SetRecvCallback(none);
    m_queued = nullptr;
    SetSendCallback(MakeNullCallback<void, Ptr<Socket>, uint32_t>());
}

void
MessageSocket::AssumePeerWindow()
{
    m_rWnd =
        std::max(m_rWnd.Get(), std::min(GetRcvBufSize(), uint32_t{m_maxWinSize} << m_sndWindShift));
}

void
MessageSocket::NarrowWindow(double bytes)
{
    m_tcb->m_cWnd = static_cast<uint32_t>(
        std::min<double>(m_tcb->m_cWnd.Get(), std::max(bytes, 10.0 * m_tcb->m_segmentSize)));
}

void
MessageSocket::HastenAck()
{
    if (!m_delAckEvent.IsExpired())
    {
        m_delAckEvent.Cancel();
        m_delAckEvent = Simulator::Schedule(TimeStep(2), [this] { DelAckTimeout(); });
    }
}

Time
MessageSocket::GetLeastRoundTrip() const
{
    return m_tcb->m_minRtt == Time::Max() ? Time() : m_tcb->m_minRtt;
}

int
MessageSocket::Send(Ptr<Packet> packet, uint32_t flags)
{
    const int accepted = TcpSocketBase::Send(packet, flags);
    if (TakesShortCut() && m_sendPendingDataEvent.IsExpired() &&
        TcpSocketBase::AvailableWindow() > 0)
    {
        // One step later, as in the base, so that writes of one instant share segments.
        m_sendPendingDataEvent = Simulator::Schedule(TimeStep(1), [this] {
            SendPendingData(m_connected);
            SendNewData();
        });
    }
    return accepted;
}

Ptr<TcpSocketBase>
MessageSocket::Fork()
{
    return CopyObject<MessageSocket>(this);
}

uint32_t
MessageSocket::AvailableWindow() const
{
    return TakesShortCut() ? 0 : TcpSocketBase::AvailableWindow(); // 0 keeps the base from sending
}

void
MessageSocket::ReTxTimeout()
{
    if (m_state == ESTABLISHED && m_queued && m_queued())
    {
        m_retxEvent = Simulator::Schedule(m_rto.Get(), [this] { ReTxTimeout(); });
        return;
    }
    TcpSocketBase::ReTxTimeout();
}

void
MessageSocket::EstimateRtt(const TcpHeader& header)
{
    if (m_assumedRoundTrip.IsZero() || m_history.empty())
    {
        TcpSocketBase::EstimateRtt(header);
        return;
    }
    m_history.front().time = Simulator::Now() - std::exchange(m_assumedRoundTrip, Time());
    TcpHeader unstamped;
    unstamped.SetAckNumber(header.GetAckNumber());
    TcpSocketBase::EstimateRtt(unstamped);
}

void
MessageSocket::DoForwardUp(Ptr<Packet> packet, const Address& from, const Address& to)
{
    std::array<uint8_t, 14> header{};
    packet->CopyData(header.data(), header.size());
    if (m_state == ESTABLISHED && (header.back() & TcpHeader::SYN) != 0)
    {
        return; // a handshake's duplicate, for which the base would set its windows back
    }
    const Ptr<MessageSocket> keepAlive(this);
    TcpSocketBase::DoForwardUp(packet, from, to);
    if (m_tcb->m_congState == TcpSocketState::CA_OPEN && m_tcb->m_cWnd.Get() > GetSndBufSize())
    {
        // Before ns-3.42 a window grows even while it is not used, until it overflows.
        m_tcb->m_cWnd = GetSndBufSize();
    }
    SendNewData();
}

uint32_t
MessageSocket::GetUsableWindow() const
{
    // Before ns-3.41, a peer's window that is exactly full yields an empty segment and a crash.
    const uint32_t outstanding = m_tcb->m_highTxMark.Get() - m_txBuffer->HeadSequence();
    return outstanding == m_rWnd.Get() ? 0 : m_rWnd.Get();
}

bool
MessageSocket::TakesShortCut() const
{
    return m_shortCut && m_state == ESTABLISHED &&
           (m_endPoint != nullptr || m_endPoint6 != nullptr) && m_noDelay && !m_tcb->m_pacing &&
           m_tcb->m_congState == TcpSocketState::CA_OPEN &&
           m_tcb->m_nextTxSequence == m_tcb->m_highTxMark && m_txBuffer->GetLost() == 0 &&
           m_txBuffer->GetSacked() == 0 && m_txBuffer->GetRetransmitsCount() == 0;
}

void
MessageSocket::SendNewData()
{
    while (TakesShortCut() && m_txBuffer->Size() > 0)
    {
        const uint32_t window = TcpSocketBase::AvailableWindow();
        const uint32_t unsent = m_txBuffer->SizeFromSequence(m_tcb->m_nextTxSequence);
        if (unsent == 0 || window < std::min(unsent, m_tcb->m_segmentSize))
        {
            return;
        }
        if (m_tcb->m_bytesInFlight.Get() == 0)
        {
            m_congestionControl->CwndEvent(m_tcb, TcpSocketState::CA_EVENT_TX_START);
        }
        const uint32_t sent = SendDataPacket(m_tcb->m_nextTxSequence,
                                             std::min(window, m_tcb->m_segmentSize),
                                             m_connected);
        m_tcb->m_nextTxSequence += static_cast<int32_t>(sent);
    }
}

} // namespace ns3::sew
