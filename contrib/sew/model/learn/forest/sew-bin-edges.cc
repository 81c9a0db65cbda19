// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-bin-edges.h"

namespace ns3::sew
{

BinEdges::BinEdges(MemoryLedger& ledger, size_t features)
    : m_edges(ledger, features * MAX_BINS),
      m_counts(features)
{
}

void
BinEdges::Set(size_t feature, const double* values, size_t count)
{
    size_t changes = 0;
    for (size_t i = 1; i < count; ++i)
    {
        changes += values[i - 1] < values[i] ? 1 : 0;
    }
    // A bin for each value if there are few. Otherwise the rows that are left are shared evenly
    // over the bins that are left, and missing values keep a bin of their own.
    double* const edges = &m_edges[feature * MAX_BINS];
    std::fill_n(edges, MAX_BINS, HUGE_VAL);
    size_t made = 0;
    for (size_t i = 1, start = 0; i < count && made + 1 < MAX_BINS; ++i)
    {
        if (values[i - 1] == values[i])
        {
            continue;
        }
        if (changes-- < MAX_BINS - made || std::isinf(values[i - 1]) ||
            (i - start) * (MAX_BINS - made) >= count - start)
        {
            edges[made++] = Between(values[i - 1], values[i]);
            start = i;
        }
    }
    m_counts[feature] = made;
}

} // namespace ns3::sew
