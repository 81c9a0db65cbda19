// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-moments.h"

namespace ns3::sew
{

void
Cluster::Add(const Cluster& other, double share)
{
    const double added = share * other.weight;
    if (added <= 0)
    {
        return;
    }
    const Eigen::VectorXd offset = other.mean - mean;
    scatter += share * other.scatter;
    AddProducts(offset, weight * added / (weight + added));
    mean = weight > 0 ? Eigen::VectorXd(mean + added / (weight + added) * offset) : other.mean;
    weight += added;
}

void
Cluster::AddProducts(const Eigen::VectorXd& offset, double factor)
{
    if (scatter.size() == 1)
    {
        scatter(0) += factor * offset.squaredNorm();
    }
    else if (scatter.cols() == 1)
    {
        scatter += factor * offset.cwiseAbs2();
    }
    else
    {
        scatter += factor * offset.lazyProduct(offset.transpose());
    }
}

double
GetError(const Clusters& clusters)
{
    double error = 0;
    for (const Cluster& cluster : clusters)
    {
        error += cluster.scatter(0);
    }
    return error;
}

double
TotalWeight(const Clusters& clusters)
{
    double total = 0;
    for (const Cluster& cluster : clusters)
    {
        total += cluster.weight;
    }
    return total;
}

} // namespace ns3::sew
