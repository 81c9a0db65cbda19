// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-data-set.h"
#include "ns3/sew-hash-random.h"

namespace ns3::sew
{

/**
 * Gaussian clusters of equal size with a given separation, after Qiu and Joe (2006). Eigenvalues
 * start uniform on [1, 10]. The centres are a simplex, or random if there are too many for one,
 * scaled until the closest pair has the separation. Each other covariance then grows until its
 * nearest neighbour has it too.
 */
class ClusterGenerator
{
  public:
    /// One cluster, in d dimensions.
    struct Gaussian
    {
        std::vector<double> mean;
        std::vector<double> covariance; ///< d x d
    };

    /// The index in the direction that separates best: from -1, through 0 for touching, towards 1.
    static double GetSeparation(const Gaussian& a, const Gaussian& b);

    /// `separation` is between -1 and 1. `names` spells the first three arguments in messages.
    ClusterGenerator(size_t clusters,
                     size_t features,
                     double separation,
                     uint64_t seed,
                     const SettingNames& names = {});

    /// The truth to compare a model with, in the order of the labels.
    const std::vector<Gaussian>& GetClusters() const
    {
        return m_clusters;
    }

    /// Draws a row's features, and returns its cluster.
    size_t Draw(double* row);

    /// Draws rows with their clusters as labels, into a scratch file.
    DataSet Store(uint64_t rows, const std::filesystem::path& scratch = {});

  private:
    std::vector<Gaussian> m_clusters;
    std::vector<std::vector<double>> m_factors; ///< Cholesky's
    RandomSequence m_random;
};

} // namespace ns3::sew
