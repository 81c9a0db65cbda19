// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ns3::sew
{

/// How a tensor's values are stored.
struct ElementType
{
    std::string_view name = "fp32";
    uint32_t bits = 32;
    bool isFloat = true; ///< false for 8-bit and 4-bit floats too, which are quantised already

    /// Throws an Error if no type has this name.
    static ElementType Named(std::string_view name);
};

/// A network as layers in the order that they run. Weights and other constants are no part of it.
class LayerGraph
{
  public:
    static constexpr size_t MAX_LAYERS = 10'000;
    static constexpr uint64_t UNKNOWN_BYTES = UINT64_MAX;

    /// The length of each dimension.
    using Shape = std::vector<uint64_t>;

    /// An input or a layer's output. It crosses each cut between `madeBy` and `lastRead`.
    struct Tensor
    {
        Shape shape;
        uint64_t values = 0;
        size_t madeBy = 0;   ///< the layer's number from 1, or 0 for an input of the network
        size_t lastRead = 0; ///< the same, or 0 if no layer reads it
        ElementType type{};
        std::string whyUnknown{}; ///< why its size is unknown; empty if it is known
        std::string name{};       ///< in the model's file; empty if it has none there

        /// Whether it is sent if the network is cut after so many layers.
        bool Crosses(size_t cut) const
        {
            return madeBy <= cut && cut < lastRead;
        }
    };

    /// What runs whole on one device. Its inputs and outputs are indices of tensors.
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

    /// A tensor is fp32 until this is called.
    void SetType(size_t tensor, ElementType type);

    /// Says what the model's file calls it.
    void SetName(size_t tensor, std::string name);

    /// Marks a tensor whose size cannot be known, so that no split sends it.
    void SetUnknown(size_t tensor, std::string why);

    /// In the order that they run.
    const std::vector<Layer>& GetLayers() const
    {
        return m_layers;
    }

    /// By an index that AddInput, AddLayer or a Layer gives.
    const Tensor& GetTensor(size_t index) const
    {
        return m_tensors.at(index);
    }

    /// In the order of their indices.
    const std::vector<Tensor>& GetTensors() const
    {
        return m_tensors;
    }

    /// Of all layers, for one frame.
    double GetFlops() const;

    /// For each cut, from that before the first layer to that after the last, the bytes of the
    /// tensors that are made before it and read after it, or UNKNOWN_BYTES. The arguments are the
    /// widths of float values inside the network and in its inputs; 0 keeps each tensor's own.
    std::vector<uint64_t> GetCutBytes(uint32_t bytesPerValue, uint32_t bytesPerInputValue) const;

  private:
    size_t AddTensor(Shape shape, size_t madeBy);

    std::vector<Tensor> m_tensors;
    std::vector<Layer> m_layers;
};

} // namespace ns3::sew
