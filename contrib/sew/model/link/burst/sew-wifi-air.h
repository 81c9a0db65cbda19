// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-wifi-rates.h"
#include "ns3/sew-wifi-reach.h"

#include <algorithm>
#include <functional>

namespace ns3::sew
{

/// One transmission. Times are in nanoseconds.
struct WifiPpdu
{
    static constexpr uint32_t ALL = UINT32_MAX;

    uint32_t from = 0;
    uint32_t to = ALL;
    const WifiRate* rate = nullptr;
    uint32_t bytes = 0;
    uint32_t mpdus = 1;
    int64_t opened = 0; ///< its start, or that of the RTS which it stands for too
    int64_t start = 0;
    int64_t end = 0;
    int64_t reserved = 0; ///< until when it asks the others to be silent
    bool rts = false;
    bool clear = false;  ///< all radios hear it, and its control frames are sure to arrive
    bool missed = false; ///< by its addressee, because of one that has been forgotten
    uint32_t before = 0; ///< how far back in the log the first that overlaps it lies
    uint32_t after = 0;  ///< how far on the last

    /// Whether another is on the air during some of it.
    bool IsOverlapped() const
    {
        return before + after > 0 || missed;
    }

    /// When so many of its MPDUs are over. They are taken to be of one length.
    int64_t GetEndOf(uint32_t count) const
    {
        const int64_t payload = start + rate->preamble;
        return count >= mpdus ? end : payload + (end - payload) * count / mpdus;
    }
};

/**
 * The recent transmissions on a Wi-Fi channel, and who receives which of them. As in ns-3, a radio
 * locks on to the strongest preamble that it finds, and to no other until that frame is over.
 */
class WifiAir
{
  public:
    /// How long a radio takes to notice a transmission, in nanoseconds.
    static constexpr int64_t SENSING = 4'000;

    /// `draw` gives uniform numbers. The thresholds are ns-3's defaults.
    WifiAir(const WifiRates& rates, WifiReach& reach, std::function<double()> draw);

    /// They are added roughly in the order of their starts. Call Reserve next.
    WifiPpdu& Add(uint32_t from, uint32_t to, const WifiRate& rate, uint32_t bytes, int64_t start)
    {
        WifiPpdu& ppdu = m_log.emplace_back();
        ppdu.from = from;
        ppdu.to = to;
        ppdu.rate = &rate;
        ppdu.bytes = bytes;
        ppdu.opened = ppdu.start = start;
        ppdu.end = start + rate.GetDuration(bytes);
        if (start < m_lastEnd)
        {
            FindOverlaps();
        }
        m_lastEnd = std::max(m_lastEnd, ppdu.end);
        return ppdu;
    }

    /// Says until when the last one asks the others to be silent.
    void Reserve(int64_t until)
    {
        m_log.back().reserved = until;
        m_lastReserved = std::max(m_lastReserved, until);
    }

    /// Whether all transmissions and their reservations are over.
    bool IsQuiet(int64_t now) const
    {
        return m_lastReserved <= now;
    }

    /// Whether every radio would lock on to a transmission that has the air to itself.
    bool ReachesAll(uint32_t from, int64_t start)
    {
        return m_reach.ReachesAll(from, start, m_lockWatts);
    }

    /// Whether such a transmission would surely arrive.
    bool IsSafe(uint32_t from, uint32_t to, const WifiRate& rate, int64_t start)
    {
        return m_reach.Get(from, to, start) > std::max(rate.safeWatts, m_lockWatts);
    }

    /// One that has not been forgotten. Add makes the reference invalid.
    const WifiPpdu& Get(uint64_t number) const
    {
        return m_log[number - m_first];
    }

    /// The number that the next gets.
    uint64_t GetCount() const
    {
        return m_first + m_log.size();
    }

    /// All that have not been forgotten.
    const std::vector<WifiPpdu>& GetLog() const
    {
        return m_log;
    }

    /// Forgets the oldest, as far as their reservations ended before this time.
    void Forget(int64_t before)
    {
        if (m_lastReserved < before)
        {
            m_first += m_log.size();
            m_log.clear();
        }
        else if (!m_log.empty() && m_log.front().reserved < before)
        {
            ForgetSome(before);
        }
    }

    /// Whether the radio finds the channel busy during it.
    bool Senses(const WifiPpdu& ppdu, uint32_t radio)
    {
        return GetPower(ppdu, radio) >= m_senseWatts;
    }

    /// Whether the radio tries to decode it.
    bool LocksOn(const WifiPpdu& ppdu, uint32_t radio) // NOLINT(misc-no-recursion)
    {
        const double watts = GetPower(ppdu, radio);
        return watts >= m_lockWatts && (!ppdu.IsOverlapped() || PrevailsAt(ppdu, radio, watts));
    }

    /// For a radio that has locked on: the first MPDU from `first` on, and before `last`, that has
    /// an error. It is `last` if there is none.
    uint32_t FindError(const WifiPpdu& ppdu, uint32_t radio, uint32_t first, uint32_t last)
    {
        const double watts = GetPower(ppdu, radio);
        return !ppdu.IsOverlapped() && watts > ppdu.rate->safeWatts
                   ? last
                   : DrawError(ppdu, radio, watts, {first, last});
    }

    /// Whether the radio gets a frame of one MPDU.
    bool Decodes(const WifiPpdu& ppdu, uint32_t radio)
    {
        return LocksOn(ppdu, radio) && FindError(ppdu, radio, 0, 1) == 1;
    }

    /// At its end and its addressee, which reports this to the sender's rate control.
    double GetLastSnr(const WifiPpdu& ppdu)
    {
        return ppdu.rate->GetSnr(
            GetPower(ppdu, ppdu.to),
            ppdu.IsOverlapped() ? GetInterference(ppdu, ppdu.to, ppdu.end - 1).first : 0);
    }

  private:
    double GetPower(const WifiPpdu& ppdu, uint32_t radio)
    {
        return m_reach.Get(ppdu.from, radio, ppdu.start);
    }

    void ForgetSome(int64_t before);
    void FindOverlaps();
    static int64_t GetAbort(const WifiPpdu& ppdu, uint32_t radio);
    bool PrevailsAt(const WifiPpdu& ppdu, uint32_t radio, double watts);
    uint32_t DrawError(const WifiPpdu& ppdu,
                       uint32_t radio,
                       double watts,
                       std::pair<uint32_t, uint32_t> mpdus);

    /// The others' power at a time, and until when it stays so.
    std::pair<double, int64_t> GetInterference(const WifiPpdu& ppdu, uint32_t radio, int64_t time);

    const WifiRates& m_rates;
    WifiReach& m_reach;
    std::function<double()> m_draw;
    double m_lockSnr;
    double m_lockWatts; ///< without interference
    double m_senseWatts;
    std::vector<WifiPpdu> m_log;
    uint64_t m_first = 0;  ///< the number of the log's first
    int64_t m_lastEnd = 0; ///< of any
    int64_t m_lastReserved = 0;
    double m_luck = NAN; ///< the hazard that passes before the next error
};

} // namespace ns3::sew
