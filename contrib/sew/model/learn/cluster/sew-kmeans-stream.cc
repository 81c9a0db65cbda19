// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-annealing.h"
#include "sew-centre-search.h"
#include "sew-kmeans-learner.h"
#include "sew-seeding.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
/// Searches a sample for the best centres, and refines them in a few passes over the file.
class StreamKMeans : public KMeansLearner
{
  public:
    StreamKMeans(const DataSet& dataSet, const TrainingSettings& trainingSettings)
        : KMeansLearner(dataSet, trainingSettings, Holding::SAMPLE)
    {
    }

  private:
    void TrainIn(Workspace& space) override;
};

void
StreamKMeans::TrainIn(Workspace& space)
{
    const bool whole = LoadSample(space, GetLloydWork(), 30);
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
                 1,
                 thin);
}
} // namespace

std::unique_ptr<Learner>
MakeStreamKMeans(const DataSet& data, const TrainingSettings& settings)
{
    return MakeLearner<StreamKMeans>(data, settings);
}

} // namespace ns3::sew
