// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ns3::sew
{

/// A network as layers in the order that they run. Weights and other constants are no part of it.
class LayerGraph
{
  public:
    static constexpr size_t MAX_LAYERS = 10'000;

    using Shape = std::vector<uint64_t>;

    struct Tensor
    {
        Shape shape;
        uint64_t values = 0;
        size_t madeBy = 0;   ///< the layer's number from 1, or 0 for an input of the network
        size_t lastRead = 0; ///< the same, or 0 if no layer reads it
    };

    struct Layer
    {
        std::string name;
        std::string kind;
        double flops = 0;
        std::vector<size_t> inputs;
        std::vector<size_t> outputs;
    };

    /// Returns the tensor's index.
    size_t AddInput(Shape shape);

    /// Appends a layer that reads earlier tensors. Returns the index of its first output.
    size_t AddLayer(std::string name,
                    std::string kind,
                    double flops,
                    std::vector<size_t> inputs,
                    const std::vector<Shape>& outputs);

    const std::vector<Layer>& GetLayers() const
    {
        return m_layers;
    }

    const Tensor& GetTensor(size_t index) const
    {
        return m_tensors.at(index);
    }

    double GetFlops() const;

    /// For each cut, from that before the first layer to that after the last, the bytes of the
    /// tensors that are made before it and read after it.
    std::vector<uint64_t> GetCutBytes(uint32_t bytesPerValue, uint32_t bytesPerInputValue) const;

  private:
    size_t AddTensor(Shape shape, size_t madeBy);

    std::vector<Tensor> m_tensors;
    std::vector<Layer> m_layers;
};

} // namespace ns3::sew
