// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-lloyd-fitter.h"

#include <algorithm>

namespace ns3::sew
{

LloydFitter::LloydFitter(LearningContext& context, size_t lanes, size_t maxClusters)
    : Fitter(context, lanes, maxClusters, 1)
{
}

void
LloydFitter::DoPrepare(const Clusters& /* clusters */)
{
}

double
LloydFitter::DoAdd(size_t lane, const Batch& batch, double* sums, Work& work)
{
    const size_t d = m_features;
    const auto [tiles, weights, count, labels, distances] = batch;
    m_kernels.nearest(tiles, count, d, m_centres.data(), m_count, labels, distances);

    double loss = 0;
    for (size_t row = 0; row < count; ++row)
    {
        const auto label = static_cast<size_t>(static_cast<int>(labels[row]));
        const double* __restrict x = tiles + row / TILE_ROWS * TILE_ROWS * d + row % TILE_ROWS;
        const double* __restrict centre = &m_centres[label * d];
        double* __restrict sum = sums + label * m_stride;
        if (IsHeldOut(lane, x, distances[row]))
        {
            continue;
        }
        const double distance = distances[row];
        const auto add = [&](double weight) {
            sum[0] += weight;
            for (size_t j = 0; j < d; ++j)
            {
                sum[1 + j] += weight * (x[j * TILE_ROWS] - centre[j]);
            }
            sum[1 + d] += weight * distance;
            loss += weight * distance;
        };
        weights == nullptr ? add(1) : add(weights[row]); // a constant saves the products
    }
    work.Count(Work::MULTIPLY_ADD, count, m_count + 1, d);
    return loss;
}

Eigen::MatrixXd
LloydFitter::Unpack(const double* moments) const
{
    return Eigen::MatrixXd::Constant(1, 1, *moments);
}

double
LloydFitter::GetGain(double before, double after, double /* rows */) const
{
    return before > 0 ? 1 - after / before : 0;
}

bool
LloydFitter::Repair(Clusters& clusters)
{
    // If every row fits exactly, there are fewer distinct rows than clusters, and an empty one
    // stays so.
    if (std::all_of(clusters.begin(), clusters.end(), [](const Cluster& cluster) {
            return cluster.weight > 0;
        }))
    {
        ForgetStrays();
        return false;
    }
    const auto strays = TakeStrays();
    auto next = strays.begin();
    for (Cluster& cluster : clusters)
    {
        if (cluster.weight == 0 && next != strays.end())
        {
            cluster.mean = *next++;
        }
    }
    return next != strays.begin();
}

} // namespace ns3::sew
