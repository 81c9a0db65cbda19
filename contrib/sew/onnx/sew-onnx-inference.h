// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-onnx-tensor.h"

namespace ns3::sew
{

/// The types and shapes of a node's outputs, as far as the ONNX library can tell from its inputs.
std::vector<OnnxTensor> InferOutputs(onnx::NodeProto node, OnnxInputs inputs, int64_t opset);

/// The last operator set that the library knows.
int64_t GetLibraryOpset();

} // namespace ns3::sew
