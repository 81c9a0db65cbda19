// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-layer-graph.h"

#include "ns3/sew-error.h"

#include <cmath>
#include <numeric>

namespace ns3::sew
{

size_t
LayerGraph::AddInput(Shape shape)
{
    return AddTensor(std::move(shape), 0);
}

size_t
LayerGraph::AddLayer(std::string name,
                     std::string kind,
                     double flops,
                     std::vector<size_t> inputs,
                     const std::vector<Shape>& outputs)
{
    if (m_layers.size() == MAX_LAYERS)
    {
        Fail("the network has more than the limit of ", MAX_LAYERS, " layers");
    }
    if (!(flops >= 0 && flops <= 1e15))
    {
        Fail("layer ", Quote(name), " has ", flops, " FLOPs, which is not from 0 to 1e15");
    }
    for (const size_t input : inputs)
    {
        m_tensors.at(input).lastRead = m_layers.size() + 1;
    }
    const size_t first = m_tensors.size();
    Layer& layer = m_layers.emplace_back(
        Layer{std::move(name), std::move(kind), std::round(flops), std::move(inputs), {}});
    for (const Shape& shape : outputs)
    {
        layer.outputs.push_back(AddTensor(shape, m_layers.size()));
    }
    return first;
}

size_t
LayerGraph::AddTensor(Shape shape, size_t madeBy)
{
    const double values =
        std::accumulate(shape.begin(), shape.end(), 1.0, [](double count, auto side) {
            return count * static_cast<double>(side);
        });
    if (!(values <= 1e12))
    {
        Fail("a tensor of shape ", ListOf(shape), " is past the limit of 1e12 values");
    }
    m_tensors.push_back({std::move(shape), static_cast<uint64_t>(values), madeBy});
    return m_tensors.size() - 1;
}

double
LayerGraph::GetFlops() const
{
    return std::accumulate(m_layers.begin(),
                           m_layers.end(),
                           0.0,
                           [](double sum, const Layer& layer) { return sum + layer.flops; });
}

std::vector<uint64_t>
LayerGraph::GetCutBytes(uint32_t bytesPerValue, uint32_t bytesPerInputValue) const
{
    std::vector<uint64_t> changes(m_layers.size() + 1);
    for (const Tensor& tensor : m_tensors)
    {
        if (tensor.lastRead > 0)
        {
            const uint64_t bytes =
                tensor.values * (tensor.madeBy == 0 ? bytesPerInputValue : bytesPerValue);
            changes[tensor.madeBy] += bytes;
            changes[tensor.lastRead] -= bytes;
        }
    }
    std::partial_sum(changes.begin(), changes.end(), changes.begin());
    return changes;
}

} // namespace ns3::sew
