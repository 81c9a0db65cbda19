// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-nr-slots.h"

#include "ns3/log.h"
#include "ns3/sew-error.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewNrSlots");

std::vector<std::string>
ParseNrPattern(const std::string& text, const std::string& setting)
{
    constexpr size_t LONGEST = 160; // 20 ms at the shortest slots
    std::vector<std::string> slots;
    boost::split(slots, text, boost::is_any_of(",|"));
    const auto count = [&slots](const char* slot) {
        return static_cast<size_t>(std::count(slots.begin(), slots.end(), slot));
    };
    if (count("DL") + count("UL") + count("F") + count("S") != slots.size() ||
        count("F") + count("UL") == 0 || count("F") + count("DL") == 0)
    {
        Fail(setting, " is a list of DL, UL, F and S slots that carries both directions");
    }
    if (slots.size() > LONGEST)
    {
        Fail(setting, " has at most ", LONGEST, " slots");
    }
    return slots;
}

NrSlots::NrSlots(const std::vector<std::string>& pattern, int numerology)
    : m_length(1'000'000 >> numerology),
      m_period(static_cast<int64_t>(pattern.size()))
{
    m_before.fill({0});
    for (int64_t slot = 0; slot < m_period; ++slot)
    {
        // Each direction that a slot has takes one symbol for control.
        const std::string& kind = pattern[slot];
        const int data = SYMBOLS - (kind == "DL" || kind == "UL" ? 1 : 2);
        const std::array<bool, LANE_COUNT> has{kind == "UL" || kind == "F",
                                               kind == "DL" || kind == "S",
                                               kind != "UL"};
        for (size_t lane = 0; lane < LANE_COUNT; ++lane)
        {
            m_slotOf[lane].insert(m_slotOf[lane].end(), has[lane] ? data : 0, slot);
            m_before[lane].push_back(static_cast<int64_t>(m_slotOf[lane].size()));
        }
    }
    if (m_slotOf[DOWN].empty())
    {
        Fail("at burst level, a TDD pattern needs a DL or an S slot: in F slots alone, TCP's "
             "acknowledgments wait until the uplink is idle, which is not modelled");
    }
    const auto kindOf = [&](int64_t slot) {
        return pattern[(slot % m_period + m_period) % m_period];
    };
    // A grant goes out in a slot with downlink control, two or more before its own.
    const auto firstScheduledFrom = [&](int64_t known) {
        int64_t grant = known + MAC_TO_PHY;
        while (kindOf(grant) == "UL")
        {
            ++grant;
        }
        return Find(UP, Count(UP, grant + 2));
    };
    for (int64_t slot = 0; slot < m_period; ++slot)
    {
        int64_t request = slot + 1 + MAC_TO_PHY;
        while (kindOf(request) == "DL")
        {
            ++request;
        }
        m_toFirstGrant.push_back(firstScheduledFrom(request + 1) - slot);
        m_toNextGrant.push_back(firstScheduledFrom(slot + 2) - slot);
    }
    for (int64_t slot = 0; slot < m_period; ++slot)
    {
        const int64_t sent = GetNextGrant(GetFirstGrant(slot));
        const int64_t answered = Find(DOWN_ALONE, Count(DOWN_ALONE, GetFirstDown(sent + 1)));
        m_roundTrip += static_cast<double>(answered + 1 - slot) / static_cast<double>(m_period);
    }
    NS_LOG_INFO("a round trip takes " << m_roundTrip << " slots");
}

} // namespace ns3::sew
