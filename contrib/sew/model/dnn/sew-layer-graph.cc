// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-layer-graph.h"

#include "ns3/sew-error.h"

#include <cmath>
#include <numeric>

namespace ns3::sew
{

ElementType
ElementType::Named(std::string_view name)
{
    static const std::vector<ElementType> types{{"fp64", 64, true},
                                                {"fp32", 32, true},
                                                {"fp16", 16, true},
                                                {"bf16", 16, true},
                                                {"fp8", 8, false},
                                                {"fp4", 4, false},
                                                {"int64", 64, false},
                                                {"uint64", 64, false},
                                                {"int32", 32, false},
                                                {"uint32", 32, false},
                                                {"int16", 16, false},
                                                {"uint16", 16, false},
                                                {"int8", 8, false},
                                                {"uint8", 8, false},
                                                {"int4", 4, false},
                                                {"uint4", 4, false},
                                                {"int2", 2, false},
                                                {"uint2", 2, false},
                                                {"bool", 8, false}};
    std::vector<std::string_view> names;
    for (const ElementType& type : types)
    {
        if (type.name == name)
        {
            return type;
        }
        names.push_back(type.name);
    }
    Fail("the type ", Quote(name), " is not one of ", ListOf(names));
}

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

void
LayerGraph::SetType(size_t tensor, ElementType type)
{
    m_tensors.at(tensor).type = type;
}

void
LayerGraph::SetName(size_t tensor, std::string name)
{
    m_tensors.at(tensor).name = std::move(name);
}

void
LayerGraph::SetUnknown(size_t tensor, std::string why)
{
    m_tensors.at(tensor).whyUnknown = why.empty() ? "its size is not given" : std::move(why);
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
    std::vector<uint64_t> bytes(m_layers.size() + 1);
    std::vector<int64_t> unknown(bytes.size());
    for (const Tensor& tensor : m_tensors)
    {
        if (tensor.lastRead > 0)
        {
            const uint32_t width = tensor.madeBy == 0 ? bytesPerInputValue : bytesPerValue;
            const uint64_t size = tensor.type.isFloat && width > 0
                                      ? tensor.values * width
                                      : (tensor.values * tensor.type.bits + 7) / 8;
            bytes[tensor.madeBy] += size;
            bytes[tensor.lastRead] -= size;
            unknown[tensor.madeBy] += tensor.whyUnknown.empty() ? 0 : 1;
            unknown[tensor.lastRead] -= tensor.whyUnknown.empty() ? 0 : 1;
        }
    }
    std::partial_sum(bytes.begin(), bytes.end(), bytes.begin());
    std::partial_sum(unknown.begin(), unknown.end(), unknown.begin());
    for (size_t cut = 0; cut < bytes.size(); ++cut)
    {
        bytes[cut] = unknown[cut] > 0 ? UNKNOWN_BYTES : bytes[cut];
    }
    return bytes;
}

} // namespace ns3::sew
