// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

namespace ns3::sew
{

/// Two views of the next period, and what following each would have cost so far.
class Scoreboard
{
  public:
    enum View
    {
        LEARNT, ///< it will be as it was after like situations
        NOW,    ///< the rates will stay as they are

        VIEW_COUNT,
    };

    /// One configuration.
    struct Entry
    {
        double past = 0;  ///< its cost in the period that has ended
        double first = 0; ///< and that of the period's first frame
        std::array<double, VIEW_COUNT> prices{};
    };

    /// `lag` is the share of a period that passes before a decision takes effect. NOW is not
    /// followed into a configuration that LEARNT prices more than `stake` above its own choice.
    void SetRules(double penalty, double lag, double stake);

    /// Scores the period that has ended, of this length in whole periods, and lets each view choose
    /// for the next. Returns the view to follow.
    View Advance(const std::vector<Entry>& entries, double length);

  private:
    struct Player
    {
        size_t choice = 0;
        size_t before = 0;
        double savings = 0; ///< that it has passed up since its last change
        double total = 0;
    };

    std::array<Player, VIEW_COUNT> m_players;
    double m_penalty = 0;
    double m_lag = 0;
    double m_stake = 0;
    double m_worst = NAN; ///< the most that a view has lost in one period; none before the first
};

} // namespace ns3::sew
