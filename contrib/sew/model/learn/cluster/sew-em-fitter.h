// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-fitter.h"

namespace ns3::sew
{

/// Expectation-maximisation for a mixture of Gaussians.
class EmFitter : public Fitter
{
  public:
    EmFitter(LearningContext& context, size_t lanes, size_t components, bool full);

    static uint64_t GetLaneBytes(size_t components, size_t features, bool full);

    /// Makes components of K-means' clusters, from the rows nearest to each. The first call also
    /// sets the floor of each variance.
    Clusters Start(const TiledRows& rows, Clusters centres);

    /// Draws the covariance of each component that has few rows towards the mean one. It would
    /// otherwise be too narrow to win their like.
    void Broaden(Clusters& clusters) const;

    /// The cluster's covariance, which is positive definite: d x d, or its diagonal. This is the
    /// one place that repairs covariances.
    Eigen::MatrixXd GetCovariance(const Cluster& cluster) const;

    /// The Kullback-Leibler divergence of `from` from `to`.
    double GetDivergence(const Cluster& from, const Cluster& to) const;

    /// Of one component.
    size_t CountParameters() const
    {
        return m_stride;
    }

    /// Of the rows since Prepare, those whose largest responsibility is under 0.99.
    double CountUnsure() const;

  private:
    struct alignas(128) Scratch
    {
        Storage<double> values;
        double unsure = 0;
    };

    void DoPrepare(const Clusters& clusters) override;
    double DoAdd(size_t lane, const Batch& batch, double* sums, Work& work) override;
    Eigen::MatrixXd Unpack(const double* moments) const override;
    double GetGain(double before, double after, double rows) const override;
    void SetFloor(const Clusters& clusters);

    bool m_full;
    size_t m_moments;
    Eigen::VectorXd m_floor; ///< added to each variance; empty until Start
    std::vector<double> m_whitening;
    std::vector<double> m_constants;
    std::vector<Scratch> m_scratch;
};

} // namespace ns3::sew
