// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-class-histogram.h"

namespace ns3::sew
{

/// RaFIO's fixed candidate thresholds, which cut each feature into bins of about equally many rows.
class BinEdges
{
  public:
    static uint64_t GetBytes(size_t features)
    {
        return features * (MAX_BINS * sizeof(double) + 1);
    }

    BinEdges(MemoryLedger& ledger, size_t features);

    /// Places a feature's edges by a sorted sample of it.
    void Set(size_t feature, const double* values, size_t count);

    size_t CountBins(size_t feature) const
    {
        return m_counts[feature] + 1;
    }

    /// Whether the first bin is for missing values.
    bool HasGaps(size_t feature) const
    {
        return GetEdge(feature, 0) == MISSING_VALUE;
    }

    /// The largest value in a bin other than the last.
    double GetEdge(size_t feature, size_t bin) const
    {
        return m_edges[feature * MAX_BINS + bin];
    }

    uint8_t BinOf(size_t feature, double value) const
    {
        const double* edges = &m_edges[feature * MAX_BINS];
        size_t bin = 0;
        for (size_t step = (size_t{1} << BitWidth(m_counts[feature])) / 2; step > 0; step /= 2)
        {
            bin += edges[bin + step - 1] < value ? step : 0;
        }
        return bin;
    }

  private:
    Storage<double> m_edges; ///< padded with infinity
    std::vector<uint8_t> m_counts;
};

} // namespace ns3::sew
