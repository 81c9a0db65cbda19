// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-forest-learner.h"

#include "sew-packed-data.h"

#include <atomic>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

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
ForestLearner::CountMostGrowers() const
{
    return std::min<uint64_t>({settings.threads, settings.trees, MAX_LANES});
}

uint64_t
ForestLearner::GetFeatureBytes() const
{
    return PackedData::GetBytes(data.GetFeatures());
}

Survey::SampleSink
ForestLearner::PrepareSurvey()
{
    return nullptr;
}

bool
ForestLearner::Plan(uint64_t bytes)
{
    const uint64_t d = data.GetFeatures();
    const uint64_t kept = Survey::BYTES + GetFeatureBytes() + sizeof(StoredTree) * settings.trees;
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
    return m_sampleRows >= std::min<uint64_t>(data.GetRows(), 256) &&
           m_treeBytes >= GetLeastTreeBytes();
}

void
ForestLearner::Train()
{
    m_survey.emplace(*this, m_sampleRows, m_passLanes, m_blockRows, PrepareSurvey());
    m_classes = m_survey->GetClasses().size();
    facts["classes"] = static_cast<double>(m_classes);
    FitMemory(); // again, now that the classes are known
    GrowTrees(MakeGrowers());
}

void
ForestLearner::GrowTrees(const Growers& growers)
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
