// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-model-file.h"
#include "sew-tensor-codec.h"

#include <map>
#include <memory>
#include <onnxruntime_cxx_api.h>

namespace ns3::sew
{

/// Tensors by name. Copies share the memory.
using TensorMap = std::map<std::string, std::shared_ptr<Ort::Value>>;

/// A tensor whose values are not set.
std::shared_ptr<Ort::Value> MakeTensor(const std::vector<int64_t>& shape, int type);

/// The same, like another.
std::shared_ptr<Ort::Value> MakeTensorLike(const Ort::Value& other);

/// For a codec. The second dimension is that of the channels, unless they would be tiny.
TensorView ViewTensor(Ort::Value& tensor);

/// A network in ONNX Runtime, as a chain of parts from one cut to the next. A run takes one thread,
/// and several may be under way.
class CutNetwork
{
  public:
    /// Takes the tensors that cross each cut but the first, and a sample of the input.
    CutNetwork(const ModelFile& model,
               std::vector<std::vector<std::string>> cuts,
               TensorMap sample);

    size_t GetParts() const
    {
        return m_parts.size();
    }

    /// Runs one part, and adds what it makes to the tensors.
    void Run(size_t part, TensorMap& tensors);

    /// Runs that part and all after it, and returns the network's output.
    const Ort::Value& Finish(size_t part, TensorMap& tensors);

  private:
    struct Part
    {
        std::vector<std::string> inputs;
        std::vector<std::string> outputs;
        Ort::Session session{nullptr};

        /// What makes those of the wanted tensors that are not among the known ones.
        Part(const ModelFile& model,
             const std::vector<std::string>& wanted,
             const TensorMap& known);

        void Run(TensorMap& tensors);
    };

    std::vector<Part> m_parts;
    std::vector<Part> m_rests; ///< from each cut to the end, if the weights are small
    std::string m_output;
};

} // namespace ns3::sew
