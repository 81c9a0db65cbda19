// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-forest-model.h"

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

namespace
{
template <typename Value>
Value
TakeValue(std::string_view& bytes)
{
    Value value{};
    if (bytes.size() < sizeof value)
    {
        Fail("it is cut short");
    }
    std::memcpy(&value, bytes.data(), sizeof value);
    bytes.remove_prefix(sizeof value);
    return value;
}
} // namespace

ForestModel::ForestModel(const nlohmann::json& document, std::string_view trees)
{
    m_family = TrainingSettings::FOREST;
    m_schema.Load(document);
    document.at("classes").get_to(m_labels);
    while (m_trees.size() < std::max<size_t>(1, document.at("trees")))
    {
        m_trees.push_back(ReadTree(trees));
    }
    if (!trees.empty())
    {
        Fail("it has bytes after its last tree");
    }
}

std::vector<ForestModel::Node>
ForestModel::ReadTree(std::string_view& bytes) const
{
    std::vector<Node> nodes;
    std::vector<size_t> open; // splits whose right child is still to come
    while (true)
    {
        const auto feature = TakeValue<int32_t>(bytes);
        if (feature >= static_cast<int64_t>(m_schema.features) ||
            feature < -static_cast<int64_t>(m_labels.size()))
        {
            Fail("a tree is damaged");
        }
        nodes.push_back({feature >= 0 ? TakeValue<double>(bytes) : 0, feature, 0});
        if (feature >= 0)
        {
            open.push_back(nodes.size() - 1);
        }
        else if (open.empty())
        {
            nodes.shrink_to_fit();
            return nodes;
        }
        else
        {
            nodes[open.back()].right = nodes.size();
            open.pop_back();
        }
    }
}

void
ForestModel::Vote(const double* rows, size_t count, size_t width, uint32_t* labels) const
{
    // Several rows descend a tree side by side, so that their cache misses overlap.
    constexpr size_t ABREAST = 8;
    const size_t classes = m_labels.size();
    std::vector<uint32_t> votes(count * classes);
    for (const auto& tree : m_trees)
    {
        for (size_t first = 0; first < count; first += ABREAST)
        {
            const size_t some = std::min(ABREAST, count - first);
            std::array<uint32_t, ABREAST> at{};
            for (int32_t allLeaves = 0; allLeaves >= 0;)
            {
                allLeaves = -1;
                for (size_t i = 0; i < some; ++i)
                {
                    const Node& node = tree[at[i]];
                    const uint32_t right =
                        0 - uint32_t{rows[(first + i) * width + std::max(node.feature, 0)] >
                                     node.threshold};
                    const uint32_t child = (node.right & right) | ((at[i] + 1) & ~right);
                    at[i] = node.feature < 0 ? at[i] : child;
                    allLeaves &= node.feature;
                }
            }
            for (size_t i = 0; i < some; ++i)
            {
                ++votes[(first + i) * classes + (-1 - tree[at[i]].feature)];
            }
        }
    }
    for (size_t row = 0; row < count; ++row)
    {
        const uint32_t* own = &votes[row * classes];
        labels[row] = std::max_element(own, own + classes) - own;
    }
}

double
ForestModel::Predict(const DataSet& data, uint32_t threads, const LabelSink& sink) const
{
    TrainingSettings settings;
    settings.threads = threads;
    LearningContext context(data, settings);
    const size_t lanes = std::min<size_t>(threads, LearningContext::MAX_LANES);
    const size_t batch =
        std::min<uint64_t>(data.GetRows(),
                           lanes * (1 + (1 << 20) / (data.GetWidth() + m_labels.size())));
    std::vector<double> rows(data.GetBufferSize(batch));
    std::vector<uint32_t> labels(batch);
    for (uint64_t done = 0; done < data.GetRows(); done += batch)
    {
        const size_t count = std::min<uint64_t>(batch, data.GetRows() - done);
        data.Read(done, count, rows.data(), context.work);
        context.ForLanes(lanes, [&](size_t lane, Work& /* work */) {
            const size_t first = count * lane / lanes;
            Vote(&rows[first * data.GetWidth()],
                 count * (lane + 1) / lanes - first,
                 data.GetWidth(),
                 &labels[first]);
        });
        sink(labels.data(), rows.data(), count);
    }
    return NAN;
}

} // namespace ns3::sew
