// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-gmm-learner.h"

namespace ns3::sew
{

namespace
{
/// EM with all rows in memory.
class ClassicGmm : public GmmLearner
{
  public:
    ClassicGmm(const DataSet& dataSet, const TrainingSettings& trainingSettings)
        : GmmLearner(dataSet, trainingSettings, Holding::ALL)
    {
    }

  private:
    void TrainIn(Workspace& space) override
    {
        FitAllRows(space);
    }
};
} // namespace

std::unique_ptr<Learner>
MakeClassicGmm(const DataSet& data, const TrainingSettings& settings)
{
    return MakeLearner<ClassicGmm>(data, settings);
}

} // namespace ns3::sew
