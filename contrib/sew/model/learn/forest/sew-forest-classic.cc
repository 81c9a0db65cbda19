// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-exact-grower.h"
#include "sew-forest-learner.h"

namespace ns3::sew
{

namespace
{
/// Exact cuts, with all rows in memory.
class ClassicForest : public ForestLearner
{
  public:
    using ForestLearner::ForestLearner;

  private:
    uint64_t GetLeastTreeBytes() const override
    {
        const uint64_t row = sizeof(double) * (data.GetWidth() + 1) + ExactGrower::ROW_BYTES;
        return data.GetRows() * row + GetLaneOverhead();
    }

    void Train() override
    {
        ForestLearner::Train();
        m_values = {};
    }

    Growers MakeGrowers() override;

    /// All rows, column by column, as in-memory libraries hold them.
    void LoadColumns();

    Storage<double> m_values;
};

ForestLearner::Growers
ClassicForest::MakeGrowers()
{
    LoadColumns();
    const uint64_t rows = data.GetRows();
    const uint64_t lanes = (m_treeBytes - sizeof(double) * m_values.GetCount()) /
                           (rows * ExactGrower::ROW_BYTES + GetLaneOverhead());
    Growers growers;
    while (growers.size() < std::min(lanes, CountMostGrowers()))
    {
        growers.push_back(
            std::make_unique<ExactGrower>(*this, *m_survey, m_values.Get(), rows, true));
    }
    return growers;
}

void
ClassicForest::LoadColumns()
{
    const uint64_t rows = data.GetRows();
    const size_t width = data.GetWidth();
    m_values = {ledger, rows * width};
    const Storage<double> block(ledger, data.GetBufferSize(m_blockRows));
    for (uint64_t first = 0; first < rows; first += m_blockRows)
    {
        const size_t count = std::min<uint64_t>(m_blockRows, rows - first);
        data.Read(first, count, block.Get(), work);
        for (size_t column = 0; column < width; ++column)
        {
            for (size_t row = 0; row < count; ++row)
            {
                m_values[column * rows + first + row] = block[row * width + column];
            }
            Touch(m_values.Get(), column * rows + first, count, true, work);
        }
    }
    EndStep();
}
} // namespace

std::unique_ptr<Learner>
MakeClassicForest(const DataSet& data, const TrainingSettings& settings)
{
    return MakeLearner<ClassicForest>(data, settings);
}

} // namespace ns3::sew
