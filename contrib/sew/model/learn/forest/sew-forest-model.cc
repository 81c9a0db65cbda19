// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-forest-model.h"

#include "sew-tree.h"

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

/// The feature of a split, and 0 for a leaf.
int32_t
FeatureOf(int32_t code)
{
    return std::max(code, 0) & ~treeformat::MISSING_RIGHT;
}
} // namespace

std::unique_ptr<TrainedModel>
ForestModel::Load(const nlohmann::json& document, std::string_view trees)
{
    return std::make_unique<ForestModel>(document, trees);
}

ForestModel::ForestModel(const nlohmann::json& document, std::string_view trees)
    : TrainedModel(document)
{
    document.at("classes").get_to(m_labels);
    if (m_labels.empty())
    {
        Fail("it has no classes");
    }
    while (m_trees.size() < std::max<size_t>(1, document.at("trees")))
    {
        m_trees.push_back(ReadTree(trees, document.at("version")));
    }
    if (!trees.empty())
    {
        Fail("it has bytes after its last tree");
    }
}

ForestModel::Tree
ForestModel::ReadTree(std::string_view& bytes, int version) const
{
    Tree tree;
    std::vector<Node>& nodes = tree.nodes;
    std::vector<size_t> open; // splits whose right child is still to come
    while (true)
    {
        const auto code = TakeValue<int32_t>(bytes);
        nodes.push_back({0, code, static_cast<uint32_t>(tree.shares.size())});
        if (version > 1 && code <= treeformat::SHARED_LEAF)
        {
            ReadShares(bytes, treeformat::SHARED_LEAF - code, tree.shares);
        }
        else if (code <= treeformat::SHARED_LEAF || code < -static_cast<int64_t>(m_labels.size()) ||
                 (version > 1 ? FeatureOf(code) : code) >= static_cast<int64_t>(m_schema.features))
        {
            Fail("a tree is damaged");
        }
        if (code >= 0)
        {
            nodes.back().threshold = TakeValue<double>(bytes);
            open.push_back(nodes.size() - 1);
        }
        else if (open.empty())
        {
            nodes.shrink_to_fit();
            return tree;
        }
        else
        {
            nodes[open.back()].right = nodes.size();
            open.pop_back();
        }
    }
}

void
ForestModel::ReadShares(std::string_view& bytes, int32_t count, std::vector<Share>& shares) const
{
    double total = 0;
    for (int32_t i = 0; i < count; ++i)
    {
        const auto label = TakeValue<uint8_t>(bytes);
        const double weight = TakeValue<uint32_t>(bytes);
        if (label >= m_labels.size() || weight == 0)
        {
            Fail("a tree is damaged");
        }
        shares.push_back({weight, label});
        total += weight;
    }
    std::for_each(shares.end() - count, shares.end(), [total](Share& part) {
        part.share /= total;
    });
}

void
ForestModel::Vote(const double* rows, size_t count, size_t width, uint32_t* labels) const
{
    // Several rows descend a tree side by side, so that their cache misses overlap.
    constexpr size_t ABREAST = 8;
    const size_t classes = m_labels.size();
    std::vector<double> votes(count * classes);
    for (const Tree& tree : m_trees)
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
                    const Node& node = tree.nodes[at[i]];
                    const double value = rows[(first + i) * width + FeatureOf(node.code)];
                    const uint32_t missingRight = uint32_t{value == MISSING_VALUE} &
                                                  uint32_t{node.code >= treeformat::MISSING_RIGHT};
                    const uint32_t right = 0 - (uint32_t{value > node.threshold} | missingRight);
                    const uint32_t child = (node.right & right) | ((at[i] + 1) & ~right);
                    at[i] = node.code < 0 ? at[i] : child;
                    allLeaves &= node.code;
                }
            }
            for (size_t i = 0; i < some; ++i)
            {
                tree.AddShares(tree.nodes[at[i]], &votes[(first + i) * classes]);
            }
        }
    }
    for (size_t row = 0; row < count; ++row)
    {
        const double* own = &votes[row * classes];
        labels[row] = std::max_element(own, own + classes) - own;
    }
}

void
ForestModel::Tree::AddShares(const Node& leaf, double* votes) const
{
    if (leaf.code > treeformat::SHARED_LEAF)
    {
        ++votes[-1 - leaf.code];
    }
    for (int32_t i = 0; i < treeformat::SHARED_LEAF - leaf.code; ++i)
    {
        const Share& part = shares[leaf.right + i];
        votes[part.label] += part.share;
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
