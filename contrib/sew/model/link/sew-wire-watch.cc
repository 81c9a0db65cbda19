// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wire-watch.h"

#include "ns3/packet.h"

#include <array>
#include <boost/endian/conversion.hpp>

namespace ns3::sew
{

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

void
WireWatch::Follow(const InetSocketAddress& peer, uint16_t port, Listener listener)
{
    m_connections[{peer.GetIpv4().Get(), peer.GetPort()}] = {port, std::move(listener)};
}

void
WireWatch::Forget(const InetSocketAddress& peer)
{
    m_connections.erase({peer.GetIpv4().Get(), peer.GetPort()});
}

void
WireWatch::Sent(Ptr<const Packet> packet)
{
    // ns-3's header classes would copy the packet and make an object of each TCP option.
    using boost::endian::load_big_u16;
    using boost::endian::load_big_u32;
    std::array<uint8_t, 2 + 20 + 20> bytes{}; // PPP, IPv4 and TCP
    packet->CopyData(bytes.data(), bytes.size());
    const uint8_t* const ip = &bytes[2];
    const uint8_t* const tcp = ip + 20;
    const bool laterFragment = (load_big_u16(ip + 6) & 0x1fff) != 0;
    if (ip[0] != 0x45 || ip[9] != 6 || laterFragment)
    {
        return;
    }
    const auto found = m_connections.find({load_big_u32(ip + 16), load_big_u16(tcp + 2)});
    const int payload = load_big_u16(ip + 2) - 20 - 4 * (tcp[12] >> 4);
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
