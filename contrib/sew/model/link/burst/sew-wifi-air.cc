// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wifi-air.h"

#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/sew-decibels.h"
#include "ns3/sew-time.h"
#include "ns3/sew-tuning.h"

#include <algorithm>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewWifiAir");

WifiAir::WifiAir(const WifiRates& rates, WifiReach& reach, std::function<double()> draw)
    : m_rates(rates),
      m_reach(reach),
      m_draw(std::move(draw)),
      m_lockWatts(
          FromDbm(GetDefault<DoubleValue>("ns3::ThresholdPreambleDetectionModel::MinimumRssi"))),
      m_lockSnr(
          FromDecibels(GetDefault<DoubleValue>("ns3::ThresholdPreambleDetectionModel::Threshold"))),
      m_senseWatts(
          std::min(m_lockWatts, FromDbm(GetDefault<DoubleValue>("ns3::WifiPhy::CcaSensitivity"))))
{
}

uint64_t
WifiAir::Add(const WifiPpdu& ppdu)
{
    NS_LOG_INFO(ppdu.start << " ns: " << ppdu.from << " sends " << ppdu.bytes << " bytes to "
                           << static_cast<int>(ppdu.to) << " for " << ppdu.end - ppdu.start
                           << " ns");
    bool overlapped = false;
    for (size_t i = 0; ppdu.start < m_lastEnd && i < m_log.size(); ++i)
    {
        if (m_log[i].end > ppdu.start)
        {
            m_log[i].overlapped = overlapped = true;
        }
    }
    m_lastEnd = std::max(m_lastEnd, ppdu.end);
    m_log.emplace_back(ppdu).overlapped = overlapped;
    return m_first + m_log.size() - 1;
}

void
WifiAir::Forget(int64_t before)
{
    const auto kept = std::find_if(m_log.begin(), m_log.end(), [before](const WifiPpdu& ppdu) {
        return ppdu.reserved >= before;
    });
    m_first += kept - m_log.begin();
    m_log.erase(m_log.begin(), kept);
}

std::pair<double, int64_t>
WifiAir::GetInterference(const WifiPpdu& ppdu, uint32_t radio, int64_t time)
{
    double watts = 0;
    int64_t until = NEVER;
    for (size_t i = 0; ppdu.overlapped && i < m_log.size(); ++i)
    {
        const WifiPpdu& other = m_log[i];
        if (&other != &ppdu && other.end > time)
        {
            watts += other.start <= time ? GetPower(other, radio) : 0;
            until = std::min(until, other.start <= time ? other.end : other.start);
        }
    }
    return {watts, until};
}

// NOLINTBEGIN(misc-no-recursion): each call goes to an earlier transmission
bool
WifiAir::LocksOn(const WifiPpdu& ppdu, uint32_t radio)
{
    const double watts = GetPower(ppdu, radio);
    if (watts < m_lockWatts)
    {
        return false;
    }
    const double interference = GetInterference(ppdu, radio, ppdu.start + SENSING).first;
    if (m_rates.GetBasic().GetSnr(watts, interference) < m_lockSnr)
    {
        return false;
    }
    return !ppdu.overlapped || std::none_of(m_log.begin(), m_log.end(), [&](const WifiPpdu& other) {
        if (other.end <= ppdu.start || other.start >= ppdu.start + SENSING)
        {
            return false;
        }
        return other.start + SENSING > ppdu.start ? GetPower(other, radio) > watts
                                                  : other.from == radio || LocksOn(other, radio);
    });
}

// NOLINTEND(misc-no-recursion)

uint32_t
WifiAir::FindError(const WifiPpdu& ppdu, uint32_t radio, uint32_t first, uint32_t last)
{
    // Errors come at a rate that follows the SNR, so one draw serves until the next of them.
    const double watts = GetPower(ppdu, radio);
    const int64_t end = ppdu.GetEndOf(last);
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

double
WifiAir::GetLastSnr(const WifiPpdu& ppdu)
{
    return ppdu.rate->GetSnr(GetPower(ppdu, ppdu.to),
                             GetInterference(ppdu, ppdu.to, ppdu.end - 1).first);
}

} // namespace ns3::sew
