// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-rate-trend.h"

#include "ns3/log.h"
#include "ns3/sew-error.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewRateTrend");

namespace
{
/// All headrooms up to a quarter are alike: nothing gets through in time.
constexpr double LOWEST_LEVEL = -2;
} // namespace

double
RateTrend::GetLevel(double headroom)
{
    return headroom > 0.25 ? std::log2(std::min(headroom, 1000.0)) : LOWEST_LEVEL;
}

void
RateTrend::Add(double before, double after, double periods)
{
    m_sums[PERIODS] += periods;
    m_sums[X] += periods * before;
    m_sums[Y] += periods * after;
    m_sums[XX] += periods * before * before;
    m_sums[XY] += periods * before * after;
    if (before >= -1)
    {
        // Rates have floors, so a fall that left headroom says less about one from lower down.
        const double fall =
            after == LOWEST_LEVEL ? INFINITY : before - after - std::max(0.0, after) / 2;
        m_sums[THREATENED] += periods;
        for (size_t bin = 0;
             bin < m_falls.size() && static_cast<double>(bin) + 0.01 < BINS_AN_OCTAVE * fall;
             ++bin)
        {
            m_falls[bin] += periods;
        }
    }
    if (m_sums[PERIODS] > 1000)
    {
        NS_LOG_LOGIC(this << " forgets half");
        const auto halve = [](double& sum) { sum = sum / 2 + 1e-20; }; // denormals are slow
        std::for_each(m_sums.begin(), m_sums.end(), halve);
        std::for_each(m_falls.begin(), m_falls.end(), halve);
    }
}

double
RateTrend::GetFallRisk(double level, double priorPeriods) const
{
    const double bin =
        std::min(BINS_AN_OCTAVE * level, static_cast<double>(m_falls.size()) - 1.001);
    const auto low = static_cast<size_t>(bin);
    const double falls =
        m_falls[low] + (bin - static_cast<double>(low)) * (m_falls[low + 1] - m_falls[low]);
    const double prior = 0.03 + 0.15 * std::exp2(-4 * level); // an outage, or a drift
    return (falls + priorPeriods * prior) / (m_sums[THREATENED] + priorPeriods);
}

double
RateTrend::GetTrust(double priorCorrelation) const
{
    constexpr double PRIOR_WEIGHT = 0.2; // in squared octaves
    // Both levels are taken from the mean of all readings. Decisions may always fall at an unusual
    // moment, as they do if the period is a multiple of a looped trace's length.
    const double mean = m_sums[PERIODS] > 0 ? m_sums[Y] / m_sums[PERIODS] : 0;
    const double covariance = m_sums[XY] - mean * m_sums[X];
    const double variance = m_sums[XX] - mean * (2 * m_sums[X] - mean * m_sums[PERIODS]);
    const double slope = (covariance + PRIOR_WEIGHT * priorCorrelation) / (variance + PRIOR_WEIGHT);
    const double lost = 1 - std::clamp(slope, 0.0, 1.0);
    return 1 - lost * lost;
}

void
RateTrend::Save(nlohmann::json& knowledge) const
{
    knowledge = {{"sums", m_sums}, {"falls", m_falls}};
}

void
RateTrend::Load(const nlohmann::json& knowledge)
{
    knowledge.at("sums").get_to(m_sums);
    knowledge.at("falls").get_to(m_falls);
    if (std::min({m_sums[PERIODS],
                  m_sums[XX],
                  m_sums[THREATENED],
                  *std::min_element(m_falls.begin(), m_falls.end())}) < 0)
    {
        Fail("a count of periods or falls is negative");
    }
}

} // namespace ns3::sew
