// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wifi-flow.h"

#include "ns3/log.h"
#include "ns3/sew-tcp-settings.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewWifiFlow");

namespace
{
constexpr uint32_t SEGMENT = TcpWindow::SEGMENT_BYTES;

/// The headers of TCP, IP, LLC and an A-MSDU's subframe, padded. An acknowledgment is just this.
constexpr uint32_t PACKET_HEADERS = 76;

/// An A-MSDU holds five full segments.
constexpr uint32_t MPDU_BODY = 5 * (SEGMENT + PACKET_HEADERS);

/// The MAC's header, checksum and delimiter, less the last subframe's padding.
constexpr uint32_t MPDU_HEADERS = 32;

constexpr int64_t MILLISECOND = 1'000'000;

uint32_t
DivideUp(uint32_t count, uint32_t unit)
{
    return (count + unit - 1) / unit;
}

/// The bytes in MPDUs' bodies.
uint32_t
GetBody(uint32_t acks, uint32_t data)
{
    return (acks + DivideUp(data, SEGMENT)) * PACKET_HEADERS + data;
}
} // namespace

WifiFlow::WifiFlow(uint32_t blockAckWindow, uint32_t mostPackets)
    : m_blockAckWindow(blockAckWindow),
      m_mostPackets(mostPackets)
{
}

void
WifiFlow::Pair(WifiFlow& up, WifiFlow& down)
{
    up.m_opposite = &down;
    down.m_opposite = &up;
}

WifiBurst
WifiFlow::Compose(const WifiRate& rate) const
{
    WifiBurst burst;
    for (const Mpdu& mpdu : m_missing)
    {
        if (burst.repeats > 0 && burst.bytes + mpdu.bytes > rate.capacity)
        {
            break;
        }
        ++burst.repeats;
        burst.bytes += mpdu.bytes;
    }
    const uint32_t held = m_missing.empty() ? 0 : m_sequence - m_missing.front().sequence;
    const uint32_t space = rate.capacity - std::min(rate.capacity, burst.bytes);
    uint32_t room =
        std::min(space - std::min(space, DivideUp(space, MPDU_BODY + MPDU_HEADERS) * MPDU_HEADERS),
                 (m_blockAckWindow - std::min(held, m_blockAckWindow)) * MPDU_BODY);
    if (burst.repeats < m_missing.size() || burst.repeats >= m_mostPackets)
    {
        room = 0;
    }
    burst.acks = std::min({m_acks, room / PACKET_HEADERS, m_mostPackets});
    const uint32_t segments = std::min((room - burst.acks * PACKET_HEADERS) / (MPDU_BODY / 5),
                                       m_mostPackets - burst.acks);
    burst.data =
        std::min<uint64_t>(std::max(GetLimit(), m_sent) - m_sent, uint64_t{segments} * SEGMENT);
    const uint32_t body = GetBody(burst.acks, burst.data);
    const uint32_t fresh = DivideUp(body, MPDU_BODY);
    burst.mpdus = burst.repeats + fresh;
    burst.bytes += body + fresh * MPDU_HEADERS;
    return burst;
}

uint32_t
WifiFlow::CountToMessage(const WifiBurst& burst, bool taken, uint32_t passed) const
{
    const uint64_t from = taken ? m_firstNew.place : m_sent;
    if (ends.empty() || ends.front() >= from + burst.data)
    {
        return burst.mpdus;
    }
    const uint32_t count =
        burst.repeats +
        (ends.front() <= from ? 0 : DivideUp(GetBody(burst.acks, ends.front() - from), MPDU_BODY));
    return count > passed ? count : burst.mpdus;
}

void
WifiFlow::Take(const WifiBurst& burst, int64_t now)
{
    m_burst = burst;
    if (burst.repeats > 0)
    {
        m_repeated.assign(m_missing.begin(), m_missing.begin() + burst.repeats);
        m_missing.erase(m_missing.begin(), m_missing.begin() + burst.repeats);
    }
    m_firstNew = {m_sequence, m_sent, m_ackSent};
    m_sequence += burst.mpdus - burst.repeats;
    m_sent += burst.data;
    if (m_sent > m_handshake && m_sent < GetLimit()) // more than the longest aggregate
    {
        window.NoteQueue(now);
    }
    if (burst.acks > 0)
    {
        m_ackSent = burst.acks >= m_acks
                        ? m_ackPlace
                        : m_ackSent + (m_ackPlace - m_ackSent) * burst.acks / m_acks;
        m_acks -= std::min(m_acks, burst.acks);
    }
}

WifiFlow::Mpdu
WifiFlow::Describe(uint32_t index) const
{
    if (index < m_burst.repeats)
    {
        return m_repeated[index];
    }
    if (index >= m_burst.mpdus)
    {
        return {m_sequence, m_firstNew.place + m_burst.data, m_ackSent};
    }
    const uint32_t before = (index - m_burst.repeats) * MPDU_BODY;
    const uint32_t acks = m_burst.acks * PACKET_HEADERS;
    const uint64_t data = uint64_t{before - std::min(before, acks)} * 5 * SEGMENT / MPDU_BODY;
    return {m_firstNew.sequence + index - m_burst.repeats,
            m_firstNew.place + std::min<uint64_t>(data, m_burst.data - std::min(m_burst.data, 1U)),
            before < acks ? m_firstNew.acked : m_ackSent,
            std::min(MPDU_BODY, GetBody(m_burst.acks, m_burst.data) - before) + MPDU_HEADERS};
}

void
WifiFlow::Miss(uint32_t first, uint32_t last)
{
    // Those that had no room in the burst are younger than all in it.
    auto at = std::partition_point(m_missing.begin(),
                                   m_missing.end(),
                                   [sequence = Describe(first).sequence](const Mpdu& mpdu) {
                                       return mpdu.sequence < sequence;
                                   });
    for (at = m_missing.insert(at, last - first, Mpdu()); first < last; ++first)
    {
        *at++ = Describe(first);
    }
}

uint64_t
WifiFlow::Pass(uint32_t count, int64_t now)
{
    Mpdu next = Describe(count);
    if (!m_missing.empty() && m_missing.front().sequence < next.sequence)
    {
        next = m_missing.front();
    }
    if (m_opposite != nullptr && next.acked > m_opposite->m_acked)
    {
        WifiFlow& sender = *m_opposite;
        const uint64_t from = std::max(sender.m_acked, sender.m_handshake);
        sender.window.Grow(next.acked - std::min(from, next.acked), now);
        sender.m_acked = next.acked;
        sender.m_drops = 0;
    }
    return std::max(next.place, delivered);
}

void
WifiFlow::Acknowledge(uint64_t place, int64_t now)
{
    if (m_opposite == nullptr || place == delivered)
    {
        return;
    }
    WifiFlow& back = *m_opposite;
    const uint32_t segments = DivideUp(place - delivered, SEGMENT) +
                              (back.m_ackDue != NEVER ? 1 : 0) + (place == m_handshake ? 1 : 0);
    const bool odd = segments % 2 == 1 && place != m_handshake;
    back.m_acks += segments / 2;
    if (segments > 1)
    {
        back.m_ackPlace =
            std::max(back.m_ackPlace,
                     odd ? place - std::min<uint64_t>(SEGMENT, place - delivered) : place);
    }
    const bool whole = std::find(ends.begin(), ends.end(), place) != ends.end();
    back.m_ackDue = odd ? now + (whole ? LAST_ACK_MS : DELAYED_ACK_MS) * MILLISECOND : NEVER;
}

void
WifiFlow::SendAck()
{
    m_ackDue = NEVER;
    m_ackPlace = m_opposite->delivered;
    ++m_acks;
}

void
WifiFlow::NoteMessage()
{
    if (m_ackDue != NEVER)
    {
        SendAck();
    }
    if (m_drops == 1 && m_acked >= m_handshake)
    {
        m_stalledUntil = NEVER; // its segments show the loss before the timeout does
    }
}

void
WifiFlow::AddPackets(uint32_t count, uint32_t most)
{
    written = std::min(written + uint64_t{count} * SEGMENT, m_sent + uint64_t{most} * SEGMENT);
}

void
WifiFlow::Drop(const WifiBurst& burst, int64_t now)
{
    NS_LOG_INFO(this << " loses " << burst.mpdus << " MPDUs");
    m_missing.clear();
    if (m_opposite == nullptr)
    {
        written -= m_sent + burst.data - delivered;
        m_sent = delivered;
        return;
    }
    if (m_opposite->delivered > m_opposite->m_acked)
    {
        m_acks = 0;
        m_ackSent = m_ackPlace = m_opposite->m_acked;
        m_ackDue = now + TcpWindow::TIMEOUT; // when the peer sends a segment again
    }
    if (m_sent + burst.data == delivered)
    {
        return;
    }
    const bool followed = GetLimit() > m_sent + burst.data + uint64_t{2} * SEGMENT;
    if (delivered < m_handshake)
    {
        delivered = m_handshake - 1;
    }
    else if (m_drops == 0 && followed)
    {
        window.Lose(now);
    }
    m_sent = delivered;
    if (++m_drops > 1 || !followed)
    {
        m_stalledUntil = now + TcpWindow::TIMEOUT * (m_drops > 2 ? 2 : 1);
    }
}

void
WifiFlow::Reset(double pace, int64_t now)
{
    written = m_handshake = std::max(GetLimit(), m_sent) + 1;
    m_staleUntil = now + LIFETIME;
    m_stalledUntil = NEVER;
    window.Restart(pace * RESTART_SECONDS);
}

void
WifiFlow::Ring(int64_t now)
{
    if (m_ackDue <= now)
    {
        SendAck();
    }
    if (m_stalledUntil <= now)
    {
        m_stalledUntil = NEVER;
        if (m_acked >= m_handshake)
        {
            window.TimeOut(now);
        }
    }
    if (m_staleUntil <= now)
    {
        m_staleUntil = NEVER;
        const uint64_t stale = m_handshake - 1 - std::min(m_sent, m_handshake - 1);
        m_sent += stale;
        delivered += stale;
    }
}

} // namespace ns3::sew
