// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-survey.h"

namespace ns3::sew
{

/// What the methods of random forests share: the memory plan, the survey, the loop over trees, each
/// of which is a step, and the model's file. A method supplies the growers.
class ForestLearner : public Learner
{
  public:
    ForestLearner(const DataSet& dataSet, const TrainingSettings& trainingSettings);

    bool HasModel() const override
    {
        return !m_trees.empty();
    }

    void WriteModel(const ByteSink& sink) const override;

  protected:
    using Growers = std::vector<std::unique_ptr<TreeGrower>>;

    void Train() override;

    /// What each lane needs besides its grower's arrays.
    uint64_t GetLaneOverhead() const;

    /// More growers than this would stand idle.
    uint64_t CountMostGrowers() const;

    size_t m_classes = 1; ///< at least, until the survey has counted them
    size_t m_blockRows = 0;
    size_t m_passLanes = 1;
    uint64_t m_treeBytes = 0; ///< for growing trees
    std::optional<Survey> m_survey;

  private:
    /// Where a finished tree lies.
    struct StoredTree
    {
        size_t writer = 0;
        uint64_t begin = 0;
        uint64_t end = 0;
    };

    /// The room for what the method keeps of the features; by default, that of packed data.
    virtual uint64_t GetFeatureBytes() const;

    /// The least `m_treeBytes` with which one lane can grow a tree.
    virtual uint64_t GetLeastTreeBytes() const = 0;

    /// Returns what is to take each feature's sample; by default, nothing.
    virtual Survey::SampleSink PrepareSurvey();

    /// One for each lane, within `m_treeBytes`. The survey has been taken.
    virtual Growers MakeGrowers() = 0;

    bool Plan(uint64_t bytes) override;
    void PrepareRefusal() override;
    void GrowTrees(const Growers& growers);

    size_t m_sampleRows = 0;
    std::vector<TreeWriter> m_writers;
    std::vector<StoredTree> m_trees;
};

// The methods, each a LearnerMethod::Factory.
std::unique_ptr<Learner> MakeStreamForest(const DataSet& data, const TrainingSettings& settings);
std::unique_ptr<Learner> MakeClassicForest(const DataSet& data, const TrainingSettings& settings);
std::unique_ptr<Learner> MakeRafioForest(const DataSet& data, const TrainingSettings& settings);

} // namespace ns3::sew
