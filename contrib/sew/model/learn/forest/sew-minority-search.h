// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-packed-data.h"

namespace ns3::sew
{

/**
 * Finds the best cut of a node in memory that has few rows outside its main class. No best cut lies
 * among rows of one class. So it sorts just those few, the anchors, and only weighs the others
 * between them: first in buckets, and then one by one where the best cut could lie.
 */
class MinoritySearch
{
  public:
    /// For so many rows outside the main class.
    static uint64_t GetBytes(size_t capacity);

    MinoritySearch(MemoryLedger& ledger, const PackedData& packed, size_t classes, size_t capacity);

    /// Starts on a node and finds its class totals. False if counting in bins would be quicker.
    bool Start(const uint64_t* rows, size_t count, ClassTotals& totals, Work& work);

    /// Offers all cuts of a feature that could be the best, given the bits in which its codes
    /// differ.
    void Try(uint32_t feature, uint64_t varying, PackedCut& best, Work& work);

  private:
    /// A row outside the main class.
    struct Anchor
    {
        uint64_t code;
        uint32_t bucket;
        uint8_t label;
        uint8_t weight;
    };

    /// What lies below a bucket, which is the codes with the same leading bits.
    struct Below
    {
        uint32_t anchors;
        uint32_t main; ///< by weight, if the buckets have been weighed
    };

    /// The most that a cut beside an anchor can score.
    struct Bound
    {
        double score;
        size_t bucket;
    };

    class Sides;

    /// Adds the weight of all rows to their buckets.
    void WeighBuckets(PackedData::Field leading);

    /// Sorts the anchors, and adds up what lies below each bucket. With `gap`, missing values get
    /// an anchor without weight.
    void SortAnchors(PackedData::Field field, PackedData::Field leading, bool gap, Work& work);

    /// Marks the buckets that could hold a cut with more than this score, by their weights. Returns
    /// how many bounds it has kept.
    size_t OpenBuckets(double score, Work& work);

    /// Weighs the given rows that lie just below each anchor, and those equal to it: all, or those
    /// in open buckets.
    template <bool ALL, typename RowAt>
    void CountAround(PackedData::Field field,
                     PackedData::Field leading,
                     size_t count,
                     RowAt rowAt,
                     Work& work);

    /// Offers the cuts on either side of some anchors, as long as less than `movable` weight is on
    /// the left. Takes and returns the main class's weight on the left.
    double Sweep(size_t first,
                 size_t end,
                 double main,
                 double movable,
                 Sides& sides,
                 PackedCut& best) const;

    /// Sweeps the open buckets, and closes them.
    void SweepOpen(size_t bounds, PackedCut& best, Work& work);

    /// Sweeps all anchors, with any missing values on the left and then on the right.
    void SweepAll(bool gap, PackedCut& best, Work& work) const;

    const PackedData& m_packed;
    size_t m_classes;
    Storage<const uint8_t*> m_minority;
    Storage<Anchor> m_unsorted;
    Storage<Anchor> m_anchors;
    Storage<Below> m_below;
    Storage<Bound> m_bounds;
    Storage<bool> m_open;
    Storage<uint32_t> m_around;       ///< two weights for each anchor
    const uint8_t* m_first = nullptr; ///< the node's rows
    size_t m_count = 0;
    size_t m_minorityCount = 0;
    size_t m_anchorCount = 0;
    uint8_t m_main = 0;
    const ClassTotals* m_totals = nullptr;
    double m_total = 0;
    double m_squares = 0; ///< of the totals
};

} // namespace ns3::sew
