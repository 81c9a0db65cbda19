// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-bin-edges.h"
#include "sew-packed-data.h"

namespace ns3::sew
{

/// Random forests: `classic`, `rafio` and `stream`. Each tree is a step.
class ForestLearner : public Learner
{
  public:
    ForestLearner(const DataSet& dataSet, const TrainingSettings& trainingSettings);

    void Train() override;

    bool HasModel() const override
    {
        return !m_trees.empty();
    }

    void WriteModel(const ByteSink& sink) const override;

  private:
    /// Where a finished tree lies.
    struct StoredTree
    {
        size_t writer = 0;
        uint64_t begin = 0;
        uint64_t end = 0;
    };

    bool Plan(uint64_t bytes) override;

    void PrepareRefusal() override;

    /// What each lane needs besides its grower's arrays.
    uint64_t GetLaneOverhead() const;

    /// All that a lane of `stream` needs for so many rows.
    uint64_t GetPackedLaneBytes(size_t words, uint64_t rows) const;

    /// Finds the classes, and what the method needs to know of each feature.
    void TakeSurvey();

    /// All rows, column by column, as in-memory libraries hold them.
    void LoadColumns();

    std::vector<std::unique_ptr<TreeGrower>> MakeGrowers();
    void GrowTrees(const std::vector<std::unique_ptr<TreeGrower>>& growers);

    size_t m_classes = 1; ///< at least, until the survey has counted them
    size_t m_blockRows = 0;
    size_t m_passLanes = 1;
    size_t m_sampleRows = 0;
    uint64_t m_treeBytes = 0; ///< for growing trees
    std::optional<Survey> m_survey;
    std::optional<BinEdges> m_edges;
    std::vector<ColumnScale> m_scales; ///< until the packed data takes them
    std::optional<PackedData> m_packed;
    Storage<double> m_values;
    std::vector<TreeWriter> m_writers;
    std::vector<StoredTree> m_trees;
};

} // namespace ns3::sew
