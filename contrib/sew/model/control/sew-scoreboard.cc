// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-scoreboard.h"

#include "ns3/log.h"

#include <algorithm>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewScoreboard");

void
Scoreboard::SetRules(double penalty, double lag, double stake)
{
    m_penalty = penalty;
    m_lag = lag;
    m_stake = stake;
}

Scoreboard::View
Scoreboard::Advance(const std::vector<Entry>& entries, double length)
{
    constexpr double MEMORY = 1000; // periods
    const auto byPast = [](const Entry& a, const Entry& b) { return a.past < b.past; };
    const double least = std::min_element(entries.begin(), entries.end(), byPast)->past;
    double lost = 0;
    for (size_t view = 0; view < VIEW_COUNT; ++view)
    {
        Player& player = m_players[view];
        const Entry& chosen = entries[player.choice];
        player.total += length * ((1 - m_lag) * chosen.past - player.total / MEMORY) +
                        m_lag * entries[player.before].first;
        lost = std::max(lost, length * (chosen.past - least));
        player.before = player.choice;
        const auto best = std::min_element(
            entries.begin(),
            entries.end(),
            [view](const Entry& a, const Entry& b) { return a.prices[view] < b.prices[view]; });
        const double gain = chosen.prices[view] - best->prices[view];
        player.savings = gain > 0 ? player.savings + gain : 0;
        if (player.savings > m_penalty)
        {
            NS_LOG_LOGIC("view " << view << " would change to configuration "
                                 << best - entries.begin() + 1);
            player.choice = best - entries.begin();
            player.total += m_penalty;
            player.savings = 0;
        }
    }
    m_worst = std::isnan(m_worst) ? 0 : std::max(lost, m_worst * (1 - 1 / (3 * MEMORY)) + 1e-20);
    // Trusting the rates gains little by little and loses in lumps. Without this margin it would
    // be followed just before each lump, and dropped just after.
    const double margin = m_penalty + 3 * m_worst;
    const auto& [learnt, now] = m_players;
    const double stake = entries[now.choice].prices[LEARNT] - entries[learnt.choice].prices[LEARNT];
    return now.total + margin < learnt.total && stake <= m_stake ? NOW : LEARNT;
}

} // namespace ns3::sew
