// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-forest-learner.h"
#include "sew-rafio-grower.h"

namespace ns3::sew
{

namespace
{
/// RaFIO: large nodes are cut at fixed bins from storage, and small ones exactly in memory.
class RafioForest : public ForestLearner
{
  public:
    using ForestLearner::ForestLearner;

  private:
    uint64_t GetFeatureBytes() const override
    {
        return BinEdges::GetBytes(data.GetFeatures());
    }

    uint64_t GetLeastTreeBytes() const override
    {
        return RafioGrower::GetLeastBytes(data, m_blockRows, m_classes) + GetLaneOverhead();
    }

    Survey::SampleSink PrepareSurvey() override
    {
        m_edges.emplace(ledger, data.GetFeatures());
        return [this](size_t feature, const double* values, size_t count) {
            m_edges->Set(feature, values, count);
        };
    }

    Growers MakeGrowers() override
    {
        Growers growers;
        growers.push_back(std::make_unique<RafioGrower>(*this,
                                                        *m_survey,
                                                        *m_edges,
                                                        m_treeBytes - GetLaneOverhead(),
                                                        m_blockRows));
        return growers;
    }

    std::optional<BinEdges> m_edges;
};
} // namespace

std::unique_ptr<Learner>
MakeRafioForest(const DataSet& data, const TrainingSettings& settings)
{
    return MakeLearner<RafioForest>(data, settings);
}

} // namespace ns3::sew
