// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-tree.h"

#include <algorithm>

namespace ns3::sew
{

/// What one pass tells of a forest's data: its classes, and up to 256 bins for each feature.
class Survey
{
  public:
    static constexpr size_t MAX_BINS = 256;

    /// What it keeps afterwards.
    static uint64_t GetBytes(size_t features)
    {
        return (features + 1) * MAX_BINS * sizeof(double);
    }

    /// While it runs, it also takes a sample, and a block for each lane.
    static uint64_t GetPassBytes(const DataSet& data,
                                 size_t sampleRows,
                                 size_t lanes,
                                 size_t blockRows);

    Survey(LearningContext& context, size_t sampleRows, size_t lanes, size_t blockRows);

    /// The values in the label column, in order.
    const std::vector<double>& GetClasses() const
    {
        return m_classes;
    }

    uint8_t ClassOf(double label) const
    {
        return std::lower_bound(m_classes.begin(), m_classes.end(), label) - m_classes.begin();
    }

    size_t CountBins(size_t feature) const
    {
        return m_edgeCounts[feature] + 1;
    }

    /// The bits that the feature's bins need.
    uint32_t CountBits(size_t feature) const
    {
        return m_bits[feature];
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
        for (size_t step = (size_t{1} << m_bits[feature]) / 2; step > 0; step /= 2)
        {
            bin += edges[bin + step - 1] < value ? step : 0;
        }
        return bin;
    }

  private:
    void SetEdges(size_t feature, double* values, size_t count);

    std::vector<double> m_classes;
    Storage<double> m_edges; ///< padded with infinity
    std::vector<uint8_t> m_edgeCounts;
    std::vector<uint8_t> m_bits;
};

} // namespace ns3::sew
