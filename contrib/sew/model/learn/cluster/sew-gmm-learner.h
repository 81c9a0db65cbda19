// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-cluster-learner.h"
#include "sew-em-fitter.h"

namespace ns3::sew
{

/// Gaussian mixtures: `classic`, `pigmmalion` with its variants `partial` and `incremental`, and
/// `stream`.
class GmmLearner : public ClusterLearner
{
  public:
    using ClusterLearner::ClusterLearner;

    /// PIGMMaLION's number of increments, from the first one's share of unsure rows (alpha) and its
    /// smallest weight over its largest (beta).
    static uint64_t CountIncrements(uint64_t available, double alpha, double beta);

    void Train() override;
    void WriteModel(const ByteSink& sink) const override;

  private:
    uint64_t GetExtraLaneBytes() const override;
    uint64_t GetExtraBytes(uint64_t chunks) const override;
    uint64_t GetSampleRows() const override;
    Clusters FitSample(Workspace& space) override;
    double GetSmallGain(const Clusters& clusters) const override;
    double GetGain(const Clusters& before, const Clusters& after) const override;

    /// Ten K-means iterations, then up to 100 of EM, on the rows in memory.
    Clusters Fit(Workspace& space);

    /// What an iteration of EM takes for a row.
    Work GetEmWork() const;

    void TrainIncrements(Workspace& space);
    void TrainStream(Workspace& space);

    /// Pools each component with the running model's most similar one, one to one.
    void MergeInto(Clusters& model, const Clusters& increment);

    std::optional<EmFitter> m_em;
};

} // namespace ns3::sew
