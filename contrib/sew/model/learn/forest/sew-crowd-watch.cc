// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-crowd-watch.h"

#include "ns3/sew-hash-random.h"

#include <cmath>
#include <cstring>

namespace ns3::sew
{

CrowdWatch::CrowdWatch(MemoryLedger& ledger, uint64_t rows, uint64_t bytes)
    : m_rows(rows),
      m_buckets(ledger, std::clamp<uint64_t>(bytes / sizeof(Bucket), 1, 1 + 2 * rows / WAYS))
{
    std::fill_n(m_buckets.Get(), m_buckets.GetCount(), Bucket{});
}

void
CrowdWatch::Note(uint64_t code, double value, uint8_t label)
{
    constexpr uint8_t HEAP_CHANGES = 5;
    const double plain = value == 0 ? 0 : value; // minus zero equals zero
    uint64_t bits = 0;
    std::memcpy(&bits, &plain, sizeof bits);
    const auto valueHash = static_cast<uint16_t>(RandomBits(0, bits));
    // Two adjacent codes share a bucket.
    const uint64_t hash = RandomBits(0, code / 2);
    const auto tag = static_cast<uint32_t>(hash << 2 | 2 | code % 2);
    Bucket& bucket = m_buckets[(hash >> 32) * m_buckets.GetCount() >> 32];
    Entry* own = nullptr;
    bool adjacent = false;
    for (Entry& entry : bucket)
    {
        own = entry.tag == tag ? &entry : own;
        adjacent = adjacent || entry.tag == (tag ^ 1);
    }
    if (own == nullptr)
    {
        m_adjacent += adjacent ? 1 : 0;
        size_t dropped = WAYS - 1;
        while (dropped > 0 && bucket[dropped].changes > 0)
        {
            --dropped;
        }
        for (size_t way = WAYS - 1; way > 0; --way)
        {
            bucket[way] = bucket[way <= dropped ? way - 1 : way];
        }
        bucket[0] = {tag, valueHash, label, 0, 0};
        return;
    }
    own->mixed |= own->label != label ? 1 : 0;
    if (std::exchange(own->value, valueHash) != valueHash)
    {
        ++m_merged;
        m_adjacent += adjacent ? 1 : 0;
        own->changes += own->changes < HEAP_CHANGES ? 1 : 0;
    }
    m_heap = m_heap || (own->mixed != 0 && own->changes == HEAP_CHANGES);
}

bool
CrowdWatch::IsCrowded() const
{
    const auto merged = static_cast<double>(m_merged);
    const auto adjacent = static_cast<double>(m_adjacent);
    const auto rows = static_cast<double>(m_rows);
    const double held = std::min(rows, static_cast<double>(WAYS * m_buckets.GetCount()));
    // So many would be seen to merge if each row shared its code with one other, in random order.
    const double ifAllMerged = held - held * held / rows / 2;
    // Where values are spread evenly over a few steps, both counts are the same but for chance.
    return m_heap || merged > 4 + ifAllMerged / 8 ||
           merged - adjacent > 4 * std::sqrt(merged + adjacent);
}

} // namespace ns3::sew
