// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-survey.h"

namespace ns3::sew
{

/// The weight of each class in each bin of some features, and the best cut between bins.
class ClassHistogram
{
  public:
    /// The bins that have any weight.
    using BinSet = std::array<uint64_t, Survey::MAX_BINS / 64>;

    static uint64_t GetBytes(size_t slots, size_t classes)
    {
        return slots * classes * Survey::MAX_BINS * sizeof(uint32_t);
    }

    /// It has a slot for each feature that is counted at once.
    ClassHistogram(MemoryLedger& ledger, size_t slots, size_t classes);

    /// Starts on a node. Only the classes that are present get columns, which deep in a tree are
    /// few. With `allClasses`, a class's column is its own number.
    void Start(const ClassTotals& totals, bool allClasses = false);

    size_t GetColumns() const
    {
        return m_columns;
    }

    uint8_t ColumnOf(uint8_t label) const
    {
        return m_columnOf[label];
    }

    /// The counts, by bin and then column. They are zero to begin with.
    uint32_t* GetSlot(size_t slot) const
    {
        return &m_counts[slot * m_columns * Survey::MAX_BINS];
    }

    BinSet FindUsed(size_t slot, size_t bins) const;

    /// Offers every cut between used bins, and clears them. The threshold is a bin.
    void Scan(size_t slot, const BinSet& used, uint32_t feature, Cut& cut, Work& work);

    /// The best cut over all slots, each of which holds the tried feature of its place.
    Cut ScanAll(const std::vector<uint32_t>& tried, const Survey& survey, Work& work);

  private:
    template <size_t COLUMNS>
    void ScanColumns(uint32_t* counts, const BinSet& used, uint32_t feature, Cut& cut) const;

    Storage<uint32_t> m_counts;
    size_t m_classes;
    size_t m_columns = 0;
    std::array<uint8_t, MAX_CLASSES> m_columnOf{};
    std::array<double, MAX_CLASSES> m_totals{};
    double m_total = 0;
};

} // namespace ns3::sew
