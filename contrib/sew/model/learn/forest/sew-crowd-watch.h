// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-memory-ledger.h"

#include <array>

namespace ns3::sew
{

/**
 * Sees every row of a rounded feature, and tells whether its codes merge more values than chance
 * would in an even spread. It remembers the latest codes in a hash table, and holds on to those
 * that different values have shared.
 */
class CrowdWatch
{
  public:
    /// Takes at most so many bytes, or else one bucket.
    CrowdWatch(MemoryLedger& ledger, uint64_t rows, uint64_t bytes);

    void Note(uint64_t code, double value, uint8_t label);

    /// After all rows: whether the feature needs finer steps.
    bool IsCrowded() const;

  private:
    struct Entry
    {
        uint32_t tag;        ///< a hash of the code, never 0, and its last bit
        uint16_t value;      ///< a hash of the latest
        uint8_t label;       ///< the first row's
        uint8_t changes : 7; ///< of the value
        uint8_t mixed : 1;   ///< whether another label has come
    };

    static constexpr size_t WAYS = 4;
    using Bucket = std::array<Entry, WAYS>; ///< the newest first

    uint64_t m_rows;
    Storage<Bucket> m_buckets;
    uint64_t m_merged = 0;   ///< values that met another in their code
    uint64_t m_adjacent = 0; ///< those that met one in the code that differs in the last bit
    bool m_heap = false;     ///< whether one code has many values, and several classes
};

} // namespace ns3::sew
