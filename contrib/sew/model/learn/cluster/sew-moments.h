// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <Eigen/Core>
#include <vector>

namespace ns3::sew
{

/// What is known of one cluster's rows.
struct Cluster
{
    double weight = 0; ///< rows, in whole or in part
    Eigen::VectorXd mean;

    /// The sum of products of offsets from the mean: all of them (d x d), the squares (d x 1), or
    /// the squares' sum (1 x 1).
    Eigen::MatrixXd scatter;

    /// Pools the other's rows, each counted `share` times, with these. The distance between the two
    /// means adds to the scatter.
    void Add(const Cluster& other, double share = 1);

    /// Adds `factor` times the products of an offset to the scatter.
    void AddProducts(const Eigen::VectorXd& offset, double factor);
};

using Clusters = std::vector<Cluster>;

/// The squared distances of all rows from their means, for clusters that keep only that sum.
double GetError(const Clusters& clusters);

/// The sum of the weights.
double TotalWeight(const Clusters& clusters);

} // namespace ns3::sew
