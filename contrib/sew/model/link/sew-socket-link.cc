// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-socket-link.h"

#include "ns3/boolean.h"
#include "ns3/log.h"
#include "ns3/point-to-point-channel.h"
#include "ns3/point-to-point-net-device.h"
#include "ns3/sew-attributes.h"
#include "ns3/sew-message-socket.h"
#include "ns3/sew-tcp-settings.h"
#include "ns3/sew-tuning.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

#include <utility>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewSocketLink");
NS_OBJECT_ENSURE_REGISTERED(SocketLink);

namespace
{
uint16_t
PortOf(const Socket& socket)
{
    Address name;
    socket.GetSockName(name);
    return GetPort(name);
}

} // namespace

TypeId
SocketLink::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::sew::SocketLink")
            .SetParent<Link>()
            .SetGroupName("Sew")
            .AddConstructor<SocketLink>()
            .AddAttribute("BufferSize",
                          "TCP's send and receive buffers, in bytes. They must "
                          "hold a round trip's data; more costs CPU.",
                          UintegerValue(4 << 20),
                          BeforeRun(MakeUintegerAccessor(&SocketLink::m_bufferBytes)),
                          MakeUintegerChecker<uint32_t>(1 << 14, 1 << 30))
            .AddAttribute("FirstWindow",
                          "The window that the first connection starts with, in bytes, as if it "
                          "had been open for long. At 0, it goes through TCP's slow start.",
                          UintegerValue(4 << 20),
                          BeforeRun(MakeUintegerAccessor(&SocketLink::m_firstWindow)),
                          MakeUintegerChecker<uint32_t>(0, 1 << 30))
            .AddAttribute("ShortCut",
                          "Skip TCP's search for lost segments while none is lost. "
                          "It changes only the speed.",
                          BooleanValue(true),
                          BeforeRun(MakeBooleanAccessor(&SocketLink::m_shortCut)),
                          MakeBooleanChecker());
    return tid;
}

SocketLink::~SocketLink() = default;

SocketLink::SocketLink()
    : m_expiry([this](const Time& now) {
          if (HasHeadGone()) // in this very instant
          {
              EndGone(now);
              return;
          }
          End(now, DoAbort(now), false);
          Write(m_sender, 0);
      }),
      m_departure([this](const Time& now) { EndGone(now); }),
      m_reopening([this](const Time&) { Open(); })
{
}

void
SocketLink::Connect(Ptr<Node> sender, Ptr<Node> receiver, const Address& address)
{
    SetNodes(sender, receiver);
    m_address = address;
    m_listener = MakeSocket(receiver);
    CheckTcp(*m_listener);
    Tune(*m_listener, "ConnCount", UintegerValue(8)); // each repeat of the sender's counts too
    Bind(*m_listener);
    m_listener->Listen();
    m_listener->SetAcceptCallback(MakeNullCallback<bool, Ptr<Socket>, const Address&>(),
                                  MakeCallback(&SocketLink::Accept, this));
    m_port = PortOf(*m_listener);
    FindWire();
    Simulator::ScheduleWithContext(sender->GetId(), Time(), &SocketLink::Open, Ptr(this));
}

void
SocketLink::ShareAcks(const Ptr<SocketLink>& up, const Ptr<SocketLink>& down)
{
    if (IsOursToTune(TcpSocket::GetTypeId(), "DelAckTimeout"))
    {
        up->m_opposite = PeekPointer(down);
        down->m_opposite = PeekPointer(up);
    }
}

void
SocketLink::Hold()
{
    ++m_holds;
}

void
SocketLink::Release(const Time& delay)
{
    Simulator::ScheduleWithContext(GetSenderNode()->GetId(),
                                   delay,
                                   &SocketLink::Released,
                                   Ptr(this));
}

void
SocketLink::Released()
{
    --m_holds;
    Open();
}

void
SocketLink::UseOwnQueue(std::function<bool()> queued)
{
    m_ownQueue = std::move(queued);
}

void
SocketLink::SetRoute(const std::vector<RouteStep>& route)
{
    m_lead = std::max(Time(), GetRouteDelay(route) - m_delay);
    m_foreignPath = true;
}

bool
SocketLink::Bind(Socket& socket) const
{
    return (Ipv6Address::IsMatchingType(m_address) ? socket.Bind6() : socket.Bind()) == 0;
}

void
SocketLink::FindWire()
{
    const Ptr<NetDevice> device = FindDevice(GetReceiverNode(), m_address);
    if (const auto wire = device ? DynamicCast<PointToPointChannel>(device->GetChannel()) : nullptr)
    {
        m_wire = WireWatch::Of(wire->GetDevice(wire->GetDevice(0) == device ? 1 : 0));
        TimeValue delay;
        wire->GetAttribute("Delay", delay);
        m_delay = delay.Get();
    }
}

void
SocketLink::DoInitialize()
{
    if (m_listener) // BufferSize may have changed since it was made
    {
        Tune(*m_listener, "RcvBufSize", UintegerValue(m_bufferBytes));
    }
    Link::DoInitialize();
}

void
SocketLink::DoDispose()
{
    if (m_opposite != nullptr)
    {
        std::exchange(m_opposite, nullptr)->m_opposite = nullptr;
    }
    m_expiry.Cancel();
    m_departure.Cancel();
    m_reopening.Cancel();
    for (auto* socket : {&m_listener, &m_sender, &m_receiver, &m_dropped})
    {
        if (*socket)
        {
            (*socket)->Silence();
        }
        *socket = nullptr;
    }
    if (m_wire)
    {
        std::exchange(m_wire, nullptr)->Forget(m_address, m_port);
    }
    m_ownQueue = nullptr;
    Link::DoDispose();
}

Ptr<MessageSocket>
SocketLink::MakeSocket(const Ptr<Node>& node) const
{
    auto socket = MessageSocket::CreateOn(node, m_shortCut);
    TuneTcp(*socket,
            m_bufferBytes,
            Ipv6Address::IsMatchingType(m_address)); // accepted sockets inherit the listener's
    return socket;
}

void
SocketLink::Open()
{
    if (m_holds > 0 || m_sender || !GetSenderNode())
    {
        return;
    }
    m_sender = MakeSocket(GetSenderNode());
    // With its own queue, a reset leaves nothing behind and a wide window does no harm.
    const auto next = m_ownQueue ? std::nullopt : m_nextWindow;
    const uint32_t window = std::min({next.value_or(m_firstWindow), m_firstWindow, m_bufferBytes});
    const uint32_t segment = CountOf(*m_sender, "SegmentSize");
    const uint32_t segments = std::max(window / segment, CountOf(*m_sender, "InitialCwnd"));
    Tune(*m_sender, "InitialCwnd", UintegerValue(segments));
    if (!next && window > 0)
    {
        Tune(*m_sender, "InitialSlowStartThreshold", UintegerValue(uint64_t{segments} * segment));
    }
    if (m_ownQueue && StartsWarm() && !m_nextWindow)
    {
        m_sender->AssumeRoundTrip(2 * m_delay);
    }
    m_sender->SetQueueCheck(m_ownQueue);
    m_sender->SetConnectCallback(MakeCallback(&SocketLink::Connected, this),
                                 MakeCallback(&SocketLink::Failed, this));
    m_sender->SetCloseCallbacks(MakeCallback(&SocketLink::Failed, this),
                                MakeCallback(&SocketLink::Failed, this));
    m_sender->SetSendCallback(MakeCallback(&SocketLink::Write, this));
    if (!Bind(*m_sender) || m_sender->Connect(ToSocketAddress(m_address, m_port)) != 0)
    {
        const Time now = Simulator::Now();
        m_reopening.Set(now, now + MilliSeconds(250)); // there is no route yet
        std::exchange(m_sender, nullptr)->Reset();
    }
}

void
SocketLink::Connected(Ptr<Socket> /* socket */)
{
    const Time now = Simulator::Now();
    m_firstConnection = std::min(m_firstConnection, now);
    NS_LOG_INFO(this << " has connected");
    m_nextWindow = 0;
    while (IsStuckInResets(m_resets))
    {
        End(now, 0, false);
    }
    m_progress.connected = now;
    if (StartsWarm())
    {
        m_sender->AssumePeerWindow();
    }
    if (StartsWarm() && m_foreignPath)
    {
        m_sender->NarrowWindow(GetPeakRate() / 8 *
                               (ToSeconds(m_sender->GetLeastRoundTrip()) + 0.002));
    }
    if (m_wire)
    {
        m_wire->Follow(m_address, m_port, PortOf(*m_sender), [this](uint64_t bytes) {
            Departed(bytes);
        });
    }
    DoQueue();
}

void
SocketLink::Departed(uint64_t bytes)
{
    m_progress.gone = std::max(m_progress.gone, bytes);
    if (HasHeadGone())
    {
        m_departure.Set(Simulator::Now(), Simulator::Now()); // once the device is done
    }
    if (m_ownQueue)
    {
        Write(m_sender, 0);
    }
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
    NS_LOG_INFO(this << " drops its connection");
    m_dropped = std::exchange(m_sender, nullptr);
    m_lastMessages = !m_progress.cuts.empty() ? 0
                     : m_progress.accepted    ? m_progress.ended - m_progress.read
                                              : m_lastMessages;
    m_progress = {};
    if (m_wire)
    {
        m_wire->Forget(m_address, m_port);
    }
    if (m_lastMessages == 0) // or else the receiver stays for what is on the wire
    {
        DropReceiver();
    }
    const Time now = Simulator::Now();
    m_reopening.Set(now, now);
}

void
SocketLink::DropReceiver()
{
    if (const auto receiver = std::exchange(m_receiver, nullptr))
    {
        receiver->Silence();
        Simulator::ScheduleNow(&MessageSocket::Reset, receiver); // it may be what is calling us
    }
    m_framer = {};
    m_lastMessages = 0;
    m_progress.accepted = false;
}

Time
SocketLink::GetTransit() const
{
    return m_sender ? std::max(Time(), m_sender->GetLeastRoundTrip() / 2 - m_delay) : Time();
}

void
SocketLink::DoQueue()
{
    Write(m_sender, 0);
    if (m_opposite != nullptr && m_opposite->m_receiver)
    {
        m_opposite->m_receiver->HastenAck();
    }
}

void
SocketLink::DoStart(const Transfer& head)
{
    m_expiry.Set(head.start, std::max(head.start, head.message.expiry));
}

uint32_t
SocketLink::GetBytesSent(const Time& /* now */)
{
    const uint64_t bodyStart = m_progress.headStart + MessageFramer::HEADER_BYTES;
    return std::clamp(m_progress.gone, bodyStart, bodyStart + GetQueue().front().message.bytes) -
           bodyStart;
}

uint32_t
SocketLink::DoAbort(const Time& now)
{
    m_expiry.Cancel();
    if (m_progress.written == 0 && !m_progress.headerWritten)
    {
        return 0;
    }
    const Transfer& head = GetQueue().front();
    const uint32_t gone = GetBytesSent(now);
    if (m_ownQueue && m_sender->IsLossless())
    {
        Cut();
        return gone;
    }
    m_resets = GetQueue().size() > 1 ? m_resets + 1 : 0;
    // The reset is no sign of congestion.
    const Time spent = std::max(Time(1), now - std::max(head.start, m_progress.connected));
    const Time needed = m_sender->GetLeastRoundTrip() + FromSeconds(RESTART_SECONDS);
    m_nextWindow = static_cast<uint32_t>(
        std::min(1e9, static_cast<double>(gone) * ToSeconds(needed) / ToSeconds(spent)));
    m_sender->Reset();
    Drop();
    return gone;
}

void
SocketLink::Cut()
{
    // The few bytes that TCP has of it go on, and the receiver throws them away. A real protocol
    // would frame its chunks to say so.
    Progress& at = m_progress;
    if (at.written > 0)
    {
        --at.written;
        at.headStart += MessageFramer::HEADER_BYTES + GetQueue().front().message.bytes;
    }
    else
    {
        at.headStart = at.given;
        at.headerWritten = false;
        at.bodyWritten = 0;
    }
    if (at.arrived == at.headStart)
    {
        m_framer = {};
    }
    else
    {
        at.cuts.push_back(at.headStart);
    }
}

void
SocketLink::Write(Ptr<Socket> /* socket */, uint32_t /* room */)
{
    const Progress& at = m_progress;
    while (at.connected != Time::Max() && at.written < GetQueue().size())
    {
        // Send rejects whole a write that does not fit, and many small writes are slow.
        const uint32_t free = m_sender->GetTxAvailable();
        const uint32_t segment = m_sender->GetSegmentSize();
        if (m_ownQueue ? free < segment || at.given - at.gone > segment
                       : free < std::min(8192U, m_sender->GetSendBufferSize() / 4))
        {
            return;
        }
        uint32_t room = m_ownQueue ? segment : free;
        while (const uint32_t taken = WritePiece(room))
        {
            room -= taken;
        }
    }
}

uint32_t
SocketLink::WritePiece(uint32_t room)
{
    Progress& at = m_progress;
    if (at.written == GetQueue().size() ||
        room < (at.headerWritten ? 1 : MessageFramer::HEADER_BYTES))
    {
        return 0;
    }
    const Message& message = GetQueue()[at.written].message;
    const auto packet = at.headerWritten
                            ? Create<Packet>(std::min(message.bytes - at.bodyWritten, room))
                            : MessageFramer::MakeHeader(message);
    const uint32_t bytes = packet->GetSize();
    at.given += bytes;
    at.bodyWritten += at.headerWritten ? bytes : 0;
    at.headerWritten = at.bodyWritten < message.bytes;
    if (!at.headerWritten)
    {
        ++at.written;
        at.bodyWritten = 0;
    }
    m_sender->Send(packet, 0);
    return bytes;
}

bool
SocketLink::HasHeadGone() const
{
    return m_progress.written > 0 && m_progress.gone >= m_progress.headStart +
                                                            MessageFramer::HEADER_BYTES +
                                                            GetQueue().front().message.bytes;
}

void
SocketLink::EndGone(const Time& now)
{
    while (HasHeadGone())
    {
        const uint32_t bytes = GetQueue().front().message.bytes;
        m_progress.headStart += MessageFramer::HEADER_BYTES + bytes;
        --m_progress.written;
        ++m_progress.ended;
        m_resets = 0;
        m_expiry.Cancel();
        End(now, bytes, true);
    }
}

void
SocketLink::Accept(Ptr<Socket> socket, const Address& from)
{
    if (!m_sender || GetPort(from) != PortOf(*m_sender))
    {
        // The handshake of a connection that has since been given up.
        Simulator::ScheduleNow(&MessageSocket::Reset, DynamicCast<MessageSocket>(socket));
        return;
    }
    DropReceiver();
    m_receiver = DynamicCast<MessageSocket>(socket);
    m_progress.accepted = true;
    socket->SetRecvCallback(MakeCallback(&SocketLink::Read, this));
    socket->SetCloseCallbacks(MakeCallback(&SocketLink::ReceiverFailed, this),
                              MakeCallback(&SocketLink::ReceiverFailed, this));
}

void
SocketLink::ReceiverFailed(Ptr<Socket> /* socket */)
{
    DropReceiver(); // the sender will hear of it
}

void
SocketLink::Read(Ptr<Socket> socket)
{
    while (socket == m_receiver && socket->GetRxAvailable() > 0)
    {
        auto& cuts = m_progress.cuts;
        const uint64_t toCut =
            cuts.empty() || !m_progress.accepted ? UINT64_MAX : cuts.front() - m_progress.arrived;
        const auto bytes = socket->Recv(std::min<uint64_t>(m_framer.GetWanted(), toCut), 0);
        if (m_progress.accepted)
        {
            m_progress.arrived += bytes->GetSize();
            m_progress.gone = std::max(m_progress.gone, m_progress.arrived);
        }
        if (bytes->GetSize() == toCut)
        {
            cuts.pop_front();
            m_framer = {};
            continue;
        }
        const bool whole = m_framer.Feed(*bytes);
        if (m_opposite != nullptr)
        {
            // Within a message, the sender may be waiting for it.
            m_receiver->DelayAck(MilliSeconds(whole ? LAST_ACK_MS : DELAYED_ACK_MS));
        }
        if (!whole)
        {
            continue;
        }
        const Time now = Simulator::Now();
        const Message message = m_framer.GetMessage();
        if (m_progress.accepted)
        {
            EndGone(now);
            ++m_progress.read;
        }
        else if (--m_lastMessages == 0)
        {
            DropReceiver();
        }
        Deliver(message, now);
    }
}

} // namespace ns3::sew
