// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-cluster-learner.h"
#include "sew-em-fitter.h"

namespace ns3::sew
{

/// What the methods of Gaussian mixtures share: EM, the model's file, and how to search a sample.
class GmmLearner : public ClusterLearner
{
  public:
    using ClusterLearner::ClusterLearner;

    /// PIGMMaLION's number of increments, from the first one's share of unsure rows (alpha) and its
    /// smallest weight over its largest (beta).
    static uint64_t CountIncrements(uint64_t available, double alpha, double beta);

    void WriteModel(const ByteSink& sink) const override;

  protected:
    static constexpr size_t EM_ITERATIONS = 100; ///< at most, in one fit

    uint64_t GetExtraBytes(uint64_t chunks) const override;
    Clusters FitSample(Workspace& space) override;

    /// Ten K-means iterations, then EM, on the rows in memory.
    Clusters Fit(Workspace& space);

    /// The same after loading all rows.
    void FitAllRows(Workspace& space);

    /// What an iteration of EM takes for a row.
    Work GetEmWork() const;

    std::optional<EmFitter> m_em;

  private:
    /// The method. Each iteration of `m_em` publishes its clusters.
    virtual void TrainIn(Workspace& space) = 0;

    void Train() final;
    uint64_t GetExtraLaneBytes() const override;
    uint64_t GetSampleRows() const override;
    double GetSmallGain(const Clusters& clusters) const override;
    double GetGain(const Clusters& before, const Clusters& after) const override;
};

// The methods, each a LearnerMethod::Factory.
std::unique_ptr<Learner> MakeStreamGmm(const DataSet& data, const TrainingSettings& settings);
std::unique_ptr<Learner> MakeClassicGmm(const DataSet& data, const TrainingSettings& settings);
std::unique_ptr<Learner> MakePigmmalionGmm(const DataSet& data, const TrainingSettings& settings);
std::unique_ptr<Learner> MakePartialGmm(const DataSet& data, const TrainingSettings& settings);
std::unique_ptr<Learner> MakeIncrementalGmm(const DataSet& data, const TrainingSettings& settings);

} // namespace ns3::sew
