// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <array>
#include <nlohmann/json_fwd.hpp>

namespace ns3::sew
{

/**
 * How a configuration's headroom has moved from one period to the next. Every period teaches it,
 * and not only those with a violation, so it knows something after a few. A level is the headroom
 * in octaves: below 0 the links are too slow.
 */
class RateTrend
{
  public:
    /// The headroom in octaves, within bounds.
    static double GetLevel(double headroom);

    /// Notes a reading that stands for so much of a period, and the level at the decision before
    /// it.
    void Add(double before, double after, double periods);

    /// The chance that the level falls from here to below 0. The prior counts for so many periods.
    double GetFallRisk(double level, double priorPeriods) const;

    /// How much the last level says about the next period, from 0 to 1.
    double GetTrust(double priorCorrelation) const;

    /// Writes its sums.
    void Save(nlohmann::json& knowledge) const;

    /// Reads them. Negative counts are an Error.
    void Load(const nlohmann::json& knowledge);

  private:
    static constexpr double BINS_AN_OCTAVE = 4;

    /// Sums for the regression of a level on the one before.
    enum Sum
    {
        PERIODS,
        X,
        Y,
        XX,
        XY,
        THREATENED, ///< the periods in which a fall could count
        SUM_COUNT,
    };

    std::array<double, SUM_COUNT> m_sums{};
    std::array<double, 33> m_falls{}; ///< periods in which the level fell by more than each bin
};

} // namespace ns3::sew
