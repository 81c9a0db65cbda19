// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-lloyd-fitter.h"

namespace ns3::sew
{

/// What K-means and Gaussian mixtures share: the memory plan, a chunk of rows, and the best model
/// so far.
class ClusterLearner : public Learner
{
  public:
    ClusterLearner(const DataSet& dataSet, const TrainingSettings& trainingSettings);

    bool HasModel() const override
    {
        return !m_model.empty();
    }

  protected:
    /// The buffers of a run.
    struct Workspace
    {
        explicit Workspace(ClusterLearner& learner);

        MemoryLedger::Claim models;
        RowLoader loader;
        LloydFitter lloyd;
        TiledRows rows;
        Storage<double> nearest; ///< a value for each row
    };

    void Publish(const Clusters& clusters);

    /// Seeds by k-means++ and runs Lloyd's algorithm on the rows in memory.
    Clusters RunLloyd(Workspace& space, size_t iterations);

    /// Loads the sample that `stream` starts from, and says what work to expect. True if the sample
    /// is all rows. `perRow` is what one iteration of the method takes for a row.
    bool LoadSample(Workspace& space, const Work& perRow);

    /// What an iteration of Lloyd's algorithm takes for a row.
    Work GetLloydWork() const;

    /// The chunks that the data is cut into. They are equal, so none is short.
    uint64_t CountChunks() const;

    size_t m_lanes = 1;
    size_t m_chunkRows = 0;    ///< the rows that are in memory at a time
    double m_samplePasses = 0; ///< the share of the file that sampling read
    Clusters m_model;

  private:
    bool Plan(uint64_t bytes) override;
    size_t CountClusters() const;

    /// What each lane and the whole need, besides Lloyd's algorithm, with chunks of this size.
    virtual uint64_t GetExtraLaneBytes() const = 0;
    virtual uint64_t GetExtraBytes(uint64_t chunks) const = 0;

    /// The rows that `stream` would like in its sample.
    virtual uint64_t GetSampleRows() const = 0;

    size_t m_blockRows = 0;
    uint64_t m_modelBytes = 0;
};

} // namespace ns3::sew
