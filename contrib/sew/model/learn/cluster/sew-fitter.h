// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-moments.h"
#include "sew-row-loader.h"

namespace ns3::sew
{

/// The loop that Lloyd's algorithm and EM share: give rows to clusters, then estimate the clusters
/// again.
class Fitter
{
  public:
    /// `moments` is the number of second moments that a cluster has.
    Fitter(LearningContext& context, size_t lanes, size_t maxClusters, size_t moments);
    virtual ~Fitter() = default;

    static uint64_t GetLaneBytes(size_t maxClusters, size_t features, size_t moments);

    /// Sets the clusters that rows are given to, and forgets all rows.
    void Prepare(const Clusters& clusters);

    /// Gives rows to the clusters. `first` starts a tile. If not null, `labels` gets each row's
    /// cluster, and `misfits` its squared distance from it; in a mixture, half of Mahalanobis'.
    void Add(size_t lane,
             const TiledRows& rows,
             size_t first,
             size_t end,
             Work& work,
             uint32_t* labels = nullptr,
             double* misfits = nullptr);

    /// Estimates the clusters from the rows added; one without rows keeps its mean. Returns the
    /// rows' loss: squared distances, or the negative log-likelihood.
    double Collect(Clusters& clusters);

    /// One iteration over the rows, or over one of so many interleaved parts. Returns their loss
    /// before it.
    double Iterate(const TiledRows& rows, Clusters& clusters, size_t part = 0, size_t parts = 1);

    /// Iterates, a step each time, until the gain is within the tolerance. It gives up sooner if
    /// the loss falls too slowly to get below `goal`. Returns the last loss.
    double Converge(const TiledRows& rows,
                    Clusters& clusters,
                    size_t iterations,
                    double tolerance,
                    double goal = HUGE_VAL);

    /// The rows that fitted worst since the last call, the worst first.
    std::vector<Eigen::VectorXd> TakeStrays();

    void ForgetStrays();

    /// The misfit of the worst stray.
    double GetWorstMisfit() const;

    /// Rows whose misfit is above this join no cluster. One far row that the sample missed would
    /// otherwise drag a cluster away while it has met few rows.
    void SetCutoff(double misfit)
    {
        m_cutoff = misfit;
    }

    /// One pass over the file in scattered blocks, which moves the clusters after each batch.
    /// Returns the rows' loss as it met them.
    double Refine(RowLoader& loader, Clusters& clusters);

    /// Hears of the clusters after each iteration or batch, if set.
    std::function<void(const Clusters&)> improved;

  protected:
    /// At most KERNEL_ROWS rows, and what is found of each.
    struct Batch
    {
        const double* tiles;
        const double* weights; ///< null if each row counts once
        size_t count;
        double* labels;
        double* misfits;
    };

    /// Notes how badly a row in a tile fits, and says whether that is past the cutoff.
    bool IsHeldOut(size_t lane, const double* row, double misfit)
    {
        Lane& own = m_lanes[lane];
        if (misfit > own.misfits[own.mildest])
        {
            NoteStray(own, row, misfit);
        }
        return misfit > m_cutoff;
    }

    LearningContext& m_context;
    const Kernels& m_kernels = GetAvailableKernels()[0];
    const size_t m_features;
    const size_t m_stride; ///< of a cluster's sums: weight, offsets from its centre, second moments
    size_t m_count = 0;    ///< clusters
    std::vector<double> m_centres;

  private:
    virtual void DoPrepare(const Clusters& clusters) = 0;

    /// Returns the rows' loss.
    virtual double DoAdd(size_t lane, const Batch& batch, double* sums, Work& work) = 0;

    /// The scatter about the old centre, from a cluster's second moments.
    virtual Eigen::MatrixXd Unpack(const double* moments) const = 0;

    /// How much better one loss is than another, on the scale of tolerances.
    virtual double GetGain(double before, double after, double rows) const = 0;

    /// Mends the clusters after an iteration. True if it changed them.
    virtual bool Repair(Clusters& clusters);

    static constexpr size_t STRAYS = 8; ///< in each lane

    struct alignas(128) Lane
    {
        Storage<double> sums;
        double loss = 0;
        bool used = false;
        Storage<double> strays;
        std::array<double, STRAYS> misfits{};
        size_t mildest = 0; ///< the stray to replace next
    };

    void NoteStray(Lane& lane, const double* row, double misfit) const;

    double m_cutoff = HUGE_VAL;

    std::vector<Lane> m_lanes;
    bool m_repaired = false;
};

} // namespace ns3::sew
