// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-cluster-learner.h"

#include "sew-centre-search.h"
#include "sew-seeding.h"
#include "sew-stratified-sample.h"

#include <algorithm>

namespace ns3::sew
{

ClusterLearner::ClusterLearner(const DataSet& dataSet,
                               const TrainingSettings& trainingSettings,
                               Holding holding)
    : Learner(dataSet, trainingSettings),
      m_holding(holding)
{
    if (settings.k == 0 || settings.k > data.GetRows())
    {
        Fail(settings.NameOf("k"),
             '=',
             settings.k,
             " is not from 1 to the ",
             data.GetRows(),
             " rows of ",
             data.GetName());
    }
}

ClusterLearner::Workspace::Workspace(ClusterLearner& learner)
    : models(learner.ledger, learner.m_modelBytes),
      loader(learner, learner.m_lanes, learner.m_blockRows),
      lloyd(learner, learner.m_lanes, learner.CountClusters()),
      rows(learner.ledger, learner.m_chunkRows, learner.data.GetFeatures(), learner.NeedsWeights()),
      nearest(learner.ledger, learner.m_chunkRows)
{
}

size_t
ClusterLearner::CountClusters() const
{
    return m_holding == Holding::SAMPLE ? CountSearchClusters(settings.k) : settings.k;
}

bool
ClusterLearner::NeedsWeights() const
{
    return m_holding == Holding::SAMPLE && m_chunkRows < data.GetRows();
}

uint64_t
ClusterLearner::CountChunks() const
{
    return (data.GetRows() + m_chunkRows - 1) / m_chunkRows;
}

bool
ClusterLearner::Plan(uint64_t bytes)
{
    const uint64_t rows = data.GetRows();
    const uint64_t d = data.GetFeatures();
    const uint64_t blockBytes = std::min<uint64_t>(bytes / 256, 64 << 10);
    m_blockRows = TiledRows::RoundUp(
        std::clamp<uint64_t>(blockBytes / (sizeof(double) * data.GetWidth()), 1, rows / 256 + 1));
    const uint64_t lane = RowLoader::GetLaneBytes(data, m_blockRows) +
                          Fitter::GetLaneBytes(CountClusters(), d, 1) + GetExtraLaneBytes();
    m_lanes = std::clamp<uint64_t>(std::min(bytes / 4 / lane, rows / 256), 1, MAX_LANES);

    const uint64_t least =
        m_holding == Holding::ALL ? rows : std::min<uint64_t>(rows, std::max(256U, 8 * settings.k));
    const uint64_t wanted = m_holding == Holding::SAMPLE
                                ? std::min(rows, GetSampleRows())
                                : (rows + settings.chunks - 1) / settings.chunks;
    if (wanted < least)
    {
        Fail(settings.NameOf("chunks"),
             ": ",
             settings.chunks,
             " chunks would have fewer than ",
             least,
             " rows each");
    }
    // Smaller chunks are more chunks, and what is kept of each leaves still less room.
    for (m_chunkRows = wanted; m_chunkRows >= least;)
    {
        m_modelBytes = 6 * CountClusters() * (sizeof(double) * d + 128) +
                       GetExtraBytes(CountChunks()) +
                       (NeedsWeights() ? StratifiedSample::GetBytes(settings.k) : 0);
        const uint64_t fixed = m_lanes * lane + m_modelBytes + TILE_ROWS * d * sizeof(double);
        const uint64_t room =
            bytes > fixed ? (bytes - fixed) / (sizeof(double) * (d + (NeedsWeights() ? 2 : 1))) : 0;
        if (room >= m_chunkRows)
        {
            return true;
        }
        m_chunkRows = room;
    }
    return false;
}

void
ClusterLearner::Publish(const Clusters& clusters)
{
    m_model = clusters;
    facts["clusters"] = static_cast<double>(
        std::count_if(clusters.begin(), clusters.end(), [](const Cluster& cluster) {
            return cluster.weight > 1e-6;
        }));
}

Clusters
ClusterLearner::RunLloyd(Workspace& space, size_t iterations)
{
    Clusters clusters =
        SeedCentres(*this, space.rows, settings.k, UsualTrials(settings.k), space.nearest);
    space.lloyd.Converge(space.rows, clusters, iterations, 1e-6);
    return clusters;
}

Work
ClusterLearner::GetLloydWork() const
{
    Work row;
    row.Count(Work::MULTIPLY_ADD, settings.k + 1, data.GetFeatures());
    return row;
}

bool
ClusterLearner::LoadSample(Workspace& space, const Work& perRow, double iterations)
{
    const auto rows = static_cast<double>(data.GetRows());
    const auto sample = static_cast<double>(m_chunkRows);
    Work reading;
    reading.Count(Work::TALLY, rows, data.GetWidth());
    reading.bytesRead = data.GetBytes();
    reading.seeks =
        data.GetRows() / m_blockRows * (data.IsByColumn() ? data.GetWidth() + 1 : 1) + 1;
    m_passWork = reading + perRow * rows;
    // Bounds, with merging's cost taken as 6k more rows. A step is an iteration, two sweeps over a
    // load, or a batch of a pass.
    const Work iteration = GetLloydWork() * (1.5 * (sample + 6.0 * settings.k));
    m_searchWork = iteration * 100 + perRow * (sample * iterations);
    m_stepWork =
        iteration * 3 + perRow * sample +
        m_passWork * (1.0 / 32 + (sample + static_cast<double>(m_lanes * m_blockRows)) / rows);
    Work sampling = reading;
    sampling.seeks = std::min<uint64_t>(m_chunkRows, data.GetBytes() / 8192);
    // Scattered blocks are a worse sample of a sorted file, but take only one load.
    const bool hurry =
        Pace({RemainingWork::TOP, 1, sampling, m_searchWork}) == 0 && m_chunkRows < data.GetRows();
    Expect(sampling + m_searchWork + m_passWork * 3, m_stepWork);
    PaceNextStep();
    if (hurry)
    {
        const BlockOrder order(data.GetRows(),
                               std::clamp<size_t>(m_chunkRows / 64, 1, m_blockRows),
                               random);
        space.loader.Load(space.rows, order, 0, m_chunkRows / order.GetBlockRows());
        EndStep();
    }
    else
    {
        m_samplePasses = space.loader.Sample(space.rows, m_chunkRows);
    }
    facts["sample_rows"] = static_cast<double>(m_chunkRows);
    progress = 0.2;
    return m_chunkRows == data.GetRows();
}

void
ClusterLearner::ExpectAhead(double searches, double passes)
{
    Expect(m_searchWork * searches + m_passWork * passes, m_stepWork);
}

void
ClusterLearner::RefineOnFile(Workspace& space,
                             Fitter& fitter,
                             Clusters& clusters,
                             const Misfits& misfits,
                             double noise,
                             bool annealed)
{
    constexpr int MOST_CHALLENGES = 3;
    constexpr int MOST_PASSES = 10;
    constexpr double FEW_ROWS = 20;
    const auto refine = [&](double cutoff) {
        const Clusters before = clusters;
        fitter.SetCutoff(cutoff);
        fitter.Refine(space.loader, clusters);
        fitter.SetCutoff(HUGE_VAL);
        ++facts["passes"];
        return GetGain(before, clusters) / GetSmallGain(clusters);
    };
    const bool scant = std::any_of(clusters.begin(), clusters.end(), [](const Cluster& cluster) {
        return cluster.weight > 0 && cluster.weight < FEW_ROWS;
    });
    // Most of what the first pass gains is the sample's noise, which leaves little for a second.
    bool settled = !(refine(misfits.harmful) > noise) || annealed;
    if (scant || fitter.GetWorstMisfit() > misfits.suspect)
    {
        settled = false;
        for (int round = 0; round < MOST_CHALLENGES; ++round)
        {
            ExpectAhead(1, 4);
            if (Challenge(space, fitter, clusters, misfits.usual) <= GetSmallGain(clusters))
            {
                break;
            }
        }
    }
    for (int pass = 1; pass < MOST_PASSES && !settled; ++pass)
    {
        ExpectAhead(0, 2);
        settled = !(refine(HUGE_VAL) > 1);
    }
}

double
ClusterLearner::Challenge(Workspace& space, Fitter& fitter, Clusters& clusters, double usual)
{
    const double loss = StratifiedSample(*this, space.rows, m_chunkRows, settings.k)
                            .Draw(fitter, space.loader, clusters, usual);
    Publish(clusters);
    const auto publish = std::exchange(fitter.improved, nullptr); // until it has won
    Clusters rival = FitSample(space);
    const double saved = loss - fitter.Refine(space.loader, rival);
    fitter.improved = publish;
    facts["passes"] += 2;
    if (saved > 0)
    {
        clusters = std::move(rival);
        Publish(clusters);
    }
    return saved;
}

} // namespace ns3::sew
