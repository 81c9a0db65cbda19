// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-controller.h"

#include <nlohmann/json_fwd.hpp>
#include <vector>

namespace ns3::sew
{

/**
 * Expected costs by state and action. A state is the configuration and ten bins each of the Wi-Fi
 * rate, the 5G rate and the last cloud time. An action's index is its configuration, and 0 does
 * nothing. Only states that occur take memory.
 */
class QTable
{
  public:
    struct Entry
    {
        double q = 0;
        uint64_t visits = 0;
    };

    QTable() = default;

    /// The bins reach up to the context's peak rates and deadline.
    explicit QTable(const Controller::Context& context);

    /// One more than the configurations.
    uint32_t GetActionCount() const
    {
        return m_actions;
    }

    /// The number of entries, which is where a new state's would start.
    size_t GetSize() const
    {
        return m_entries.size();
    }

    /// Where the state's entries start. They are made if the state is new.
    size_t Find(const Observation& observation);

    Entry& operator[](size_t index)
    {
        return m_entries[index];
    }

    /// Writes the bins and the states that have occurred.
    void Save(nlohmann::json& knowledge) const;

    /// Takes over the saved bins too, since the values mean nothing with others.
    void Load(const nlohmann::json& knowledge);

  private:
    static constexpr uint32_t BINS = 10;

    size_t RowOf(uint32_t config, uint32_t wifi, uint32_t cell, uint32_t cloud);

    uint32_t m_actions = 0;
    double m_wifiRange = 0; ///< the top of the last bin
    double m_cellRange = 0;
    double m_cloudRange = 0;
    std::vector<uint32_t> m_rows; ///< for each state, its row from 1, or 0
    std::vector<Entry> m_entries;
};

} // namespace ns3::sew
