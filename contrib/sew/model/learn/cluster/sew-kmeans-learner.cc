// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-kmeans-learner.h"

#include "sew-centre-search.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

uint64_t
KMeansLearner::GetExtraLaneBytes() const
{
    return 0;
}

uint64_t
KMeansLearner::GetExtraBytes(uint64_t /* chunks */) const
{
    return 0;
}

uint64_t
KMeansLearner::GetSampleRows() const
{
    // Enough for each cluster, and a larger share of the file where iterations are cheap.
    const uint64_t cheap = 2'000'000 / (uint64_t{settings.k} * data.GetFeatures());
    return std::max<uint64_t>(
        {16'000, 250 * uint64_t{settings.k}, std::min<uint64_t>(cheap, 50'000)});
}

void
KMeansLearner::Train()
{
    Workspace space(*this);
    space.lloyd.improved = [this](const Clusters& clusters) { Publish(clusters); };
    TrainIn(space);
}

Clusters
KMeansLearner::FitSample(Workspace& space)
{
    const bool whole = m_chunkRows == data.GetRows();
    Clusters clusters = SearchCentres(*this, space.lloyd, space.rows, settings.k, space.nearest);
    space.lloyd.Converge(space.rows, clusters, whole ? 300 : 30, whole ? 1e-7 : 1e-4);
    return clusters;
}

double
KMeansLearner::GetSmallGain(const Clusters& clusters) const
{
    return 1e-3 * GetError(clusters);
}

double
KMeansLearner::GetGain(const Clusters& before, const Clusters& after) const
{
    double gain = 0;
    for (size_t i = 0; i < after.size(); ++i)
    {
        gain += after[i].weight * (after[i].mean - before[i].mean).squaredNorm();
    }
    return gain;
}

void
KMeansLearner::WriteModel(const ByteSink& sink) const
{
    nlohmann::json document = DescribeModel();
    for (const Cluster& cluster : m_model)
    {
        document["centers"].push_back(
            std::vector<double>(cluster.mean.begin(), cluster.mean.end()));
    }
    document["clusters"] = static_cast<uint64_t>(facts.at("clusters"));
    sink(Dump(document));
}

} // namespace ns3::sew
