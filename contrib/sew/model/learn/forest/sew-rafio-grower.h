// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-bin-edges.h"
#include "sew-exact-grower.h"

namespace ns3::sew
{

/**
 * RaFIO, as reconstructed from its authors' outline: each node loads only what it needs. It keeps
 * the rows' numbers in memory. After the first tree, it rewrites the rows in the order of that
 * tree's leaves, so that a node's rows tend to share blocks.
 */
class RafioGrower : public TreeGrower
{
  public:
    /// The least that it can work in.
    static uint64_t GetLeastBytes(const DataSet& data, size_t blockRows, size_t classes);

    RafioGrower(LearningContext& context,
                const Survey& survey,
                const BinEdges& edges,
                uint64_t bytes,
                size_t blockRows);

    void Grow(uint64_t seed, TreeWriter& writer, Work& work) override;

  private:
    /// Marks a row number while its node is being divided.
    static constexpr uint32_t GOES_RIGHT = 1U << 31;

    /// Reads a node's rows from storage, in order, and passes each on with its place in the node.
    template <typename Visit>
    void ForEachRow(const NodeRows& node, Work& work, Visit visit);

    void FinishSubtree(const NodeRows& node, TreeWriter& writer, Work& work);
    std::optional<uint64_t> SplitLargeNode(const NodeRows& node, TreeWriter& writer, Work& work);

    /// Reads the node, and finds its classes and the features that vary. It keeps the tried
    /// features' values if `load`, and counts them in bins otherwise.
    void ReadTried(const NodeRows& node, bool load, Work& work);

    Cut SearchLoaded(const NodeRows& node, Work& work);
    Cut SearchBins(Work& work);

    void Reorder(Work& work);

    LearningContext& m_context;
    const Survey& m_survey;
    const BinEdges& m_edges;
    size_t m_width;
    size_t m_classes;
    size_t m_blockRows;
    uint64_t m_seed = 0;
    std::optional<BinaryFile> m_reordered;
    Storage<uint32_t> m_numbers; ///< of the rows on storage, rising within each node
    Storage<double> m_block;
    ClassHistogram m_histogram;
    size_t m_wholeRows; ///< that fit with all their features
    size_t m_partRows;  ///< that fit with the tried features only
    Storage<double> m_values;
    ExactGrower m_exact;
    FeatureDraw m_draw;
    ClassTotals m_totals{};
    std::vector<uint32_t> m_tried;
    std::vector<double> m_firstRow;
    std::vector<uint8_t> m_varies;
    std::pair<double, double> m_range; ///< of the first tried feature in the node
};

} // namespace ns3::sew
