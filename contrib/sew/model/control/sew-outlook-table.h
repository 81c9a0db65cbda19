// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-frame-forecaster.h"

#include <array>
#include <nlohmann/json_fwd.hpp>

namespace ns3::sew
{

/**
 * Learns what the next period holds for one configuration, from its forecasts at the rates of the
 * periods so far. The situation is its headroom now and how often it has been at risk of late. Both
 * are ratios, so the table needs no knowledge of a trace, and covers both hops at once.
 */
class OutlookTable
{
  public:
    struct Outlook
    {
        double risk = 0;
        double cost = 0;
    };

    /// Takes the forecast at the newest rates, and returns the outlook for the period to come.
    Outlook Advance(const Forecast& now, bool learn);

    void Save(nlohmann::json& knowledge) const;
    void Load(const nlohmann::json& knowledge);

  private:
    static constexpr std::array HEADROOMS{0.84, 1.0, 1.19, 1.41, 1.68, 2.0, 2.38, 2.83, 3.36, 4.0};
    static constexpr std::array HISTORIES{0.02, 0.06, 0.18};
    static constexpr size_t ROW = HEADROOMS.size() + 3; ///< its bins, then two that pool them

    /// Moving means of what followed a situation.
    struct Cell
    {
        float count = 0;
        float risk = 0;
        float drift = 0; ///< the change in cost

        void Add(double nextRisk, double nextDrift);
        /// The means, drawn towards a prior that counts for so many samples.
        Outlook Shrink(const Outlook& prior, double weight) const;
    };

    std::array<Cell, ROW*(HISTORIES.size() + 1)> m_cells;
    double m_history = 0; ///< a moving mean of the risk
    double m_lastCost = NAN;
    uint8_t m_fine = 0; ///< the last situation's two cells
    uint8_t m_pooled = 0;
};

} // namespace ns3::sew
