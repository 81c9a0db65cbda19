// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-burst-medium.h"
#include "ns3/sew-wifi-rates.h"

namespace ns3::sew
{

/// What one access to the channel carries: MPDUs that are sent again, then acknowledgments for the
/// other direction, and then new segments.
struct WifiBurst
{
    uint32_t repeats = 0;
    uint32_t acks = 0;
    uint32_t data = 0; ///< bytes of the flow
    uint32_t mpdus = 0;
    uint32_t bytes = 0; ///< on the air
};

/**
 * All that one Wi-Fi radio has for another: a TCP connection's segments, the acknowledgments of the
 * opposite connection, and the MPDUs that a block acknowledgment has found missing. Without an
 * opposite, it is traffic that nobody acknowledges. Times are in nanoseconds.
 */
class WifiFlow : public BurstFlow
{
  public:
    /// Of a packet in the queue.
    static constexpr int64_t LIFETIME = 500'000'000;

    /// `blockAckWindow` counts MPDUs, and `mostPackets` is for one access.
    WifiFlow(uint32_t blockAckWindow, uint32_t mostPackets);

    /// Makes the two directions of a hop.
    static void Pair(WifiFlow& up, WifiFlow& down);

    /// Whether it has anything to send.
    bool IsReady() const
    {
        return m_sent < GetLimit() || m_acks > 0 || !m_missing.empty();
    }

    /// The bytes of its first message that have not been on the air. It must have one.
    uint64_t GetUnsent() const
    {
        return ends.front() - std::min(ends.front(), std::max(m_sent, m_handshake));
    }

    /// What it would send now, if it is ready.
    WifiBurst Compose(const WifiRate& rate) const;

    /// How many of that burst's MPDUs must pass before the next message can be whole.
    uint32_t CountToMessage(const WifiBurst& burst, bool taken, uint32_t passed) const;

    /// Puts a burst on the air.
    void Take(const WifiBurst& burst, int64_t now);

    /// Notes that the MPDUs from `first` to before `last` of the burst on the air have errors.
    void Miss(uint32_t first, uint32_t last);

    /// Notes that so many MPDUs of the burst have passed. Returns the place up to which the
    /// receiver now has the flow in order, and lets the opposite flow hear the acknowledgments.
    uint64_t Pass(uint32_t count, int64_t now);

    /// Has the receiver acknowledge the bytes up to that place, through the opposite flow.
    void Acknowledge(uint64_t place, int64_t now);

    /// A message has been appended, which takes a delayed acknowledgment along.
    void NoteMessage();

    /// Adds packets that nobody acknowledges, as far as the queue has room for `most` of them.
    void AddPackets(uint32_t count, uint32_t most);

    /// The radio has given up this burst, and TCP must find that out.
    void Drop(const WifiBurst& burst, int64_t now);

    /// Resets the connection. See BurstMedium.
    void Reset(double pace, int64_t now);

    /// When Ring should next be called; NEVER if there is no need.
    int64_t GetAlarm() const
    {
        return std::min({m_ackDue, m_stalledUntil, m_staleUntil});
    }

    /// Acts on the timers that have run out.
    void Ring(int64_t now);

    /// Null for traffic that nobody acknowledges.
    WifiFlow* GetOpposite() const
    {
        return m_opposite;
    }

  private:
    /// An MPDU, with how far the receiver gets without it.
    struct Mpdu
    {
        uint64_t sequence = 0;
        uint64_t place = 0;
        uint64_t acked = 0; ///< of the opposite flow
        uint32_t bytes = 0;
    };

    /// The place up to which TCP has handed segments down.
    uint64_t GetLimit() const
    {
        return m_opposite == nullptr     ? written
               : m_stalledUntil != NEVER ? m_sent
               : m_acked < m_handshake   ? m_handshake
                                         : std::min(written, m_acked + window.Get());
    }

    Mpdu Describe(uint32_t index) const;
    void SendAck();

    WifiFlow* m_opposite = nullptr;
    uint32_t m_blockAckWindow;
    uint32_t m_mostPackets;
    uint64_t m_sent = 0;
    uint64_t m_acked = 0;
    uint64_t m_sequence = 0;
    std::vector<Mpdu> m_missing; ///< and not on the air, the oldest first

    WifiBurst m_burst;            ///< the last one on the air
    std::vector<Mpdu> m_repeated; ///< by it
    Mpdu m_firstNew;              ///< of it

    uint32_t m_acks = 0;          ///< waiting
    uint64_t m_ackPlace = 0;      ///< what the last of them says
    uint64_t m_ackSent = 0;       ///< what the last one that has been on the air says
    int64_t m_ackDue = NEVER;     ///< of one that waits for a second segment
    uint64_t m_handshake = 0;     ///< after a reset, the place of the byte that stands for it
    int64_t m_staleUntil = NEVER; ///< when the queue drops the old connection's segments
    int64_t m_stalledUntil = NEVER;
    int m_drops = 0; ///< since the last acknowledgment
};

} // namespace ns3::sew
