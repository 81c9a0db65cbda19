// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-onnx-node.h"

namespace ns3::sew
{

struct NodeResult
{
    std::vector<OnnxTensor> outputs;
    std::optional<double> flops = 0;
};

/// The shapes and the cost of operators for which the library has neither a rule nor a stand-in.
struct OwnRule
{
    std::string_view kinds;
    NodeResult (*apply)(const OnnxNode& node); ///< throws NotKnown
};

/// Null if the operator has none.
const OwnRule* FindOwnRule(const onnx::NodeProto& node);

} // namespace ns3::sew
