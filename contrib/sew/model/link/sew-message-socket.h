// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/tcp-socket-base.h"

namespace ns3::sew
{

/**
 * ns-3's TCP socket, with a reset and a short cut.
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

    int Send(Ptr<Packet> packet, uint32_t flags) override;

  protected:
    Ptr<TcpSocketBase> Fork() override;
    uint32_t AvailableWindow() const override;
    void DoForwardUp(Ptr<Packet> packet, const Address& from, const Address& to) override;

  private:
    bool TakesShortCut() const;
    void SendNewData();

    bool m_shortCut = false;
};

} // namespace ns3::sew
