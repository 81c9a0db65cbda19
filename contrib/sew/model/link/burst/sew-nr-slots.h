// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace ns3::sew
{

/// The slots of a TDD pattern such as "DL,F,UL,UL,UL". Refuses any other text, with `setting` as
/// its name.
std::vector<std::string> ParseNrPattern(const std::string& text, const std::string& setting);

/**
 * An NR cell's slots, which count from the start of the simulation: the symbols that each has for
 * data, and the waits that control messages cause. The timing is 5G-LENA's. Times are in
 * nanoseconds.
 */
class NrSlots
{
  public:
    /// Whose symbols are meant. The uplink has the first choice of a flexible slot.
    enum Lane
    {
        UP,
        DOWN,
        DOWN_ALONE, ///< while the uplink is idle
        LANE_COUNT,
    };

    static constexpr int SYMBOLS = 14;

    /// From a block's last symbol until it is decoded.
    static constexpr int64_t DECODING = 100'000;

    /// The pattern needs a DL or an S slot.
    NrSlots(const std::vector<std::string>& pattern, int numerology);

    /// Of one slot.
    int64_t GetLength() const
    {
        return m_length;
    }

    /// The symbols for data in the slots before this one.
    int64_t Count(Lane lane, int64_t slot) const
    {
        return slot / m_period * m_before[lane].back() + m_before[lane][slot % m_period];
    }

    /// The slot in which the symbol with this number lies, from 0.
    int64_t Find(Lane lane, int64_t symbol) const
    {
        const int64_t total = m_before[lane].back();
        return symbol / total * m_period + m_slotOf[lane][symbol % total];
    }

    /// The first slot of the small grant that a phone gets, if it has data from this slot on and
    /// must ask.
    int64_t GetFirstGrant(int64_t slot) const
    {
        return slot + m_toFirstGrant[slot % m_period];
    }

    /// The first uplink slot that is scheduled once the gNB knows what a phone sent in this one:
    /// its buffer's status, or a block with an error.
    int64_t GetNextGrant(int64_t slot) const
    {
        return slot + m_toNextGrant[slot % m_period];
    }

    /// The first slot in which the gNB may send what reached it in this one.
    static int64_t GetFirstDown(int64_t slot)
    {
        return slot + 1 + MAC_TO_PHY;
    }

    /// The mean of the slots that a segment and its acknowledgment spend in the cell.
    double GetRoundTrip() const
    {
        return m_roundTrip;
    }

    /// The symbols for data in a slot, on average.
    double GetMeanSymbols(Lane lane) const
    {
        return static_cast<double>(m_before[lane].back()) / static_cast<double>(m_period);
    }

  private:
    static constexpr int64_t MAC_TO_PHY = 2; ///< slots

    int64_t m_length;
    int64_t m_period;
    std::array<std::vector<int64_t>, LANE_COUNT> m_before; ///< with the total last
    std::array<std::vector<int64_t>, LANE_COUNT> m_slotOf;
    std::vector<int64_t> m_toFirstGrant;
    std::vector<int64_t> m_toNextGrant;
    double m_roundTrip = 0;
};

} // namespace ns3::sew
