// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-outlook-table.h"

#include "ns3/log.h"
#include "ns3/sew-error.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewOutlookTable");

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
OutlookTable::Cell::Add(double weight, double nextRisk, double nextDrift)
{
    count = std::min(count + static_cast<float>(weight), CELL_MEMORY);
    const auto follow = [share = static_cast<float>(weight) / count](float& mean, double value) {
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

OutlookTable::Result
OutlookTable::Advance(const std::vector<Reading>& period, bool learn)
{
    double length = 0;
    Outlook mean;
    for (const auto& [forecast, share] : period)
    {
        length += share;
        mean.risk += share * forecast.risk;
        mean.cost += share * forecast.cost;
    }
    mean = {mean.risk / length, mean.cost / length};
    const Forecast& now = period.back().forecast;
    const double level = RateTrend::GetLevel(now.headroom);
    if (learn && !std::isnan(m_last.cost))
    {
        Learn(m_last, (1 - m_lag) * length, mean);
        for (const Reading& reading : period)
        {
            const double after =
                &reading == &period.back() ? level : RateTrend::GetLevel(reading.forecast.headroom);
            m_trend.Add(m_last.level, after, (1 - m_lag) * reading.share);
            // The period's first frame still follows the decision before the last.
            if (&reading == &period.front() && m_lag > 0 && !std::isnan(m_beforeLast.cost))
            {
                Learn(m_beforeLast, m_lag, {reading.forecast.risk, reading.forecast.cost});
                m_trend.Add(m_beforeLast.level, after, m_lag);
            }
        }
    }
    m_periods = std::min<double>(m_periods + length, CELL_MEMORY);
    m_usual += (mean.risk - m_usual) * length / m_periods + 1e-20;
    m_history += 0.2 * (mean.risk - m_history) + 1e-20;
    const size_t row = ROW * BinOf(m_history, HISTORIES);
    m_beforeLast = m_last;
    m_last = {mean.cost,
              level,
              static_cast<uint8_t>(row + BinOf(now.headroom, HEADROOMS)),
              static_cast<uint8_t>(row + ROW - (now.headroom >= 1 ? 1 : 2))};

    // The trend's priors count for ten readings, and rates are likelier to hold for one than for
    // many.
    const auto readings = static_cast<double>(period.size());
    const double fall = level < 0 ? 0 : m_trend.GetFallRisk(level, 10 / readings);
    const double walk = now.risk + (1 - now.risk) * fall;
    const double prior = m_usual + m_trend.GetTrust(readings > 1 ? 0.7 : 1) * (walk - m_usual);
    const Outlook pooled = m_cells[m_last.pooled].Shrink({}, 10);
    const Outlook next = m_cells[m_last.fine].Shrink({prior, pooled.cost}, 30);
    return {mean, {next.risk, mean.cost + next.cost}};
}

void
OutlookTable::Learn(const Situation& situation, double periods, const Outlook& outcome)
{
    if (periods > 0)
    {
        m_cells[situation.fine].Add(periods, outcome.risk, outcome.cost - situation.cost);
        m_cells[situation.pooled].Add(periods, outcome.risk, outcome.cost - situation.cost);
    }
}

void
OutlookTable::Save(nlohmann::json& cells, nlohmann::json& trend) const
{
    for (const Cell& cell : m_cells)
    {
        cells.push_back({cell.count, cell.risk, cell.drift});
    }
    m_trend.Save(trend);
}

void
OutlookTable::Load(const nlohmann::json& cells)
{
    NS_LOG_INFO("loading " << cells.size() << " cells");
    for (size_t i = 0; i < m_cells.size(); ++i)
    {
        const auto [count, risk, drift] = cells.at(i).get<std::array<float, 3>>();
        if (count < 0 || count > CELL_MEMORY || risk < 0 || risk > 1 || !std::isfinite(drift))
        {
            Fail(cells[i], " is not a count, a risk and a change in cost");
        }
        m_cells[i] = {count, risk, drift};
    }
}

} // namespace ns3::sew
