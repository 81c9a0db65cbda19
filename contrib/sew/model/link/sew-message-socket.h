// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/tcp-socket-base.h"

#include <functional>

namespace ns3::sew
{

/**
 * ns-3's TCP socket, with a reset, a short cut, and guards against faults of its older versions.
 *
 * Before each segment, TcpSocketBase searches all those in flight for one to send again. With
 * megabytes in flight that is half of a simulation's time. While nothing is lost the search finds
 * nothing, so this sends new data without it: the same packets at the same times.
 */
class MessageSocket : public TcpSocketBase
{
  public:
    /// A socket with the congestion control and recovery of the node's TCP.
    static Ptr<MessageSocket> CreateOn(const Ptr<Node>& node, bool shortCut);

    /// Ends the connection at once, and tells no callback. Close() would send what is buffered.
    void Reset();

    /// Forgets all callbacks.
    void Silence();

    /// For a handshake that is made in no time: TCP takes it to have lasted this long.
    void AssumeRoundTrip(const Time& time)
    {
        m_assumedRoundTrip = time;
    }

    /// Takes the peer's receive buffer to be like our own. Its handshake can only tell of 64 KiB.
    void AssumePeerWindow();

    /// Lowers the congestion window to this many bytes, or ten segments.
    void NarrowWindow(double bytes);

    /// Puts off the retransmission timeout while `queued` says that packets still wait in the
    /// nodes' own queues. Linux does the same: they are slow, not lost.
    void SetQueueCheck(std::function<bool()> queued)
    {
        m_queued = std::move(queued);
    }

    /// Whether nothing is known to be lost.
    bool IsLossless() const
    {
        return m_tcb->m_congState == TcpSocketState::CA_OPEN;
    }

    /// In bytes.
    uint32_t GetSegmentSize() const
    {
        return GetSegSize();
    }

    /// Sets how long the acknowledgment of the data that is being read may wait.
    void DelayAck(const Time& time)
    {
        SetDelAckTimeout(time);
    }

    /// Sends an acknowledgment that is waiting, just after the data that the node writes now.
    void HastenAck();

    /// Zero until one has been measured.
    Time GetLeastRoundTrip() const;

    /// In bytes.
    uint32_t GetSendBufferSize() const
    {
        return GetSndBufSize();
    }

    int Send(Ptr<Packet> packet, uint32_t flags) override;

  protected:
    Ptr<TcpSocketBase> Fork() override;
    uint32_t AvailableWindow() const override;
    void ReTxTimeout() override;
    void EstimateRtt(const TcpHeader& header) override;
    void DoForwardUp(Ptr<Packet> packet, const Address& from, const Address& to) override;

  private:
    uint32_t GetUsableWindow() const;
    bool TakesShortCut() const;
    void SendNewData();

    bool m_shortCut = false;
    Time m_assumedRoundTrip;
    std::function<bool()> m_queued;
};

} // namespace ns3::sew
