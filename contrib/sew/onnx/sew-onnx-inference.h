// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-onnx-node.h"

namespace ns3::sew
{

/// The types and shapes of a node's outputs, as far as its inputs tell. Throws an Error if they
/// do not fit the operator.
std::vector<OnnxTensor> InferOutputs(const OnnxNode& node);

/// Whether a node's shapes may change with the values of its inputs, and not only with their
/// shapes. `varying` tells for each input whether it depends on the network's input.
bool IsShapedByData(const OnnxNode& node, const std::vector<bool>& varying);

} // namespace ns3::sew
