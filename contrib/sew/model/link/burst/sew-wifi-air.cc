// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wifi-air.h"

#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/sew-decibels.h"
#include "ns3/sew-time.h"
#include "ns3/sew-tuning.h"

#include <algorithm>
#include <boost/range/iterator_range.hpp>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewWifiAir");

namespace
{
/// The part of the log that holds a transmission, and all that overlap it.
boost::iterator_range<const WifiPpdu*>
GetOverlapping(const WifiPpdu& ppdu)
{
    return {&ppdu - ppdu.before, &ppdu + ppdu.after + 1};
}
} // namespace

WifiAir::WifiAir(const WifiRates& rates, WifiReach& reach, std::function<double()> draw)
    : m_rates(rates),
      m_reach(reach),
      m_draw(std::move(draw)),
      m_lockSnr(
          FromDecibels(GetDefault<DoubleValue>("ns3::ThresholdPreambleDetectionModel::Threshold"))),
      m_lockWatts(std::max(
          FromDbm(GetDefault<DoubleValue>("ns3::ThresholdPreambleDetectionModel::MinimumRssi")),
          m_lockSnr / rates.GetBasic().GetSnr(1, 0))),
      m_senseWatts(
          std::min(m_lockWatts, FromDbm(GetDefault<DoubleValue>("ns3::WifiPhy::CcaSensitivity"))))
{
}

void
WifiAir::FindOverlaps()
{
    WifiPpdu& last = m_log.back();
    for (size_t i = 0; i + 1 < m_log.size(); ++i)
    {
        if (m_log[i].end > last.start)
        {
            NS_LOG_LOGIC(last.start << " ns: " << last.from << " meets " << m_log[i].from);
            m_log[i].after = m_log.size() - 1 - i;
            last.before = std::max(last.before, m_log[i].after);
        }
    }
}

void
WifiAir::ForgetSome(int64_t before)
{
    const auto kept = std::find_if(m_log.begin(), m_log.end(), [before](const WifiPpdu& ppdu) {
        return ppdu.reserved >= before;
    });
    for (auto ppdu = kept; ppdu != m_log.end(); ++ppdu)
    {
        if (ppdu->before > ppdu - kept && ppdu->to != WifiPpdu::ALL)
        {
            ppdu->missed = !LocksOn(*ppdu, ppdu->to);
        }
    }
    m_first += kept - m_log.begin();
    m_log.erase(m_log.begin(), kept);
    for (uint32_t i = 0; i < m_log.size(); ++i)
    {
        m_log[i].before = std::min(m_log[i].before, i);
    }
}

std::pair<double, int64_t>
WifiAir::GetInterference(const WifiPpdu& ppdu, uint32_t radio, int64_t time)
{
    double watts = 0;
    int64_t until = NEVER;
    for (const WifiPpdu& other : GetOverlapping(ppdu))
    {
        if (&other != &ppdu && other.end > time)
        {
            watts += other.start <= time ? GetPower(other, radio) : 0;
            until = std::min(until, other.start <= time ? other.end : other.start);
        }
    }
    return {watts, until};
}

/// When the radio gives up receiving it, to send an answer that is due; NEVER if it does not.
int64_t
WifiAir::GetAbort(const WifiPpdu& ppdu, uint32_t radio)
{
    for (const WifiPpdu& other : GetOverlapping(ppdu))
    {
        if (other.from == radio && other.start > ppdu.start && other.start < ppdu.end)
        {
            return other.start;
        }
    }
    return NEVER;
}

bool
WifiAir::PrevailsAt(const WifiPpdu& ppdu, uint32_t radio, double watts) // NOLINT(misc-no-recursion)
{
    if (ppdu.missed && radio == ppdu.to)
    {
        return false;
    }
    double interference = 0;
    for (const WifiPpdu& other : GetOverlapping(ppdu))
    {
        if (&other != &ppdu && other.end > ppdu.start && other.start < ppdu.start + SENSING)
        {
            const double rival = GetPower(other, radio);
            if (other.start + SENSING > ppdu.start
                    ? rival > watts
                    : other.from == radio ||
                          (LocksOn(other, radio) && GetAbort(other, radio) > ppdu.start))
            {
                return false;
            }
            interference += rival;
        }
    }
    return m_rates.GetBasic().GetSnr(watts, interference) >= m_lockSnr;
}

uint32_t
WifiAir::DrawError(const WifiPpdu& ppdu,
                   uint32_t radio,
                   double watts,
                   std::pair<uint32_t, uint32_t> mpdus)
{
    // Errors come at a rate that follows the SNR, so one draw serves until the next of them.
    const auto [first, last] = mpdus;
    const int64_t end = ppdu.GetEndOf(last);
    if (GetAbort(ppdu, radio) < ppdu.GetEndOf(first + 1))
    {
        return first;
    }
    for (int64_t time = first == 0 ? ppdu.start + ppdu.rate->preamble : ppdu.GetEndOf(first);
         time < end;)
    {
        const auto [interference, change] = GetInterference(ppdu, radio, time);
        const int64_t until = std::min(change, end);
        const double snr = ppdu.rate->GetSnr(watts, interference);
        if (const double hazard = m_rates.GetHazard(*ppdu.rate, snr, ppdu.bytes); hazard > 0)
        {
            m_luck = std::isnan(m_luck) ? -std::log(m_draw()) : m_luck;
            if (const double span = m_luck / hazard; span < static_cast<double>(until - time))
            {
                m_luck = NAN;
                const int64_t payload = ppdu.GetEndOf(0);
                const int64_t mpdu = (time + static_cast<int64_t>(span) - payload) * ppdu.mpdus /
                                     (ppdu.end - payload);
                return std::clamp<int64_t>(mpdu, first, last - 1);
            }
            m_luck -= hazard * static_cast<double>(until - time);
        }
        time = until;
    }
    return last;
}

} // namespace ns3::sew
