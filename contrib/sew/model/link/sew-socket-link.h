// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-alarm.h"
#include "ns3/sew-message-framer.h"
#include "ns3/sew-route.h"
#include "ns3/sew-wire-watch.h"
#include "ns3/socket.h"

#include <deque>
#include <optional>

namespace ns3::sew
{

class MessageSocket;

/**
 * Messages on one TCP connection, over whatever devices join two nodes. A transfer ends when its
 * last byte arrives. If the receiver is on a point-to-point wire, it ends when that byte enters the
 * wire, so that the delay is no part of it, as on a fluid link.
 *
 * TCP cannot take bytes back, so giving up a message resets the connection, and the messages behind
 * it start again on a new one; but see UseOwnQueue.
 */
class SocketLink : public Link
{
  public:
    static TypeId GetTypeId();
    SocketLink();
    ~SocketLink() override;

    /// Both nodes need an internet stack, and `address` is the receiver's, IPv4 or IPv6. It
    /// connects at the start of the simulation, unless it is held, and keeps trying until it
    /// succeeds.
    void Connect(Ptr<Node> sender, Ptr<Node> receiver, const Address& address);

    /// Lets the acknowledgment that ends a message on one link wait for the next message on the
    /// other, as if they were one connection. On a shared channel that saves two turns in five.
    static void ShareAcks(const Ptr<SocketLink>& up, const Ptr<SocketLink>& down);

    /// Puts off connecting until each Hold has had its Release, for devices that are not ready.
    void Hold();

    /// Connects after this delay, unless it is still held.
    void Release(const Time& delay);

    /// For a hop that is one wire with a RateQueueDisc at each end; `queued` says whether either
    /// holds a packet. TCP is then given only two segments at a time, as Linux limits its own
    /// interface's queue, so a message can be cut short without a reset. A first handshake that
    /// takes no time counts as a real one.
    void UseOwnQueue(std::function<bool()> queued);

    /// The receiver's IP address.
    const Address& GetAddress() const
    {
        return m_address;
    }

    /// For a path that is not our own. Takes the delays along it, and keeps the first window to
    /// what the peak rate needs for the handshake's round trip. More could overflow a queue.
    void SetRoute(const std::vector<RouteStep>& route);

    Time GetFirstConnection() const override
    {
        return m_firstConnection;
    }

    /// False if the first connection goes through TCP's start-up.
    bool StartsWarm() const
    {
        return m_firstWindow > 0;
    }

    Time GetDelay() const override
    {
        return m_delay;
    }

    Time GetLead() const override
    {
        return m_lead;
    }

    /// How much of the next message has arrived.
    uint32_t GetArrivedBytes() const
    {
        return m_framer.GetBodyBytes();
    }

  protected:
    void DoInitialize() override;
    void DoDispose() override;

  private:
    /// The sender's side of one connection. Bytes count from its first, with the headers.
    struct Progress
    {
        Time connected = Time::Max();
        size_t written = 0;         ///< messages of the backlog that the socket has whole
        bool headerWritten = false; ///< of the next one
        uint32_t bodyWritten = 0;
        uint64_t given = 0;          ///< all that the socket has been given
        std::deque<uint64_t> cuts{}; ///< the bytes at which messages that were given up end
        uint64_t headStart = 0;      ///< the byte at which the head of the backlog starts
        uint64_t gone = 0;           ///< bytes that have entered the wire or arrived
        uint64_t arrived = 0;
        uint64_t ended = 0; ///< messages
        uint64_t read = 0;
        bool accepted = false; ///< m_receiver belongs to this connection
    };

    Time GetTransit() const override;
    void DoQueue() override;
    void DoStart(const Transfer& head) override;
    uint32_t DoAbort(const Time& now) override;
    uint32_t GetBytesSent(const Time& now) override;

    bool Bind(Socket& socket) const;
    void FindWire();
    Ptr<MessageSocket> MakeSocket(const Ptr<Node>& node) const;
    void Released();
    void Open();
    void Connected(Ptr<Socket> socket);
    void Departed(uint64_t bytes);
    void Failed(Ptr<Socket> socket);
    void Cut();
    void Drop();
    void DropReceiver();
    void Write(Ptr<Socket> socket, uint32_t room);
    uint32_t WritePiece(uint32_t room);
    bool HasHeadGone() const;
    void EndGone(const Time& now);
    void Accept(Ptr<Socket> socket, const Address& from);
    void ReceiverFailed(Ptr<Socket> socket);
    void Read(Ptr<Socket> socket);

    uint32_t m_bufferBytes = 0;
    uint32_t m_firstWindow = 0;
    bool m_shortCut = true;

    Address m_address;
    uint16_t m_port = 0;
    Ptr<WireWatch> m_wire; ///< null if the receiver is on none
    Time m_delay;          ///< the wire's
    bool m_foreignPath = false;
    SocketLink* m_opposite = nullptr; ///< whose acknowledgments travel with our messages
    int m_holds = 0;
    std::function<bool()> m_ownQueue; ///< null on any other hop
    Time m_lead;
    Time m_firstConnection = Time::Max();
    int m_resets = 0;                     ///< in a row, with messages waiting behind
    std::optional<uint32_t> m_nextWindow; ///< for the next connection, unless it is the first
    Ptr<MessageSocket> m_listener;
    Ptr<MessageSocket> m_sender;
    Ptr<MessageSocket> m_receiver;
    Ptr<MessageSocket> m_dropped; ///< kept, since ns-3 may still have an event that points to it
    Progress m_progress;
    MessageFramer m_framer;      ///< the receiver's
    uint64_t m_lastMessages = 0; ///< still on their way to the receiver of a dropped connection
    Alarm m_expiry;
    Alarm m_departure;
    Alarm m_reopening;
};

} // namespace ns3::sew
