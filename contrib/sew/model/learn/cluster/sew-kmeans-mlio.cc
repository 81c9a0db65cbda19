// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-kmeans-learner.h"
#include "sew-seeding.h"

#include <algorithm>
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

/// K-MLIO: clusters each chunk, and then a final chunk that is drawn from their clusters.
class MlioKMeans : public KMeansLearner
{
  public:
    MlioKMeans(const DataSet& dataSet, const TrainingSettings& trainingSettings)
        : KMeansLearner(dataSet, trainingSettings, Holding::CHUNK)
    {
    }

  private:
    uint64_t GetExtraBytes(uint64_t chunks) const override
    {
        return chunks * settings.k * (sizeof(double) * data.GetFeatures() + 160);
    }

    void TrainIn(Workspace& space) override;

    /// The first row of a chunk.
    uint64_t FirstOf(uint64_t chunk) const
    {
        return data.GetRows() * chunk / CountChunks();
    }

    /// Fills memory with rows from each group of the chunks' partial clusters, in proportion to its
    /// size.
    void LoadFinalChunk(Workspace& space,
                        const std::vector<uint64_t>& chunks,
                        const std::vector<Clusters>& partials);
};

void
MlioKMeans::TrainIn(Workspace& space)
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
MlioKMeans::LoadFinalChunk(Workspace& space,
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
} // namespace

std::unique_ptr<Learner>
MakeMlioKMeans(const DataSet& data, const TrainingSettings& settings)
{
    return MakeLearner<MlioKMeans>(data, settings);
}

} // namespace ns3::sew
