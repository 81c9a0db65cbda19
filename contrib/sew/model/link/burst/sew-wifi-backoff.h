// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-indexed-random.h"
#include "ns3/sew-wifi-air.h"

#include <algorithm>

namespace ns3::sew
{

/// When one queue of a Wi-Fi radio may next send: 802.11's EDCA. Times are in nanoseconds.
class WifiBackoff
{
  public:
    static constexpr int64_t SIFS = 16'000;
    static constexpr int64_t SLOT = 9'000;

    /// What a frame with an error adds to the wait: a SIFS and the slowest acknowledgment.
    static constexpr int64_t ERROR_WAIT = 60'000;

    /// How long an RTS holds the others if nothing follows it.
    static constexpr int64_t RTS_WAIT = 98'000;

    /// The wait of best-effort traffic on an idle channel.
    static constexpr int64_t AIFS = SIFS + 3 * SLOT;

    /// Beacons wait for one slot, and draw no backoff.
    WifiBackoff(uint32_t radio, bool beacons)
        : m_radio(radio),
          m_wait(beacons ? SIFS + SLOT : AIFS),
          m_least(beacons ? 0 : 15),
          m_window(m_least),
          m_draws(uint64_t{1 + 2 * radio + (beacons ? 1 : 0)} << 48)
    {
    }

    /// When it sends, unless it hears another before then.
    int64_t GetTurn() const
    {
        return m_countFrom + m_slots * SLOT;
    }

    /// Whether others have reserved the channel, so that it must not answer an RTS.
    bool IsSilenced(int64_t now) const
    {
        return now < m_silentUntil || now < m_rtsWaitEnd;
    }

    /// Hears a transmission start. Within the sensing time it is too late to hold back.
    void HearStart(const WifiPpdu& ppdu, WifiAir& air)
    {
        const int64_t sensed = ppdu.opened + WifiAir::SENSING;
        if (ppdu.clear || (GetTurn() >= sensed && air.Senses(ppdu, m_radio)))
        {
            if (sensed >= m_countFrom)
            {
                m_slots -= std::min(m_slots, (sensed - m_countFrom) / SLOT + 1);
            }
            if (ppdu.start + ppdu.rate->preamble < m_rtsWaitEnd && ppdu.from != m_radio)
            {
                Silence(m_rtsReserved);
            }
            WaitUntil(ppdu.clear ? ppdu.reserved : ppdu.end);
        }
    }

    /// Hears it end, and learns what it reserves.
    void HearEnd(const WifiPpdu& ppdu, WifiAir& air)
    {
        if (ppdu.clear || ppdu.from == m_radio || !air.LocksOn(ppdu, m_radio))
        {
            return;
        }
        if (ppdu.IsOverlapped() &&
            air.FindError(ppdu, m_radio, ppdu.mpdus - 1, ppdu.mpdus) < ppdu.mpdus)
        {
            WaitUntil(ppdu.end + ERROR_WAIT);
        }
        else if (ppdu.to == m_radio)
        {
            WaitUntil(ppdu.end);
        }
        else if (ppdu.rts)
        {
            m_rtsReserved = ppdu.reserved;
            m_rtsWaitEnd = ppdu.end + RTS_WAIT;
            WaitUntil(m_rtsWaitEnd);
        }
        else
        {
            Silence(ppdu.reserved);
        }
    }

    /// Catches up with the air, for a radio that has no slots left to count.
    void Listen(int64_t now, WifiAir& air)
    {
        m_slots = 0;
        m_rtsWaitEnd = 0;
        for (const WifiPpdu& ppdu : air.GetLog())
        {
            if (ppdu.opened + WifiAir::SENSING <= now)
            {
                m_countFrom = std::max(m_countFrom, ppdu.opened + WifiAir::SENSING);
                HearStart(ppdu, air);
                if (ppdu.end <= now)
                {
                    HearEnd(ppdu, air);
                }
            }
        }
    }

    /// Hears those that start too late for Listen, once it has its slots.
    void HearComing(int64_t now, WifiAir& air)
    {
        for (const WifiPpdu& ppdu : air.GetLog())
        {
            if (ppdu.opened + WifiAir::SENSING > now)
            {
                HearStart(ppdu, air);
            }
        }
    }

    /// Whether it finds the channel busy or reserved.
    bool IsBusy(int64_t now) const
    {
        return now < m_countFrom - m_wait;
    }

    /// On an idle channel it sends in the next slot.
    void SendSoon(int64_t now)
    {
        m_countFrom += now > m_countFrom ? ((now - m_countFrom) / SLOT + 1) * SLOT : 0;
    }

    /// Draws the slots to wait, and counts them from `now` at the earliest.
    void Draw(IndexedRandom& random, int64_t now)
    {
        const double uniform = random.Uniform(m_draws++);
        m_slots = static_cast<int64_t>(uniform * static_cast<double>(m_window + 1));
        WaitUntil(now);
    }

    /// Doubles the window after a failure, or sets it back.
    void Widen(bool failed)
    {
        constexpr int64_t WIDEST = 1023;
        m_window = failed ? std::min(2 * m_window + 1, WIDEST) : m_least;
    }

  private:
    void WaitUntil(int64_t time)
    {
        m_countFrom = std::max(m_countFrom, time + m_wait);
    }

    void Silence(int64_t until)
    {
        m_silentUntil = std::max(m_silentUntil, until);
        WaitUntil(until);
    }

    int64_t m_countFrom = 0;
    int64_t m_slots = 0;
    uint32_t m_radio;
    int64_t m_wait;
    int64_t m_least;
    int64_t m_window;
    uint64_t m_draws; ///< each queue has a sequence of its own
    int64_t m_silentUntil = 0;
    int64_t m_rtsWaitEnd = 0;
    int64_t m_rtsReserved = 0; ///< holds if a frame starts before that
};

} // namespace ns3::sew
