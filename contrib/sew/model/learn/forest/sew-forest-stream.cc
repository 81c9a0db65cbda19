// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-forest-learner.h"
#include "sew-packed-grower.h"

namespace ns3::sew
{

namespace
{
constexpr uint64_t LEAST_LANE_ROWS = 128; ///< of the widest that there can be

/// Packs the rows into few bits each, and grows the trees from those.
class StreamForest : public ForestLearner
{
  public:
    using ForestLearner::ForestLearner;

  private:
    /// All that a lane needs for so many rows.
    uint64_t GetPackedLaneBytes(size_t words, uint64_t rows) const
    {
        return GetLaneOverhead() +
               PackedGrower::GetBytes(data.GetFeatures(), m_classes, words, rows);
    }

    uint64_t GetLeastTreeBytes() const override
    {
        return GetPackedLaneBytes(PackedData::CountMostWords(data.GetFeatures()), LEAST_LANE_ROWS);
    }

    Survey::SampleSink PrepareSurvey() override
    {
        m_scales.resize(data.GetFeatures());
        return [this](size_t feature, const double* values, size_t count) {
            m_scales[feature] = {values, count, data.GetRows()};
        };
    }

    Growers MakeGrowers() override;

    std::vector<ColumnScale> m_scales; ///< until the packed data takes them
    std::optional<PackedData> m_packed;
};

ForestLearner::Growers
StreamForest::MakeGrowers()
{
    const uint64_t rows = data.GetRows();
    m_packed.emplace(*this, *m_survey, std::move(m_scales), m_passLanes, m_blockRows, m_treeBytes);
    // A lane's memory depends on the budget alone, and never on the threads, so the work does
    // not either.
    const size_t words = m_packed->GetWords();
    const auto sample = static_cast<uint64_t>(0.6322 * static_cast<double>(rows) +
                                              3 * std::sqrt(static_cast<double>(rows))) +
                        4096;
    const uint64_t fewest =
        m_treeBytes < 2 * GetPackedLaneBytes(words, 8 * LEAST_LANE_ROWS) ? 1 : 2;
    const uint64_t lanes =
        std::clamp<uint64_t>(m_treeBytes / GetPackedLaneBytes(words, sample), fewest, MAX_LANES);
    const auto capacity =
        std::min<uint64_t>({rows,
                            sample,
                            PackedGrower::CountRoom(data.GetFeatures(),
                                                    m_classes,
                                                    words,
                                                    m_treeBytes / lanes - GetLaneOverhead())});
    Growers growers;
    while (growers.size() < std::min(lanes, CountMostGrowers()))
    {
        growers.push_back(std::make_unique<PackedGrower>(*this, *m_survey, *m_packed, capacity));
    }
    return growers;
}
} // namespace

std::unique_ptr<Learner>
MakeStreamForest(const DataSet& data, const TrainingSettings& settings)
{
    return MakeLearner<StreamForest>(data, settings);
}

} // namespace ns3::sew
