// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-surprise-table.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

size_t
SurpriseTable::GetClass(size_t hops, double share)
{
    return hops * LEVELS + static_cast<size_t>(std::clamp((share - 0.3) / 0.15, 0.0, LEVELS - 1.0));
}

void
SurpriseTable::Add(size_t kind, double surprise, double variance)
{
    ++m_sums[kind][PERIODS];
    m_sums[kind][SURPRISE] += surprise;
    m_sums[kind][VARIANCE] += variance;
}

void
SurpriseTable::Fade(double memory)
{
    const double factor = 1 - 1 / memory;
    for (auto& sums : m_sums)
    {
        for (double& sum : sums)
        {
            sum = sum * factor + 1e-30; // the speck keeps it from becoming denormal, which is slow
        }
    }
}

std::array<double, SurpriseTable::SIZE>
SurpriseTable::GetExcess() const
{
    // Without samples of its own, a class is no safer than the one with more time to spare.
    constexpr double PRIOR_WEIGHT = 6;
    std::array<double, SIZE> excess{};
    for (size_t kind = 0; kind < SIZE; ++kind)
    {
        const double prior = kind % LEVELS == 0 ? 0 : std::max(0.0, excess[kind - 1]);
        const auto& sums = m_sums[kind];
        const double chance = 2 * std::sqrt(sums[VARIANCE]);
        const double real = sums[SURPRISE] - std::clamp(sums[SURPRISE], -chance, chance);
        excess[kind] = (real + PRIOR_WEIGHT * prior) / (sums[PERIODS] + PRIOR_WEIGHT);
    }
    return excess;
}

void
SurpriseTable::Save(nlohmann::json& knowledge) const
{
    knowledge = m_sums;
}

void
SurpriseTable::Load(const nlohmann::json& knowledge)
{
    knowledge.get_to(m_sums);
    for (const auto& sums : m_sums)
    {
        if (sums[PERIODS] < 0 || sums[VARIANCE] < 0)
        {
            Fail("a count or a variance is negative");
        }
    }
}

} // namespace ns3::sew
