// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-mixture-search.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <utility>

namespace ns3::sew
{

namespace
{
/// A component, with a chance in proportion to its weight.
size_t
DrawComponent(LearningContext& context, const Clusters& clusters)
{
    double left = context.random.Uniform() * TotalWeight(clusters);
    size_t index = 0;
    for (; index + 1 < clusters.size() && left >= clusters[index].weight; ++index)
    {
        left -= clusters[index].weight;
    }
    return index;
}

/// Pools a component with the one that explains its rows best: the cheaper of two such, drawn at
/// random.
void
MergeOne(LearningContext& context, const EmFitter& em, Clusters& clusters)
{
    std::tuple<double, size_t, size_t> cheapest{HUGE_VAL, 0, 1};
    for (int draw = 0; draw < 2; ++draw)
    {
        const size_t from = context.random.Below(clusters.size());
        for (size_t to = 0; to < clusters.size(); ++to)
        {
            if (to != from)
            {
                const double cost =
                    clusters[from].weight * em.GetDivergence(clusters[from], clusters[to]);
                cheapest = std::min(cheapest, {cost, from, to});
            }
        }
        context.EndStep();
    }
    const auto [cost, from, to] = cheapest;
    clusters[to].Add(clusters[from]);
    clusters.erase(clusters.begin() + static_cast<ptrdiff_t>(from));
}

/// Halves a random component along a random direction, so that the halves together keep its mean
/// and covariance.
void
SplitOne(LearningContext& context, const EmFitter& em, Clusters& clusters)
{
    Cluster& cluster = clusters[DrawComponent(context, clusters)];
    const Eigen::MatrixXd covariance = em.GetCovariance(cluster);
    Eigen::VectorXd offset(covariance.rows());
    std::generate(offset.begin(), offset.end(), [&context] { return context.random.Normal(); });
    offset *= 0.8 / offset.norm();
    offset = covariance.cols() == 1 ? Eigen::VectorXd(covariance.cwiseSqrt().cwiseProduct(offset))
                                    : Eigen::VectorXd(covariance.llt().matrixL() * offset);
    cluster.weight /= 2;
    cluster.scatter = cluster.weight * covariance;
    cluster.AddProducts(offset, -cluster.weight);
    Cluster twin = cluster;
    cluster.mean -= offset;
    twin.mean += offset;
    clusters.push_back(std::move(twin));
}

/// The components with too few rows for a covariance. They fit those spuriously well.
ptrdiff_t
CountSpikes(const Clusters& clusters)
{
    return std::count_if(clusters.begin(), clusters.end(), [](const Cluster& cluster) {
        return cluster.weight < 2 * static_cast<double>(cluster.scatter.cols() + 1);
    });
}
} // namespace

void
SearchMixtures(LearningContext& context,
               EmFitter& em,
               const TiledRows& rows,
               Clusters& best,
               double loss,
               const std::function<double(Clusters&, double goal)>& converge)
{
    constexpr int MOST_ROUNDS = 15;
    constexpr int PATIENCE = 5;
    // A trial must gain more than one component could by fitting the sample's noise.
    const double margin =
        rows.GetTotalWeight() * std::max(2e-3,
                                         static_cast<double>(em.CountParameters()) /
                                             static_cast<double>(rows.GetCount()) / 2);
    const auto publish = std::exchange(em.improved, nullptr);
    for (int round = 0, failures = 0; round < MOST_ROUNDS && failures < PATIENCE && best.size() > 1;
         ++round)
    {
        Clusters trial = best;
        MergeOne(context, em, trial);
        SplitOne(context, em, trial);
        const double reached = converge(trial, loss - margin);
        if (reached < loss - margin && CountSpikes(trial) <= CountSpikes(best))
        {
            best = std::move(trial);
            loss = reached;
            failures = 0;
            if (publish)
            {
                publish(best);
            }
        }
        else
        {
            ++failures;
        }
    }
    em.improved = publish;
}

} // namespace ns3::sew
