// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-kmeans-learner.h"

namespace ns3::sew
{

namespace
{
/// k-means++ and Lloyd's algorithm, with all rows in memory.
class ClassicKMeans : public KMeansLearner
{
  public:
    ClassicKMeans(const DataSet& dataSet, const TrainingSettings& trainingSettings)
        : KMeansLearner(dataSet, trainingSettings, Holding::ALL)
    {
    }

  private:
    void TrainIn(Workspace& space) override
    {
        space.loader.Load(space.rows, 0, data.GetRows());
        EndStep();
        RunLloyd(space, 300);
    }
};
} // namespace

std::unique_ptr<Learner>
MakeClassicKMeans(const DataSet& data, const TrainingSettings& settings)
{
    return MakeLearner<ClassicKMeans>(data, settings);
}

} // namespace ns3::sew
