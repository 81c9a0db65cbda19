// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-onnx-tensor.h"

#include <map>
#include <unordered_map>

namespace ns3::sew
{

/// The shapes that the user gives and those that the file stores, for where none can be inferred.
class StatedShapes
{
  public:
    /// The texts are those of --inputShape and --tensorShape.
    StatedShapes(const onnx::GraphProto& graph,
                 const std::string& inputShapes,
                 const std::string& tensorShapes);

    /// One of the network's inputs. Throws an Error if its shape stays open.
    OnnxTensor ReadInput(const onnx::ValueInfoProto& input);

    /// Completes an inferred tensor. The file's shape is taken only with `trustFile`, since for a
    /// size that depends on the data it is that of the exporter's sample.
    void Complete(const std::string& name, OnnxTensor& tensor, bool trustFile);

    /// Throws an Error if a given shape was for no tensor.
    void RefuseUnused() const;

  private:
    std::map<std::string, OnnxTensor> m_inputs; ///< one without a name is under the empty one
    std::map<std::string, OnnxTensor> m_tensors;
    std::unordered_map<std::string, const onnx::TypeProto*> m_stored;
    std::map<std::string, int64_t> m_symbols; ///< the named sides of the inputs
    bool m_stale = false; ///< a stored shape was wrong, as when the input was changed afterwards
};

} // namespace ns3::sew
