// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-annealing.h"

#include "sew-centre-search.h"

#include <algorithm>

namespace ns3::sew
{

void
AnnealCentres(LearningContext& context,
              LloydFitter& lloyd,
              RowLoader& loader,
              TiledRows& rows,
              Clusters& clusters,
              double passes)
{
    constexpr size_t BATCH_ROWS_PER_CLUSTER = 24;
    const size_t k = clusters.size();
    const size_t extra = k / 2;
    const auto sampled = static_cast<double>(rows.GetCount());
    const BlockOrder order(context.data.GetRows(),
                           std::clamp(rows.GetCount() / (2 * k), size_t{1}, loader.GetBlockRows()),
                           context.random);
    const uint64_t perLoad = rows.GetCount() / order.GetBlockRows();
    const auto places = static_cast<uint64_t>(passes * static_cast<double>(order.GetCount()));
    const size_t batches =
        std::max<size_t>(1, rows.GetCount() / (BATCH_ROWS_PER_CLUSTER * (k + extra))) | 1;
    SplitWorst(context, clusters, extra);
    Clusters batch;
    for (uint64_t place = 0; place + perLoad <= places; place += perLoad)
    {
        const double time = static_cast<double>(place + perLoad) / static_cast<double>(places);
        // In rows, and the same for every centre: a small cluster with a shorter memory would die
        // of noise.
        const double memory = 55 * std::pow(11, time);
        loader.Load(rows, order, place, place + perLoad);
        // Reading is what is limited, and a second sweep gains more than it overfits.
        for (size_t phase = 0; phase < 2 * batches; ++phase)
        {
            batch = clusters;
            lloyd.Iterate(rows,
                          batch,
                          phase % batches,
                          batches); // every so-manyth tile, which mixes a sorted file
            for (size_t i = 0; i < clusters.size(); ++i)
            {
                const double kept = std::min(memory, clusters[i].weight);
                clusters[i].mean +=
                    (batch[i].mean - clusters[i].mean) *
                    (batch[i].weight > 0 ? batch[i].weight / (kept + batch[i].weight)
                                         : kept < 1e-3);
                clusters[i].weight =
                    clusters[i].weight * (1 - 0.5 / static_cast<double>(batches)) + batch[i].weight;
            }
        }
        const size_t wanted = k + static_cast<size_t>(static_cast<double>(extra) *
                                                      std::clamp((0.95 - time) / 0.6, 0.0, 1.0));
        if (clusters.size() > wanted)
        {
            MergeDown(context, clusters, wanted);
        }
        context.progress = 0.2 + 0.5 * time;
        context.EndStep();
    }
    MergeDown(context, clusters, k);
    const double scale = sampled / TotalWeight(clusters);
    for (Cluster& cluster : clusters)
    {
        cluster.weight *= scale;
    }
}

} // namespace ns3::sew
