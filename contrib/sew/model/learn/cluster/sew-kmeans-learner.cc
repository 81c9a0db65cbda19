// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-kmeans-learner.h"

#include "sew-annealing.h"
#include "sew-centre-search.h"
#include "sew-seeding.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>

namespace ns3::sew
{

namespace
{
constexpr size_t MLIO_ITERATIONS = 150;

/// K-MLIO's groups. Returns the group of each partial cluster, and adds up each group's rows.
std::vector<size_t>
GroupPartials(const std::vector<Clusters>& partials,
              double chunkRows,
              std::vector<double>& sizes,
              Work& work)
{
    std::vector<const Cluster*> openers;
    std::vector<size_t> groups;
    for (const Clusters& clusters : partials)
    {
        for (const Cluster& cluster : clusters)
        {
            const auto takes = [&](const Cluster* opener) {
                return (opener->mean - cluster.mean).squaredNorm() <=
                       opener->scatter(0) / chunkRows;
            };
            const size_t group = groups.emplace_back(
                std::find_if(openers.begin(), openers.end(), takes) - openers.begin());
            work.Count(Work::MULTIPLY_ADD, group + 1, cluster.mean.size());
            if (group == openers.size())
            {
                openers.push_back(&cluster);
                sizes.push_back(0);
            }
            sizes[group] += cluster.weight;
        }
    }
    return groups;
}
} // namespace

uint64_t
KMeansLearner::GetExtraLaneBytes() const
{
    return 0;
}

uint64_t
KMeansLearner::GetExtraBytes(uint64_t chunks) const
{
    return settings.method == "k-mlio"
               ? chunks * settings.k * (sizeof(double) * data.GetFeatures() + 160)
               : 0;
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
    if (settings.method == "stream")
    {
        TrainStream(space);
    }
    else if (settings.method == "k-mlio")
    {
        TrainMlio(space);
    }
    else
    {
        space.loader.Load(space.rows, 0, data.GetRows());
        EndStep();
        RunLloyd(space, 300);
    }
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
KMeansLearner::TrainStream(Workspace& space)
{
    const bool whole = LoadSample(space, GetLloydWork());
    const bool thin = !whole && m_chunkRows < 20 * data.GetFeatures() * settings.k;
    const bool plenty =
        data.GetRows() > 20 * uint64_t{m_chunkRows}; // then annealing outdoes any search
    Clusters clusters = thin ? SearchCentres(*this,
                                             space.lloyd,
                                             space.rows,
                                             settings.k,
                                             space.nearest,
                                             plenty ? 0 : SEARCH_ROUNDS)
                             : FitSample(space);
    if (whole)
    {
        return;
    }
    // In the sample, one row that far off would deserve a centre. A cluster that it missed may
    // well be as large as some of its rows stand for.
    const double deserving = GetMergeCost(*this, clusters);
    const double usual = GetError(clusters) / TotalWeight(clusters);
    const double harmful = std::max(deserving, 1e3 * usual);
    if (thin)
    {
        // What the sample and a last pass leave of three passes.
        space.lloyd.SetCutoff(harmful);
        AnnealCentres(*this, space.lloyd, space.loader, space.rows, clusters, 2 - m_samplePasses);
    }
    RefineOnFile(space,
                 space.lloyd,
                 clusters,
                 {usual, std::max(deserving / 8, 10 * usual), harmful},
                 thin);
}

void
KMeansLearner::TrainMlio(Workspace& space)
{
    const auto load = [&](uint64_t chunk) {
        space.loader.Load(space.rows, FirstOf(chunk), FirstOf(chunk + 1) - FirstOf(chunk));
        EndStep();
    };
    // With a deadline this is EK-means: the first chunk's start shows what a chunk can cost.
    const Work start = work;
    load(0);
    const Work loading = work - start;
    std::vector<Clusters> partials{
        SeedCentres(*this, space.rows, settings.k, UsualTrials(settings.k), space.nearest)};
    const Work seeded = work;
    space.lloyd.Converge(space.rows, partials[0], 5, -HUGE_VAL);
    // Chunks differ by up to a row.
    const double larger =
        static_cast<double>(m_chunkRows) / static_cast<double>(space.rows.GetCount());
    const Work iteration = (work - seeded) * 0.2;
    const Work worst = (seeded - start + iteration * (MLIO_ITERATIONS + 1)) * larger;
    // Each chunk is read again for the final one. That one's own load pays for the first's.
    const Work reload = loading * larger;
    const uint64_t kept = 1 + Pace({RemainingWork::TOP,
                                    CountChunks() - 1,
                                    worst + reload,
                                    iteration * (MLIO_ITERATIONS - 5),
                                    worst});
    space.lloyd.Converge(space.rows, partials[0], MLIO_ITERATIONS - 5, 1e-6);
    space.lloyd.improved = nullptr; // no later chunk is better than the first
    facts["chunks"] = 1;

    std::vector<uint64_t> chunks{0};
    const auto finalWork = [&] {
        return worst + (reload + iteration) * static_cast<double>(chunks.size() - 1);
    };
    while (chunks.size() < kept && Pace({RemainingWork::SLOWEST_THAT_FITS,
                                         kept - chunks.size(),
                                         worst + reload,
                                         finalWork()}) > 0)
    {
        load(chunks.emplace_back(chunks.size() * CountChunks() /
                                 kept)); // spread out, in case the file is sorted
        partials.push_back(RunLloyd(space, MLIO_ITERATIONS));
        progress = static_cast<double>(chunks.size()) / static_cast<double>(kept + 1);
        facts["chunks"] = static_cast<double>(chunks.size());
    }
    if (chunks.size() > 1)
    {
        Pace({RemainingWork::SLOWEST_THAT_FITS, 0, {}, finalWork()});
        LoadFinalChunk(space, chunks, partials);
        Publish(RunLloyd(space, MLIO_ITERATIONS));
    }
}

void
KMeansLearner::LoadFinalChunk(Workspace& space,
                              const std::vector<uint64_t>& chunks,
                              const std::vector<Clusters>& partials)
{
    std::vector<double> sizes;
    const auto groups = GroupPartials(partials, static_cast<double>(m_chunkRows), sizes, work);
    facts["groups"] = static_cast<double>(sizes.size());
    // Every so-manyth row of each group. Rounding up in each group must still leave room.
    const size_t spare = std::min(sizes.size(), m_chunkRows / 2);
    const double share =
        static_cast<double>(m_chunkRows - spare) / std::accumulate(sizes.begin(), sizes.end(), 0.0);
    std::vector<double> credit;
    while (credit.size() < sizes.size())
    {
        credit.push_back(random.Uniform());
    }

    size_t taken = 0;
    std::vector<uint32_t> labels(space.loader.GetBlockRows());
    for (size_t chunk = 0; chunk < partials.size(); ++chunk)
    {
        // Each row's partial cluster is found again, since N labels would not fit.
        space.lloyd.Prepare(partials[chunk]);
        const uint64_t end = FirstOf(chunks[chunk] + 1);
        for (uint64_t first = FirstOf(chunks[chunk]); first < end; first += labels.size())
        {
            const size_t count = std::min<uint64_t>(labels.size(), end - first);
            space.lloyd.Add(0,
                            space.loader.ReadBlock(0, first, count, work),
                            0,
                            count,
                            work,
                            labels.data());
            for (size_t row = 0; row < count; ++row)
            {
                double& owed = credit[groups[chunk * settings.k + labels[row]]];
                owed += share;
                if (owed >= 1 && taken < m_chunkRows)
                {
                    owed -= 1;
                    space.rows.Set(taken++,
                                   1,
                                   space.loader.GetRaw(0) + row * data.GetWidth(),
                                   data.GetWidth());
                }
            }
        }
        EndStep();
    }
    space.rows.SetCount(taken);
    space.lloyd.ForgetStrays();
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
