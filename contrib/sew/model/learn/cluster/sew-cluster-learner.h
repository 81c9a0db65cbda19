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
    /// Which rows a method has in memory at a time.
    enum class Holding
    {
        ALL,
        CHUNK,
        SAMPLE, ///< weighted, and searched with spare clusters
    };

    ClusterLearner(const DataSet& dataSet,
                   const TrainingSettings& trainingSettings,
                   Holding holding);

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

    /// What a row's misfit says of the sample that the clusters were fitted to.
    struct Misfits
    {
        double usual;
        double suspect; ///< beyond this, the row may be of a cluster that the sample missed
        double harmful; ///< and beyond this, it would drag its own cluster away
    };

    void Publish(const Clusters& clusters);

    /// Seeds by k-means++ and runs Lloyd's algorithm on the rows in memory.
    Clusters RunLloyd(Workspace& space, size_t iterations);

    /// Loads the sample, and says what work to expect. True if the sample is all rows. `perRow` is
    /// what one iteration of the method takes for a row, and a search takes up to `iterations`.
    bool LoadSample(Workspace& space, const Work& perRow, double iterations);

    /// Says that so many searches of a sample and passes over the file may be left.
    void ExpectAhead(double searches, double passes);

    /// Refines clusters from the sample over all rows, until they settle; if they are `annealed`,
    /// one pass will do. Where the sample proves a poor one, it starts again from a better.
    /// The first pass may gain `noise` small gains and still count as settled.
    void RefineOnFile(Workspace& space,
                      Fitter& fitter,
                      Clusters& clusters,
                      const Misfits& misfits,
                      double noise,
                      bool annealed = false);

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

    /// Whether the rows in memory may be a weighted sample.
    bool NeedsWeights() const;

    /// What each lane and the whole need, besides Lloyd's algorithm, with chunks of this size.
    virtual uint64_t GetExtraLaneBytes() const = 0;
    virtual uint64_t GetExtraBytes(uint64_t chunks) const = 0;

    /// The rows that a sample should have.
    virtual uint64_t GetSampleRows() const = 0;

    /// The best clusters that a search can find for the rows in memory.
    virtual Clusters FitSample(Workspace& space) = 0;

    /// A gain in the loss of all rows that is not worth another pass.
    virtual double GetSmallGain(const Clusters& clusters) const = 0;

    /// The loss of all rows that moving the clusters has saved.
    virtual double GetGain(const Clusters& before, const Clusters& after) const = 0;

    /// Fits other clusters to a stratified sample, and takes them if they do better on all rows.
    /// Returns the loss that they save.
    double Challenge(Workspace& space, Fitter& fitter, Clusters& clusters, double usual);

    Holding m_holding;
    Work m_searchWork; ///< the worst case of a sample's search
    Work m_passWork;
    Work m_stepWork;
    size_t m_blockRows = 0;
    uint64_t m_modelBytes = 0;
};

} // namespace ns3::sew
