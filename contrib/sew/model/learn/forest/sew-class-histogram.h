// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-tree.h"

namespace ns3::sew
{

constexpr size_t MAX_BINS = 256;

/// The weight of each class in each bin of some features, and the best cut between bins.
class ClassHistogram
{
  public:
    /// The bins that have any weight.
    using BinSet = std::array<uint64_t, MAX_BINS / 64>;

    /// The side that a scan gives to the rows with a missing value.
    enum Missing : uint8_t
    {
        NONE, ///< the node has none, so they would go to the heavier side
        LEFT,
        RIGHT,
    };

    /// A bin within which a cut might beat the best so far.
    struct OpenBin
    {
        uint32_t slot;
        uint16_t bin;
        Missing missing;
        double bound; ///< that no cut within it can score more than
    };

    static uint64_t GetBytes(size_t slots, size_t classes)
    {
        return classes * GetStride(slots) * sizeof(uint32_t);
    }

    /// It has a slot for each feature that is counted at once.
    ClassHistogram(MemoryLedger& ledger, size_t slots, size_t classes);

    /// Starts on a node. Only the classes that are present get columns, which deep in a tree are
    /// few. With `allClasses`, a class's column is its own number.
    void Start(const ClassTotals& totals, bool allClasses = false);

    /// A class's count of a slot's first bin is at this offset from the slot. Its other bins
    /// follow.
    uint32_t OffsetOf(uint8_t label) const
    {
        return m_offsetOf[label];
    }

    /// The counts are zero to begin with. Slots lie MAX_BINS apart.
    uint32_t* GetSlot(size_t slot) const
    {
        return &m_counts[slot * MAX_BINS];
    }

    BinSet FindUsed(size_t slot, size_t bins) const;

    /// Offers every cut between the used bins of a slot that holds all rows. If `gappy`, its first
    /// bin is for missing values, which are tried on both sides. Returns the last bin on the left
    /// of the best cut, or MAX_BINS if `cut` took none. If `open` is not null, it gets the open
    /// bins.
    uint32_t ScanAll(size_t slot,
                     BinSet used,
                     bool gappy,
                     Cut& cut,
                     std::vector<OpenBin>* open,
                     Work& work) const;

    /// The same for some of the rows. `before` has the columns of those to their left, or is null
    /// for none. All others are to their right.
    uint32_t Scan(size_t slot,
                  const BinSet& used,
                  const uint32_t* before,
                  Missing missing,
                  Cut& cut,
                  std::vector<OpenBin>* open,
                  Work& work) const;

    /// Adds up the slot's bins from `first` to before `end`, by column.
    void AddBins(size_t slot,
                 size_t first,
                 size_t end,
                 std::vector<uint32_t>& sums,
                 Work& work) const;

    void Clear(size_t slot, const BinSet& used);

    /// The node's weight.
    double GetTotal() const
    {
        return m_total;
    }

  private:
    /// From one column to the next. A little is added, so that they do not share places in a cache.
    static size_t GetStride(size_t slots)
    {
        return slots * MAX_BINS + 16;
    }

    Storage<uint32_t> m_counts;
    size_t m_stride;
    size_t m_classes;
    size_t m_columns = 0;
    std::array<uint32_t, MAX_CLASSES> m_offsetOf{};
    ClassTotals m_totals{}; ///< by column
    double m_total = 0;
};

} // namespace ns3::sew
