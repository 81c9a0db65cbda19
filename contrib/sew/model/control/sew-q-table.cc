// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-q-table.h"

#include "ns3/log.h"
#include "ns3/sew-error.h"

#include <nlohmann/json.hpp>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewQTable");

QTable::QTable(const Controller::Context& context)
    : m_actions(context.model->GetProfile().GetCount() + 1),
      m_wifiRange(context.wifiPeak),
      m_cellRange(context.cellPeak),
      m_cloudRange(context.model->GetDeadline().GetSeconds())
{
    if (m_actions - 1 > 10'000)
    {
        Fail("a Q-table holds at most 10000 configurations, and the profile has ", m_actions - 1);
    }
    m_rows.resize(size_t{m_actions - 1} * BINS * BINS * BINS);
}

size_t
QTable::Find(const Observation& observation)
{
    const auto bin = [](double value, double range) {
        return value >= range ? BINS - 1
                              : std::min(BINS - 1, static_cast<uint32_t>(value * BINS / range));
    };
    return RowOf(observation.config,
                 bin(observation.wifi.bps, m_wifiRange),
                 bin(observation.cell.bps, m_cellRange),
                 bin(observation.cloudSeconds, m_cloudRange));
}

size_t
QTable::RowOf(uint32_t config, uint32_t wifi, uint32_t cell, uint32_t cloud)
{
    uint32_t& row = m_rows[(((config - 1) * BINS + cloud) * BINS + wifi) * BINS + cell];
    if (row == 0)
    {
        NS_LOG_LOGIC("a new state: configuration " << config << ", bins " << wifi << ' ' << cell
                                                   << ' ' << cloud);
        m_entries.resize(m_entries.size() + m_actions);
        row = m_entries.size() / m_actions;
    }
    return size_t{row - 1} * m_actions;
}

void
QTable::Save(nlohmann::json& knowledge) const
{
    knowledge["wifi_range_bps"] = m_wifiRange;
    knowledge["cell_range_bps"] = m_cellRange;
    knowledge["cloud_range_s"] = m_cloudRange;
    auto& states = knowledge["states"] = nlohmann::json::array();
    for (size_t state = 0; state < m_rows.size(); ++state)
    {
        if (m_rows[state] == 0)
        {
            continue;
        }
        auto& saved = states.emplace_back();
        saved["config"] = state / BINS / BINS / BINS + 1;
        saved["cloud"] = state / BINS / BINS % BINS;
        saved["wifi"] = state / BINS % BINS;
        saved["cell"] = state % BINS;
        for (uint32_t action = 0; action < m_actions; ++action)
        {
            const Entry& entry = m_entries[size_t{m_rows[state] - 1} * m_actions + action];
            saved["q"].push_back(entry.q);
            saved["visits"].push_back(entry.visits);
        }
    }
}

void
QTable::Load(const nlohmann::json& knowledge)
{
    const auto whole = [](const nlohmann::json& value, uint64_t least, uint64_t most) {
        if (!value.is_number_unsigned() || value < least || value > most)
        {
            Fail(value, " is not a whole number from ", least, " to ", most);
        }
        return value.get<uint64_t>();
    };
    m_wifiRange = knowledge.at("wifi_range_bps");
    m_cellRange = knowledge.at("cell_range_bps");
    m_cloudRange = knowledge.at("cloud_range_s");
    for (const auto& saved : knowledge.at("states"))
    {
        const size_t row = RowOf(whole(saved.at("config"), 1, m_actions - 1),
                                 whole(saved.at("wifi"), 0, BINS - 1),
                                 whole(saved.at("cell"), 0, BINS - 1),
                                 whole(saved.at("cloud"), 0, BINS - 1));
        for (uint32_t action = 0; action < m_actions; ++action)
        {
            m_entries[row + action] = {saved.at("q").at(action),
                                       whole(saved.at("visits").at(action), 0, INT64_MAX)};
        }
    }
}

} // namespace ns3::sew
