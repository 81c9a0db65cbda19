// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-cluster-learner.h"

namespace ns3::sew
{

/// K-means: `classic`, `k-mlio` and `stream`.
class KMeansLearner : public ClusterLearner
{
  public:
    using ClusterLearner::ClusterLearner;

    void Train() override;
    void WriteModel(const ByteSink& sink) const override;

  private:
    uint64_t GetExtraLaneBytes() const override;
    uint64_t GetExtraBytes(uint64_t chunks) const override;
    uint64_t GetSampleRows() const override;
    Clusters FitSample(Workspace& space) override;
    double GetSmallGain(const Clusters& clusters) const override;
    double GetGain(const Clusters& before, const Clusters& after) const override;

    void TrainStream(Workspace& space);
    void TrainMlio(Workspace& space);

    /// The first row of a chunk.
    uint64_t FirstOf(uint64_t chunk) const
    {
        return data.GetRows() * chunk / CountChunks();
    }

    /// Fills memory with rows from each group of the chunks' partial clusters, in proportion to its
    /// size.
    void LoadFinalChunk(Workspace& space,
                        const std::vector<uint64_t>& chunks,
                        const std::vector<Clusters>& partials);
};

} // namespace ns3::sew
