// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-onnx-node.h"

namespace ns3::sew
{

/// Twice a node's multiply-adds with weights or between tensors. It is zero for the operators that
/// have none, and nothing for those that we do not know. Throws NotKnown if a size is missing.
std::optional<double> CountFlops(const OnnxNode& node, const OnnxTensor& output);

} // namespace ns3::sew
