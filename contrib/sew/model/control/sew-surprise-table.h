// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <array>
#include <cstddef>
#include <nlohmann/json_fwd.hpp>

namespace ns3::sew
{

/**
 * The violations that forecasts fail to see, as from other users, busy processors or TCP. Only the
 * configuration in use shows them, so configurations are pooled by route and by how much of the
 * deadline they need. Evidence fades, and a route that failed is then tried again.
 */
class SurpriseTable
{
  public:
    static constexpr size_t LEVELS = 5;
    static constexpr size_t SIZE = 3 * LEVELS;

    /// `hops` is from 0 to 2, and `share` is the forecast latency over the deadline.
    static size_t GetClass(size_t hops, double share);

    /// Adds a period's share of violations less that which was forecast, and the variance that this
    /// has by chance alone.
    void Add(size_t kind, double surprise, double variance);

    /// Adds violations that a class left behind it, in a period of another.
    void AddAftermath(size_t kind, double surprise)
    {
        m_sums[kind][SURPRISE] += surprise;
    }

    /// Lets a period pass. Evidence lasts for about `memory` periods.
    void Fade(double memory);

    /// What to add to the risk in each class.
    std::array<double, SIZE> GetExcess() const;

    void Save(nlohmann::json& knowledge) const;
    void Load(const nlohmann::json& knowledge);

  private:
    enum Sum
    {
        PERIODS,
        SURPRISE,
        VARIANCE,
    };

    std::array<std::array<double, 3>, SIZE> m_sums{};
};

} // namespace ns3::sew
