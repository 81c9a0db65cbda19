// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-cut-search.h"

namespace ns3::sew
{

/**
 * The `stream` method. A node whose packed rows fit is finished in memory. A larger one is counted
 * and divided load by load between two scratch files, as in an external quicksort. The tree is the
 * same either way.
 */
class PackedGrower : public TreeGrower
{
  public:
    PackedGrower(LearningContext& context,
                 const Survey& survey,
                 const PackedData& packed,
                 size_t capacity);

    void Grow(uint64_t seed, TreeWriter& writer, Work& work) override;

  private:
    /// Brings the bootstrap sample into memory or, failing that, into the first file. Returns its
    /// rows.
    uint64_t Bootstrap(uint64_t seed, bool& inMemory, Work& work);

    std::optional<uint64_t> VisitStored(const NodeRows& node, TreeWriter& writer, Work& work);
    std::optional<uint64_t> VisitLoaded(const NodeRows& node, TreeWriter& writer, Work& work);

    /// Adds rows to the class totals, and to the bits in which they differ from the first.
    void Tally(const uint64_t* rows, size_t count, bool first, Work& work);

    /// Tallies a node and searches for its cut. False, after writing it, if the node is a leaf.
    /// `forEachLoad` calls its argument with each run of the node's rows and their count.
    template <typename ForEachLoad>
    bool FindCut(const NodeRows& node, ForEachLoad forEachLoad, TreeWriter& writer, Work& work);

    /// Moves the rows on the left of the cut to the front, and returns how many they are.
    size_t Partition(uint64_t* rows, size_t count, Work& work);

    /// Writes the cut, half way between the rows that Partition has met on its two sides.
    void WriteSplit(TreeWriter& writer, Work& work) const;

    const PackedData& m_packed;
    uint64_t m_dataRows;
    size_t m_classes;
    size_t m_words;
    size_t m_capacity; ///< rows
    Storage<uint64_t> m_rows;
    std::array<BinaryFile, 2> m_files; ///< for nodes at even and odd depth
    CutSearch m_search;
    FeatureDraw m_draw;
    ClassTotals m_totals{};
    std::vector<uint64_t> m_firstRow;
    std::vector<uint64_t> m_varying;
    uint64_t m_belowCut = 0; ///< how far the nearest code on the left is from the limit
    uint64_t m_aboveCut = 0; ///< the same on the right, less one
};

} // namespace ns3::sew
