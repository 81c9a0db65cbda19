// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-surprise-table.h"

#include "ns3/log.h"
#include "ns3/sew-error.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewSurpriseTable");

namespace
{

/// Periods in use. Out of use, evidence lasts five times as long.
constexpr double OWN_MEMORY = 200;

/// The part of a surprise that lies beyond so many standard deviations.
double
BeyondChance(double surprise, double variance, double deviations)
{
    const double square = deviations * deviations * variance;
    return surprise * surprise <= square ? 0
                                         : surprise - std::copysign(std::sqrt(square), surprise);
}

} // namespace

SurpriseTable::SurpriseTable(uint32_t configurations)
    : m_own(MARGINS * configurations)
{
}

SurpriseTable::Place
SurpriseTable::Locate(uint32_t config, size_t hops, double share, double headroom)
{
    return {MARGINS * (config - 1) + (headroom >= 1 ? 1 : 0) + (headroom >= 2 ? 1 : 0),
            hops * LEVELS +
                static_cast<size_t>(std::clamp((share - 0.3) / 0.15, 0.0, LEVELS - 1.0))};
}

void
SurpriseTable::Add(const Place& place,
                   double periods,
                   uint32_t frames,
                   uint32_t violations,
                   double risk)
{
    if (frames == 0)
    {
        return;
    }
    Own& own = m_own[place.own];
    const Own sample{1,
                     static_cast<double>(violations) / frames - risk,
                     periods * std::max(0.0, risk * (1 - risk)) / frames,
                     risk};
    for (size_t i = 0; i <= FORECAST; ++i)
    {
        own[i] += periods * (sample[i] - own[i] / (m_stretch * OWN_MEMORY));
        if (i != FORECAST)
        {
            m_pools[place.pool][i] += periods * sample[i];
        }
    }
}

void
SurpriseTable::AddCost(const Place& place, double extraCost)
{
    Own& own = m_own[place.own];
    own[CLEAN_PERIODS] += 1 - own[CLEAN_PERIODS] / OWN_MEMORY;
    own[EXTRA_COST] += extraCost - own[EXTRA_COST] / OWN_MEMORY;
}

void
SurpriseTable::Fade()
{
    ++m_periods;
    const auto fade = [](auto& all, double memory) {
        for (auto& sums : all)
        {
            for (double& sum : sums)
            {
                sum = sum * (1 - 1 / memory) + 1e-30; // denormals are slow
            }
        }
    };
    fade(m_own, 5 * m_stretch * OWN_MEMORY);
    fade(m_pools, std::min(100 + 2.0 * static_cast<double>(m_periods), 5000 * m_stretch));
    UpdatePools();
}

SurpriseTable::Estimate
SurpriseTable::Get(const Place& place, double poolWeight) const
{
    const Own& own = m_own[place.own];
    const double surprise = BeyondChance(own[SURPRISE], own[VARIANCE], 1);
    return {surprise < 0 ? std::max(0.0, 1 + surprise / (own[FORECAST] + 1)) : 1,
            (std::max(0.0, surprise) + poolWeight * m_poolExcess[place.pool]) /
                (own[PERIODS] + poolWeight),
            own[PERIODS],
            own[EXTRA_COST] / (own[CLEAN_PERIODS] + 3)};
}

void
SurpriseTable::UpdatePools()
{
    // Without samples of its own, a pool is no safer than the one with more time to spare.
    constexpr double PRIOR_WEIGHT = 6;
    for (size_t pool = 0; pool < m_pools.size(); ++pool)
    {
        const double prior = pool % LEVELS == 0 ? 0 : m_poolExcess[pool - 1];
        const Pool& sums = m_pools[pool];
        const double sum = BeyondChance(sums[SURPRISE], sums[VARIANCE], 2) + PRIOR_WEIGHT * prior;
        m_poolExcess[pool] = sum > 0 ? sum / (sums[PERIODS] + PRIOR_WEIGHT) : 0;
    }
}

void
SurpriseTable::Save(nlohmann::json& knowledge) const
{
    knowledge["periods"] = m_periods;
    knowledge["surprises"] = m_pools;
    knowledge["own_surprises"] = m_own;
}

void
SurpriseTable::Load(const nlohmann::json& knowledge)
{
    m_periods = knowledge.at("periods").get_ref<const nlohmann::json::number_unsigned_t&>();
    NS_LOG_INFO("loading the evidence of " << m_periods << " periods");
    knowledge.at("surprises").get_to(m_pools);
    const auto own = knowledge.find("own_surprises");
    for (size_t i = 0; own != knowledge.end() && i < m_own.size(); ++i)
    {
        own->at(i).get_to(m_own[i]);
    }
    const auto negative = [](const auto& sums) { return sums[PERIODS] < 0 || sums[VARIANCE] < 0; };
    if (std::any_of(m_pools.begin(), m_pools.end(), negative) ||
        std::any_of(m_own.begin(), m_own.end(), [&](const Own& sums) {
            return negative(sums) || sums[FORECAST] < 0 || sums[CLEAN_PERIODS] < 0;
        }))
    {
        Fail("a count or a variance is negative");
    }
    UpdatePools();
}

} // namespace ns3::sew
