// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/inet-socket-address.h"
#include "ns3/node.h"
#include "ns3/sew-alarm.h"
#include "ns3/sew-message-stream.h"
#include "ns3/socket.h"

namespace ns3::sew
{

class MessageSocket;

/**
 * Messages on one TCP connection, over whatever devices join two nodes. A transfer ends when its
 * last byte arrives. TCP cannot take bytes back, so giving up a message resets the connection; the
 * messages behind it start again on a new one.
 */
class SocketLink : public Link
{
  public:
    static TypeId GetTypeId();
    SocketLink();
    ~SocketLink() override;

    /// Both nodes need an internet stack, and `address` is the receiver's. It connects at once, and
    /// keeps trying until it succeeds.
    void Connect(Ptr<Node> sender, Ptr<Node> receiver, Ipv4Address address);

    /// How much of the message under way has arrived.
    uint32_t GetArrivedBytes() const
    {
        return m_stream.GetBodyBytes();
    }

  protected:
    void DoDispose() override;

  private:
    void DoQueue() override;
    void DoStart(const Transfer& head) override;
    uint32_t DoAbort(const Time& now) override;

    Ptr<MessageSocket> MakeSocket(const Ptr<Node>& node) const;
    void Open();
    void Connected(Ptr<Socket> socket);
    void Failed(Ptr<Socket> socket);
    void Drop();
    void Write(Ptr<Socket> socket, uint32_t room);
    void Accept(Ptr<Socket> socket, const Address& from);
    void ReceiverFailed(Ptr<Socket> socket);
    void Read(Ptr<Socket> socket);

    uint32_t m_bufferBytes = 0;
    Ptr<Node> m_node;
    Address m_peer;
    bool m_shortCut = true;
    Ptr<MessageSocket> m_listener;
    Ptr<MessageSocket> m_sender;
    Ptr<MessageSocket> m_receiver;
    Ptr<MessageSocket> m_dropped; ///< kept, since ns-3 may still have an event that points to it
    bool m_connected = false;
    size_t m_written = 0;         ///< messages of the backlog that the socket has whole
    bool m_headerWritten = false; ///< of the next one
    uint32_t m_bodyWritten = 0;
    MessageStream m_stream;
    Alarm m_expiry;
    Alarm m_reopening;
};

} // namespace ns3::sew
