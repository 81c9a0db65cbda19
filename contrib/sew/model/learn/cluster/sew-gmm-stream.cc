// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-gmm-learner.h"

namespace ns3::sew
{

namespace
{
/// Searches a sample for the best mixture, and refines it in a few passes over the file.
class StreamGmm : public GmmLearner
{
  public:
    StreamGmm(const DataSet& dataSet, const TrainingSettings& trainingSettings)
        : GmmLearner(dataSet, trainingSettings, Holding::SAMPLE)
    {
    }

  private:
    void TrainIn(Workspace& space) override
    {
        const bool whole = LoadSample(space, GetEmWork(), EM_ITERATIONS);
        Clusters clusters = FitSample(space);
        if (!whole)
        {
            m_em->Broaden(clusters);
            // Some 9 and 45 deviations: no normal row is that far out.
            const auto d = static_cast<double>(data.GetFeatures());
            RefineOnFile(space, *m_em, clusters, {d / 2, 40 + 1.5 * d, 1000 + 10 * d}, 10);
        }
    }
};
} // namespace

std::unique_ptr<Learner>
MakeStreamGmm(const DataSet& data, const TrainingSettings& settings)
{
    return MakeLearner<StreamGmm>(data, settings);
}

} // namespace ns3::sew
