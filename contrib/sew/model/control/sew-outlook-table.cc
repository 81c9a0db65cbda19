// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-outlook-table.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

namespace
{

/// A cell forgets at the rate of one in so many of its own samples.
constexpr float CELL_MEMORY = 500;

template <typename Edges>
size_t
BinOf(double value, const Edges& edges)
{
    return std::count_if(edges.begin(), edges.end(), [value](double edge) {
        return value >= edge;
    });
}

} // namespace

void
OutlookTable::Cell::Add(double nextRisk, double nextDrift)
{
    count = std::min(count + 1, CELL_MEMORY);
    const auto follow = [share = 1 / count](float& mean, double value) {
        mean += share * (static_cast<float>(value) - mean);
        mean = std::abs(mean) < 1e-20F ? 0 : mean; // denormals are slow
    };
    follow(risk, nextRisk);
    follow(drift, nextDrift);
}

OutlookTable::Outlook
OutlookTable::Cell::Shrink(const Outlook& prior, double weight) const
{
    const double share = count / (count + weight);
    return {prior.risk + share * (risk - prior.risk), prior.cost + share * (drift - prior.cost)};
}

OutlookTable::Outlook
OutlookTable::Advance(const Forecast& now, bool learn)
{
    if (learn && !std::isnan(m_lastCost))
    {
        m_cells[m_fine].Add(now.risk, now.cost - m_lastCost);
        m_cells[m_pooled].Add(now.risk, now.cost - m_lastCost);
    }
    m_lastCost = now.cost;
    m_history += 0.2 * (now.risk - m_history) + 1e-20;
    const size_t row = ROW * BinOf(m_history, HISTORIES);
    m_fine = row + BinOf(now.headroom, HEADROOMS);
    m_pooled = row + ROW - (now.headroom >= 1 ? 1 : 2);

    // Without samples, things are taken to stay as they are, but for a small risk.
    const Outlook prior{0.02 + 0.98 * now.risk, 0};
    const Outlook next = m_cells[m_fine].Shrink(m_cells[m_pooled].Shrink(prior, 10), 10);
    return {next.risk, now.cost + next.cost};
}

void
OutlookTable::Save(nlohmann::json& knowledge) const
{
    for (const Cell& cell : m_cells)
    {
        knowledge.push_back({cell.count, cell.risk, cell.drift});
    }
}

void
OutlookTable::Load(const nlohmann::json& knowledge)
{
    for (size_t i = 0; i < m_cells.size(); ++i)
    {
        const auto [count, risk, drift] = knowledge.at(i).get<std::array<float, 3>>();
        if (count < 0 || count > CELL_MEMORY || risk < 0 || risk > 1 || !std::isfinite(drift))
        {
            Fail(knowledge[i], " is not a count, a risk and a change in cost");
        }
        m_cells[i] = {count, risk, drift};
    }
}

} // namespace ns3::sew
