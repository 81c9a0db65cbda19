// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-forest-learner.h"

#include "sew-packed-grower.h"
#include "sew-rafio-grower.h"

#include <atomic>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

namespace
{
constexpr uint64_t LEAST_LANE_ROWS = 128; ///< of the widest that there can be
} // namespace

ForestLearner::ForestLearner(const DataSet& dataSet, const TrainingSettings& trainingSettings)
    : Learner(dataSet, trainingSettings)
{
    if (!data.HasLabels() || settings.trees == 0)
    {
        Fail("a forest needs labelled data and at least one tree");
    }
    if (data.GetRows() > INT32_MAX)
    {
        Fail(data.GetName(), " has more than the ", INT32_MAX, " rows that a forest can take");
    }
    m_classes = std::clamp<size_t>(data.GetSchema().labels.size(), 1, MAX_CLASSES);
}

void
ForestLearner::PrepareRefusal()
{
    // Numbers as labels are otherwise counted only in the survey.
    if (!m_survey && data.GetSchema().labels.empty())
    {
        m_classes = Survey::FindClasses(*this).size();
    }
}

uint64_t
ForestLearner::GetLaneOverhead() const
{
    return TreeWriter::BUFFER_BYTES + 8192 + 24 * data.GetWidth();
}

uint64_t
ForestLearner::GetPackedLaneBytes(size_t words, uint64_t rows) const
{
    return GetLaneOverhead() + PackedGrower::GetBytes(data.GetFeatures(), m_classes, words, rows);
}

bool
ForestLearner::Plan(uint64_t bytes)
{
    const uint64_t d = data.GetFeatures();
    const uint64_t columns =
        settings.method == "rafio" ? BinEdges::GetBytes(d) : PackedData::GetBytes(d);
    const uint64_t kept = Survey::BYTES + columns + sizeof(StoredTree) * settings.trees;
    if (bytes <= kept)
    {
        return false;
    }
    m_treeBytes = bytes - kept;
    const uint64_t row = sizeof(double) * data.GetWidth();
    m_blockRows = std::clamp<uint64_t>(std::min<uint64_t>(m_treeBytes / 128, 64 << 10) / row,
                                       1,
                                       data.GetRows());
    m_passLanes = std::clamp<uint64_t>(
        std::min(m_treeBytes / 16 / (data.GetBufferSize(m_blockRows) * sizeof(double)),
                 data.GetRows() / 256),
        1,
        MAX_LANES);
    const uint64_t pass = Survey::GetPassBytes(data, 0, m_passLanes, m_blockRows);
    m_sampleRows =
        std::min<uint64_t>({data.GetRows(),
                            32'768,
                            (m_treeBytes - std::min(pass, m_treeBytes)) / (sizeof(double) * d)});
    if (m_sampleRows < std::min<uint64_t>(data.GetRows(), 256))
    {
        return false;
    }
    if (settings.method == "classic")
    {
        return m_treeBytes >=
               data.GetRows() * (row + sizeof(double) + ExactGrower::ROW_BYTES) + GetLaneOverhead();
    }
    if (settings.method == "rafio")
    {
        return m_treeBytes >=
               RafioGrower::GetLeastBytes(data, m_blockRows, m_classes) + GetLaneOverhead();
    }
    return m_treeBytes >= GetPackedLaneBytes(PackedData::CountMostWords(d), LEAST_LANE_ROWS);
}

void
ForestLearner::Train()
{
    TakeSurvey();
    m_classes = m_survey->GetClasses().size();
    facts["classes"] = static_cast<double>(m_classes);
    FitMemory(); // again, now that the classes are known
    GrowTrees(MakeGrowers());
    m_values = {};
}

void
ForestLearner::TakeSurvey()
{
    Survey::SampleSink sink;
    if (settings.method == "rafio")
    {
        m_edges.emplace(ledger, data.GetFeatures());
        sink = [this](size_t feature, const double* values, size_t count) {
            m_edges->Set(feature, values, count);
        };
    }
    else if (settings.method == "stream")
    {
        m_scales.resize(data.GetFeatures());
        sink = [this](size_t feature, const double* values, size_t count) {
            m_scales[feature] = {values, count, data.GetRows()};
        };
    }
    m_survey.emplace(*this, m_sampleRows, m_passLanes, m_blockRows, sink);
}

void
ForestLearner::LoadColumns()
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

std::vector<std::unique_ptr<TreeGrower>>
ForestLearner::MakeGrowers()
{
    std::vector<std::unique_ptr<TreeGrower>> growers;
    const uint64_t rows = data.GetRows();
    const auto most = std::min<uint64_t>({settings.threads, settings.trees, MAX_LANES});
    if (settings.method == "rafio")
    {
        growers.push_back(std::make_unique<RafioGrower>(*this,
                                                        *m_survey,
                                                        *m_edges,
                                                        m_treeBytes - GetLaneOverhead(),
                                                        m_blockRows));
    }
    else if (settings.method == "classic")
    {
        LoadColumns();
        const uint64_t lanes = (m_treeBytes - sizeof(double) * m_values.GetCount()) /
                               (rows * ExactGrower::ROW_BYTES + GetLaneOverhead());
        while (growers.size() < std::min(lanes, most))
        {
            growers.push_back(
                std::make_unique<ExactGrower>(*this, *m_survey, m_values.Get(), rows, true));
        }
    }
    else
    {
        m_packed
            .emplace(*this, *m_survey, std::move(m_scales), m_passLanes, m_blockRows, m_treeBytes);
        // A lane's memory depends on the budget alone, and never on the threads, so the work does
        // not either.
        const size_t words = m_packed->GetWords();
        const auto sample = static_cast<uint64_t>(0.6322 * static_cast<double>(rows) +
                                                  3 * std::sqrt(static_cast<double>(rows))) +
                            4096;
        const uint64_t fewest =
            m_treeBytes < 2 * GetPackedLaneBytes(words, 8 * LEAST_LANE_ROWS) ? 1 : 2;
        const uint64_t lanes = std::clamp<uint64_t>(m_treeBytes / GetPackedLaneBytes(words, sample),
                                                    fewest,
                                                    MAX_LANES);
        const auto capacity =
            std::min<uint64_t>({rows,
                                sample,
                                PackedGrower::CountRoom(data.GetFeatures(),
                                                        m_classes,
                                                        words,
                                                        m_treeBytes / lanes - GetLaneOverhead())});
        while (growers.size() < std::min(lanes, most))
        {
            growers.push_back(
                std::make_unique<PackedGrower>(*this, *m_survey, *m_packed, capacity));
        }
    }
    return growers;
}

void
ForestLearner::GrowTrees(const std::vector<std::unique_ptr<TreeGrower>>& growers)
{
    while (m_writers.size() < growers.size())
    {
        m_writers.emplace_back(*this);
    }
    const uint64_t key = random.Bits();
    Work dearest;
    // Several threads grow a batch ahead; its trees are then handed out a step at a time.
    const size_t batch = growers.size() == 1 ? 1 : 8 * growers.size();
    while (m_trees.size() < settings.trees)
    {
        std::vector<std::pair<StoredTree, Work>> grown(
            std::min<size_t>(batch, settings.trees - m_trees.size()));
        std::atomic<size_t> next = 0;
        ForLanes(growers.size(), [&](size_t lane, Work& /* work */) {
            for (size_t i = next++; i < grown.size(); i = next++)
            {
                Work done;
                const uint64_t begin = m_writers[lane].Flush(done);
                growers[lane]->Grow(RandomBits(key, m_trees.size() + i), m_writers[lane], done);
                const uint64_t end = m_writers[lane].Flush(done);
                grown[i] = {{lane, begin, end}, done};
            }
        });
        for (const auto& [tree, done] : grown)
        {
            m_trees.push_back(tree);
            work += done;
            facts["trees"] = static_cast<double>(m_trees.size());
            progress = facts["trees"] / settings.trees;
            // Trees have no useful worst case, so the dearest so far stands in, with a margin.
            dearest += done - dearest;
            Expect(dearest * (1.25 * static_cast<double>(settings.trees - m_trees.size())),
                   dearest * 1.5);
            EndStep();
        }
    }
}

void
ForestLearner::WriteModel(const ByteSink& sink) const
{
    nlohmann::json document = DescribeModel();
    document["trees"] = m_trees.size();
    for (const double value : m_survey->GetClasses())
    {
        document["classes"].push_back(data.GetSchema().GetLabel(value));
    }
    sink(Dump(document));
    Work uncounted;
    std::string bytes;
    for (const StoredTree& tree : m_trees)
    {
        for (uint64_t at = tree.begin; at < tree.end; at += bytes.size())
        {
            bytes.resize(std::min<uint64_t>(32 << 10, tree.end - at));
            m_writers[tree.writer].GetFile().Read(at, bytes.data(), bytes.size(), uncounted);
            sink(bytes);
        }
    }
}

} // namespace ns3::sew
