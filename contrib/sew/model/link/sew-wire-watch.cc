// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wire-watch.h"

#include "ns3/log.h"
#include "ns3/packet.h"

#include <algorithm>
#include <boost/endian/conversion.hpp>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewWireWatch");
NS_OBJECT_ENSURE_REGISTERED(WireWatch);

TypeId
WireWatch::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::WireWatch").SetParent<Object>().SetGroupName("Sew");
    return tid;
}

Ptr<WireWatch>
WireWatch::Of(const Ptr<NetDevice>& device)
{
    auto watch = device->GetObject<WireWatch>();
    if (!watch)
    {
        watch = CreateObject<WireWatch>();
        device->AggregateObject(watch);
        device->TraceConnectWithoutContext("PhyTxEnd",
                                           MakeCallback(&WireWatch::Sent, PeekPointer(watch)));
    }
    return watch;
}

WireWatch::Peer
WireWatch::ToPeer(const Address& address, uint16_t port)
{
    std::array<uint8_t, Address::MAX_SIZE> bytes{};
    address.CopyTo(bytes.data());
    Peer peer{{}, port};
    std::copy_n(bytes.begin(), peer.first.size(), peer.first.begin());
    return peer;
}

void
WireWatch::Follow(const Address& peer, uint16_t port, uint16_t ownPort, Listener listener)
{
    NS_LOG_LOGIC("following port " << ownPort << " to port " << port);
    m_connections[ToPeer(peer, port)] = {ownPort, std::move(listener)};
}

void
WireWatch::Forget(const Address& peer, uint16_t port)
{
    m_connections.erase(ToPeer(peer, port));
}

void
WireWatch::Sent(Ptr<const Packet> packet)
{
    // ns-3's header classes would copy the packet and make an object of each TCP option.
    using boost::endian::load_big_u16;
    using boost::endian::load_big_u32;
    constexpr uint8_t TCP = 6;
    std::array<uint8_t, 2 + 40 + 20> bytes{}; // PPP, IP and TCP
    packet->CopyData(bytes.data(), bytes.size());
    const uint8_t* const ip = &bytes[2];
    const bool six = ip[0] >> 4 == 6;
    const uint8_t* const tcp = ip + (six ? 40 : 20);
    const bool laterFragment = (load_big_u16(ip + 6) & 0x1fff) != 0;
    if (six ? ip[6] != TCP : ip[0] != 0x45 || ip[9] != TCP || laterFragment)
    {
        return;
    }
    Peer peer{{}, load_big_u16(tcp + 2)};
    std::copy(ip + (six ? 24 : 16), tcp, peer.first.begin());
    const auto found = m_connections.find(peer);
    const int payload =
        (six ? load_big_u16(ip + 4) : load_big_u16(ip + 2) - 20) - 4 * (tcp[12] >> 4);
    if (found == m_connections.end() || found->second.port != load_big_u16(tcp) || payload <= 0)
    {
        return;
    }
    Connection& connection = found->second;
    // ns-3 numbers a connection's data from 1, in 32 bits that wrap.
    const uint64_t start =
        connection.bytes +
        static_cast<int32_t>(load_big_u32(tcp + 4) - 1 - static_cast<uint32_t>(connection.bytes));
    auto& ahead = connection.ahead;
    ahead[start] = std::max(ahead[start], start + payload);
    for (auto next = ahead.begin(); next != ahead.end() && next->first <= connection.bytes;
         next = ahead.erase(next))
    {
        connection.bytes = std::max(connection.bytes, next->second);
    }
    connection.listener(connection.bytes);
}

} // namespace ns3::sew
