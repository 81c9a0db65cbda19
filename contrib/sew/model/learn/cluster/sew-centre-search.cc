// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-centre-search.h"

#include "sew-seeding.h"

#include <algorithm>
#include <utility>

namespace ns3::sew
{

namespace
{
/// The cheapest merge for one cluster, by Ward's criterion: the squared error that it adds.
struct Merge
{
    double cost = HUGE_VAL;
    size_t with = 0;
};

Merge
CheapestMerge(LearningContext& context, const Clusters& clusters, size_t index)
{
    Merge best;
    const Cluster& a = clusters[index];
    for (size_t other = 0; other < clusters.size(); ++other)
    {
        const Cluster& b = clusters[other];
        const double cost = a.weight * b.weight / std::max(1.0, a.weight + b.weight) *
                            (a.mean - b.mean).squaredNorm();
        best = other != index && cost < best.cost ? Merge{cost, other} : best;
    }
    context.work.Count(Work::MULTIPLY_ADD, clusters.size(), a.mean.size());
    return best;
}

} // namespace

double
MergeDown(LearningContext& context, Clusters& clusters, size_t k)
{
    std::vector<Merge> merges;
    for (size_t i = 0; i < clusters.size(); ++i)
    {
        merges.push_back(CheapestMerge(context, clusters, i));
    }
    double cost = 0;
    while (clusters.size() > k)
    {
        const size_t a = std::min_element(merges.begin(),
                                          merges.end(),
                                          [](Merge x, Merge y) { return x.cost < y.cost; }) -
                         merges.begin();
        const auto [kept, gone] = std::minmax({a, merges[a].with});
        cost += merges[a].cost;
        clusters[kept].Add(clusters[gone]);
        std::swap(clusters[gone], clusters.back());
        std::swap(merges[gone], merges.back());
        clusters.pop_back();
        merges.pop_back();
        for (size_t i = 0; i < clusters.size();
             ++i) // a merge never brings a cluster closer to a third
        {
            if (i == kept || merges[i].with == kept || merges[i].with == gone)
            {
                merges[i] = CheapestMerge(context, clusters, i);
            }
            else if (merges[i].with == clusters.size())
            {
                merges[i].with = gone;
            }
        }
    }
    return cost;
}

void
SplitWorst(LearningContext& context, Clusters& clusters, size_t count)
{
    std::stable_sort(clusters.begin(), clusters.end(), [](const Cluster& a, const Cluster& b) {
        return a.scatter(0) > b.scatter(0);
    });
    for (size_t i = 0; i < count; ++i)
    {
        clusters[i].weight /= 2;
        clusters[i].scatter /= 2;
        Cluster twin = clusters[i];
        const double spread =
            std::sqrt(std::max(0.0, twin.scatter(0)) / std::max(1.0, twin.weight) /
                      static_cast<double>(twin.mean.size()));
        for (Eigen::Index j = 0; j < twin.mean.size(); ++j)
        {
            const double nudge = 0.1 * spread * (context.random.Uniform() - 0.5);
            twin.mean[j] += nudge;
            clusters[i].mean[j] -= nudge;
        }
        clusters.push_back(std::move(twin));
    }
}

size_t
CountSearchClusters(size_t k)
{
    return k + (k + 1) / 2;
}

Clusters
SearchCentres(LearningContext& context,
              LloydFitter& lloyd,
              const TiledRows& rows,
              size_t k,
              const Storage<double>& nearest,
              int rounds)
{
    const auto publish =
        std::exchange(lloyd.improved, nullptr); // only the best of k clusters is a model
    const auto settle = [&](Clusters& clusters, size_t before, size_t after) {
        lloyd.Converge(rows, clusters, before, 1e-4);
        MergeDown(context, clusters, k);
        lloyd.Converge(rows, clusters, after, 1e-4);
    };
    Clusters best = SeedCentres(context, rows, CountSearchClusters(k), 1, nearest);
    settle(best, 4, 4);
    if (publish)
    {
        publish(best);
    }
    // A search over few rows is cheap, and can afford to fail more often.
    const double iteration =
        static_cast<double>(rows.GetCount()) * static_cast<double>(k * context.data.GetFeatures());
    const int patience = iteration < 1e6 ? 8 : iteration < 4e6 ? 4 : 2;
    const size_t count = std::min((k + 1) / 2, 2 + k / 6);
    for (int round = 0, failures = 0; round < rounds && failures < patience && k > 1; ++round)
    {
        // Splitting mends the large clusters, and seeding finds small ones that lie apart.
        const size_t more = failures % 4 < 2 ? count : (count + 1) / 2;
        Clusters trial = best;
        if (failures % 2 == 0)
        {
            SplitWorst(context, trial, more);
        }
        else
        {
            trial = SeedCentres(context, rows, k + more, 2, nearest, trial);
        }
        settle(trial, 5, 2);
        if (GetError(trial) > (1 - 3e-4) * GetError(best) || GetError(best) <= 0)
        {
            ++failures;
        }
        best = GetError(trial) < GetError(best) ? trial : best;
    }
    lloyd.improved = publish;
    return best;
}

double
GetMergeCost(LearningContext& context, const Clusters& clusters)
{
    double cost = HUGE_VAL;
    for (size_t i = 0; i < clusters.size(); ++i)
    {
        cost = std::min(cost, CheapestMerge(context, clusters, i).cost);
    }
    return cost;
}

} // namespace ns3::sew
