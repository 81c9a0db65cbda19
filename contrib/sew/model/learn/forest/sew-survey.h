// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-tree.h"

#include <algorithm>

namespace ns3::sew
{

/// What one pass tells of a forest's data: its classes, and a sample of each feature.
class Survey
{
  public:
    /// Takes a feature's sample, sorted. It holds the least and the largest value of all rows, and
    /// a missing one if there is any. Several threads may call it, each for other features.
    using SampleSink = std::function<void(size_t feature, const double* values, size_t count)>;

    /// What it keeps afterwards.
    static constexpr uint64_t BYTES = MAX_CLASSES * sizeof(double);

    /// While it runs, it also takes a sample, and a block for each lane.
    static uint64_t GetPassBytes(const DataSet& data,
                                 size_t sampleRows,
                                 size_t lanes,
                                 size_t blockRows);

    /// Only the values in the label column, in order, with one small block of memory.
    static std::vector<double> FindClasses(LearningContext& context);

    /// The sink may be empty.
    Survey(LearningContext& context,
           size_t sampleRows,
           size_t lanes,
           size_t blockRows,
           const SampleSink& sink);

    /// The values in the label column, in order.
    const std::vector<double>& GetClasses() const
    {
        return m_classes;
    }

    uint8_t ClassOf(double label) const
    {
        return std::lower_bound(m_classes.begin(), m_classes.end(), label) - m_classes.begin();
    }

  private:
    std::vector<double> m_classes;
};

} // namespace ns3::sew
