// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-class-histogram.h"
#include "sew-packed-data.h"

namespace ns3::sew
{

/**
 * The `stream` method. A node whose packed rows fit is finished in memory. A larger one is counted
 * and divided load by load between two scratch files, as in an external quicksort. The tree is the
 * same either way.
 */
class BinnedGrower : public TreeGrower
{
  public:
    BinnedGrower(LearningContext& context,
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

    /// Draws the node's features. False, after writing it, if the node is a leaf.
    bool StartNode(const NodeRows& node, TreeWriter& writer, Work& work);

    void CountBins(const uint64_t* rows, size_t count, Work& work);
    Cut SearchFewRows(const uint64_t* rows, size_t count, Work& work);
    size_t Partition(uint64_t* rows, size_t count, const Cut& cut, Work& work) const;

    const Survey& m_survey;
    const PackedData& m_packed;
    uint64_t m_dataRows;
    size_t m_classes;
    size_t m_words;
    size_t m_capacity; ///< rows
    Storage<uint64_t> m_rows;
    std::array<BinaryFile, 2> m_files; ///< for nodes at even and odd depth
    ClassHistogram m_histogram;
    FeatureDraw m_draw;
    ClassTotals m_totals{};
    std::vector<uint64_t> m_firstRow;
    std::vector<uint64_t> m_varying;
    std::vector<uint32_t> m_tried;
};

} // namespace ns3::sew
