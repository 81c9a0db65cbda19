// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-cut-search.h"
#include "sew-minority-search.h"

namespace ns3::sew
{

/**
 * The `stream` method. A node whose packed rows fit is finished in memory. A larger one is counted
 * and divided load by load between two scratch files, as in an external quicksort. Its cut is the
 * best either way.
 */
class PackedGrower : public TreeGrower
{
  public:
    /// What it takes with room for so many rows of so many words.
    static uint64_t GetBytes(size_t features, size_t classes, size_t words, size_t capacity);

    /// The most rows that it has room for in so many bytes, which must hold one.
    static size_t CountRoom(size_t features, size_t classes, size_t words, uint64_t bytes);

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

    /// Calls the action with each run of a stored node's rows and their count.
    template <typename Action>
    void ForEachLoad(const NodeRows& node, Work& work, Action action);

    /// Adds the bits in which these rows differ from the node's first.
    void NoteVarying(const uint64_t* rows, size_t count, bool first, Work& work);

    /// The same, and adds them to the class totals.
    void Tally(const uint64_t* rows, size_t count, bool first, Work& work);

    /// Calls the action with each feature that the node tries, and its varying bits. False for
    /// none.
    template <typename Action>
    bool DrawFeatures(const NodeRows& node, Action action);

    /// Starts the search in bins on a tallied node. False if the node is a leaf.
    bool StartSearch(const NodeRows& node);

    /// Each of these finds a node's cut, or returns false if it is a leaf.
    bool SearchStored(const NodeRows& node, Work& work);
    bool SearchLoaded(const NodeRows& node, uint64_t* rows, Work& work);
    bool SearchMinority(const NodeRows& node, const uint64_t* rows, Work& work);

    /// Runs the rounds that are left on rows in memory.
    void FinishSearch(const uint64_t* rows, size_t count, Work& work);

    /// Moves the rows on the left of the cut to the front, and returns how many they are.
    size_t Partition(uint64_t* rows, size_t count, Work& work);

    /// Writes the cut, half way between the rows that Partition has met on its two sides.
    void WriteSplit(TreeWriter& writer, Work& work);

    const PackedData& m_packed;
    uint64_t m_dataRows;
    size_t m_classes;
    size_t m_words;
    size_t m_capacity; ///< rows
    size_t m_loadRows; ///< that a stored node is read in, few enough to stay in the cache
    Storage<uint64_t> m_rows;
    std::array<BinaryFile, 2> m_files; ///< for nodes at even and odd depth
    CutSearch m_search;
    MinoritySearch m_minority;
    PackedCut m_cut;
    FeatureDraw m_draw;
    ClassTotals m_totals{};
    std::vector<uint64_t> m_firstRow;
    std::vector<uint64_t> m_varying;
    uint64_t m_belowCut = UINT64_MAX; ///< how far the nearest code on the left is from the limit
    uint64_t m_aboveCut = UINT64_MAX; ///< the same on the right, less one
};

} // namespace ns3::sew
