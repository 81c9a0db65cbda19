// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-cluster-learner.h"

namespace ns3::sew
{

/// What the methods of K-means share: the model's file, and how to search a sample.
class KMeansLearner : public ClusterLearner
{
  public:
    using ClusterLearner::ClusterLearner;

    void WriteModel(const ByteSink& sink) const override;

  protected:
    Clusters FitSample(Workspace& space) override;

  private:
    /// The method. Each iteration of the workspace's Lloyd fitter publishes its clusters.
    virtual void TrainIn(Workspace& space) = 0;

    void Train() final;
    uint64_t GetExtraLaneBytes() const override;
    uint64_t GetExtraBytes(uint64_t chunks) const override;
    uint64_t GetSampleRows() const override;
    double GetSmallGain(const Clusters& clusters) const override;
    double GetGain(const Clusters& before, const Clusters& after) const override;
};

// The methods, each a LearnerMethod::Factory.
std::unique_ptr<Learner> MakeStreamKMeans(const DataSet& data, const TrainingSettings& settings);
std::unique_ptr<Learner> MakeClassicKMeans(const DataSet& data, const TrainingSettings& settings);
std::unique_ptr<Learner> MakeMlioKMeans(const DataSet& data, const TrainingSettings& settings);

} // namespace ns3::sew
