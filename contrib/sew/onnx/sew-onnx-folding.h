// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-onnx-node.h"

namespace ns3::sew
{

/// Finds the values of a node's small outputs, if it is one of those with which exporters compute
/// shapes and the values of its inputs are known.
void Fold(const OnnxNode& node, std::vector<OnnxTensor>& outputs);

} // namespace ns3::sew
