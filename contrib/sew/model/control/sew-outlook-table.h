// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-frame-forecaster.h"
#include "ns3/sew-rate-trend.h"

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

    /// The forecast at one reading of the rates.
    struct Reading
    {
        Forecast forecast;
        double share = 0; ///< of a whole period's frames that would have met these rates
    };

    struct Result
    {
        Outlook past; ///< the mean of the period that has ended
        Outlook next;
    };

    /// `lag` is the share of a period that passes before a decision takes effect.
    void SetLag(double lag)
    {
        m_lag = lag;
    }

    /// Takes the period that has ended, in order, and returns the outlook for the one to come.
    Result Advance(const std::vector<Reading>& period, bool learn);

    /// Which a policy file holds beside the cells.
    RateTrend& GetTrend()
    {
        return m_trend;
    }

    /// Writes the two parts of a policy file.
    void Save(nlohmann::json& cells, nlohmann::json& trend) const;

    /// Reads the cells. Values out of range are an Error.
    void Load(const nlohmann::json& cells);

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

        void Add(double weight, double nextRisk, double nextDrift);
        /// The means, drawn towards a prior that counts for so many samples.
        Outlook Shrink(const Outlook& prior, double weight) const;
    };

    /// What was known at a decision.
    struct Situation
    {
        double cost = NAN; ///< none before the first decision
        double level = 0;
        uint8_t fine = 0; ///< its two cells
        uint8_t pooled = 0;
    };

    void Learn(const Situation& situation, double periods, const Outlook& outcome);

    std::array<Cell, ROW*(HISTORIES.size() + 1)> m_cells;
    RateTrend m_trend;
    double m_lag = 0;
    double m_periods = 0;
    double m_usual = 0;   ///< the mean risk in the long run
    double m_history = 0; ///< and of late
    Situation m_last;
    Situation m_beforeLast;
};

} // namespace ns3::sew
