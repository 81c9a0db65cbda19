// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-socket-link.h"

#include "ns3/boolean.h"
#include "ns3/sew-message-socket.h"
#include "ns3/sew-tuning.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <utility>

namespace ns3::sew
{

NS_OBJECT_ENSURE_REGISTERED(SocketLink);

namespace
{
uint16_t
PortOf(const Socket& socket)
{
    Address name;
    socket.GetSockName(name);
    return InetSocketAddress::ConvertFrom(name).GetPort();
}
} // namespace

TypeId
SocketLink::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::SocketLink")
                            .SetParent<Link>()
                            .SetGroupName("Sew")
                            .AddConstructor<SocketLink>()
                            .AddAttribute("BufferSize",
                                          "TCP's send and receive buffers, in bytes. They must "
                                          "hold a round trip's data; more costs CPU.",
                                          UintegerValue(4 << 20),
                                          MakeUintegerAccessor(&SocketLink::m_bufferBytes),
                                          MakeUintegerChecker<uint32_t>(1 << 14, 1 << 30))
                            .AddAttribute("ShortCut",
                                          "Skip TCP's search for lost segments while none is lost. "
                                          "It changes only the speed.",
                                          BooleanValue(true),
                                          MakeBooleanAccessor(&SocketLink::m_shortCut),
                                          MakeBooleanChecker());
    return tid;
}

SocketLink::~SocketLink() = default;

SocketLink::SocketLink()
    : m_expiry([this](const Time& now) { End(now, DoAbort(now), false); }),
      m_reopening([this](const Time&) { Open(); })
{
}

void
SocketLink::Connect(Ptr<Node> sender, Ptr<Node> receiver, Ipv4Address address)
{
    m_node = sender;
    m_listener = MakeSocket(receiver);
    m_listener->Bind();
    m_listener->Listen();
    m_listener->SetAcceptCallback(MakeNullCallback<bool, Ptr<Socket>, const Address&>(),
                                  MakeCallback(&SocketLink::Accept, this));
    m_peer = InetSocketAddress(address, PortOf(*m_listener));
    Simulator::ScheduleWithContext(sender->GetId(), Time(), &SocketLink::Open, Ptr(this));
}

void
SocketLink::DoDispose()
{
    m_expiry.Cancel();
    m_reopening.Cancel();
    for (auto* socket : {&m_listener, &m_sender, &m_receiver, &m_dropped})
    {
        if (*socket)
        {
            (*socket)->Silence();
        }
        *socket = nullptr;
    }
    m_node = nullptr;
    Link::DoDispose();
}

Ptr<MessageSocket>
SocketLink::MakeSocket(const Ptr<Node>& node) const
{
    // Accepted sockets inherit these from the listener. Sizes and timers are close to Linux's.
    auto socket = MessageSocket::CreateOn(node, m_shortCut);
    Tune(*socket, "SndBufSize", UintegerValue(m_bufferBytes));
    Tune(*socket, "RcvBufSize", UintegerValue(m_bufferBytes));
    Tune(*socket, "SegmentSize", UintegerValue(1448));
    Tune(*socket, "MinRto", TimeValue(MilliSeconds(200)));
    Tune(*socket, "DelAckTimeout", TimeValue(MilliSeconds(5)));
    // Starting afresh soon, and not backing off for minutes, is what ends an outage quickly.
    Tune(*socket, "ConnTimeout", TimeValue(MilliSeconds(250)));
    Tune(*socket, "ConnCount", UintegerValue(3));
    Tune(*socket, "DataRetries", UintegerValue(3));
    return socket;
}

void
SocketLink::Open()
{
    m_sender = MakeSocket(m_node);
    m_sender->SetConnectCallback(MakeCallback(&SocketLink::Connected, this),
                                 MakeCallback(&SocketLink::Failed, this));
    m_sender->SetCloseCallbacks(MakeCallback(&SocketLink::Failed, this),
                                MakeCallback(&SocketLink::Failed, this));
    m_sender->SetSendCallback(MakeCallback(&SocketLink::Write, this));
    if (m_sender->Bind() != 0 || m_sender->Connect(m_peer) != 0)
    {
        const Time now = Simulator::Now();
        m_reopening.Set(now, now + MilliSeconds(250)); // there is no route yet
        std::exchange(m_sender, nullptr)->Reset();
    }
}

void
SocketLink::Connected(Ptr<Socket> /* socket */)
{
    m_connected = true;
    DoQueue();
}

void
SocketLink::Failed(Ptr<Socket> socket)
{
    if (socket == m_sender)
    {
        Drop();
    }
}

void
SocketLink::Drop()
{
    m_dropped = std::exchange(m_sender, nullptr);
    if (const auto receiver = std::exchange(m_receiver, nullptr))
    {
        receiver->Reset();
    }
    m_connected = false;
    m_written = 0;
    m_headerWritten = false;
    m_bodyWritten = 0;
    m_stream = {};
    const Time now = Simulator::Now();
    m_reopening.Set(now, now);
}

void
SocketLink::DoQueue()
{
    Write(m_sender, 0);
}

void
SocketLink::DoStart(const Transfer& head)
{
    m_expiry.Set(head.start, std::max(head.start, head.message.expiry));
}

uint32_t
SocketLink::DoAbort(const Time& /* now */)
{
    const uint32_t arrived = m_stream.GetBodyBytes();
    m_expiry.Cancel();
    if (m_written > 0 || m_headerWritten)
    {
        m_sender->Reset();
        Drop();
    }
    return arrived;
}

void
SocketLink::Write(Ptr<Socket> /* socket */, uint32_t /* room */)
{
    // Send rejects whole a write that does not fit, and many small writes are slow.
    constexpr uint32_t LEAST = 8192;
    while (m_connected && m_written < GetQueue().size() && m_sender->GetTxAvailable() >= LEAST)
    {
        const Message& message = GetQueue()[m_written].message;
        const uint32_t bytes = std::min(message.bytes - m_bodyWritten, m_sender->GetTxAvailable());
        const auto packet =
            m_headerWritten ? Create<Packet>(bytes) : MessageStream::MakeHeader(message);
        m_bodyWritten += m_headerWritten ? bytes : 0;
        m_headerWritten = m_bodyWritten < message.bytes;
        if (!m_headerWritten)
        {
            ++m_written;
            m_bodyWritten = 0;
        }
        m_sender->Send(packet, 0);
    }
}

void
SocketLink::Accept(Ptr<Socket> socket, const Address& from)
{
    if (!m_sender || InetSocketAddress::ConvertFrom(from).GetPort() != PortOf(*m_sender))
    {
        // The handshake of a connection that has since been given up.
        Simulator::ScheduleNow(&MessageSocket::Reset, DynamicCast<MessageSocket>(socket));
        return;
    }
    m_receiver = DynamicCast<MessageSocket>(socket);
    socket->SetRecvCallback(MakeCallback(&SocketLink::Read, this));
    socket->SetCloseCallbacks(MakeNullCallback<void, Ptr<Socket>>(),
                              MakeCallback(&SocketLink::ReceiverFailed, this));
}

void
SocketLink::ReceiverFailed(Ptr<Socket> /* socket */)
{
    m_receiver = nullptr; // the sender will hear of it
}

void
SocketLink::Read(Ptr<Socket> socket)
{
    while (socket == m_receiver && socket->GetRxAvailable() > 0)
    {
        if (!m_stream.Feed(*socket->Recv(m_stream.GetWanted(), 0)))
        {

            continue;
        }
        const Time now = Simulator::Now();
        const Message message = m_stream.GetMessage();

        m_expiry.Cancel();
        --m_written;
        End(now, message.bytes, true);
        Deliver(message, now);
    }
}

} // namespace ns3::sew
