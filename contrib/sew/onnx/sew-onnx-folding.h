// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-onnx-tensor.h"

namespace ns3::sew
{

/// The values of a node's small output, if it is one of those with which exporters compute shapes.
std::optional<OnnxTensor::Values> Fold(const onnx::NodeProto& node,
                                       const OnnxInputs& inputs,
                                       const OnnxTensor& output);

} // namespace ns3::sew
