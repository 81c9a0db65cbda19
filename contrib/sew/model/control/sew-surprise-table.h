// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <vector>

namespace ns3::sew
{

/**
 * How far what frames really met was from the forecast. Only the configuration in use shows that.
 * One with few periods of its own leans on those that share its route and need as much of the
 * deadline. Evidence fades.
 */
class SurpriseTable
{
  public:
    /// Where a configuration's evidence is kept, given how close to its limits it runs.
    struct Place
    {
        size_t own = 0;
        size_t pool = 0;
    };

    struct Estimate
    {
        double factor = 1;    ///< of a forecast risk; it is under 1 if forecasts were too gloomy
        double excess = 0;    ///< what to add to it
        double periods = 0;   ///< of the configuration's own evidence
        double extraCost = 0; ///< of a frame that is on time

        double Correct(double risk) const
        {
            return std::min(1.0, factor * risk + excess);
        }
    };

    /// Without evidence.
    explicit SurpriseTable(uint32_t configurations = 0);

    /// Sets the time between decisions, in seconds.
    void SetPeriod(double seconds)
    {
        m_stretch = std::max(1.0, 1 / seconds);
    }

    /// `hops` is from 0 to 2, and `share` is the forecast latency over the deadline.
    static Place Locate(uint32_t config, size_t hops, double share, double headroom);

    /// Adds frames that made up so much of a period, with the risk that was forecast for them.
    void Add(const Place& place, double periods, uint32_t frames, uint32_t violations, double risk);

    /// Adds how much dearer than forecast the frames of a period without violations were.
    void AddCost(const Place& place, double extraCost);

    /// Lets a period pass.
    void Fade();

    /// The pool's estimate counts for so many periods of the configuration's own.
    Estimate Get(const Place& place, double poolWeight) const;

    /// Writes its sums.
    void Save(nlohmann::json& knowledge) const;

    /// Reads them. Negative counts are an Error.
    void Load(const nlohmann::json& knowledge);

  private:
    static constexpr size_t LEVELS = 5;
    static constexpr size_t MARGINS = 3;

    enum Sum
    {
        PERIODS,
        SURPRISE,
        VARIANCE, ///< that the surprise has by chance alone
        FORECAST, ///< the risk; pools do without it and the rest
        CLEAN_PERIODS,
        EXTRA_COST,
    };

    using Pool = std::array<double, 3>;
    using Own = std::array<double, 6>;

    void UpdatePools();

    double m_stretch = 1; ///< of all memories, so that short periods forget no faster than seconds
    uint64_t m_periods = 0; ///< those of a loaded policy included
    std::vector<Own> m_own;
    std::array<Pool, 3 * LEVELS> m_pools{};
    std::array<double, 3 * LEVELS> m_poolExcess{};
};

} // namespace ns3::sew
