// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-onnx-node.h"

namespace ns3::sew
{

using OnnxNodes = google::protobuf::RepeatedPtrField<onnx::NodeProto>;

/// The tensors that a node reads: its inputs, and then those that its bodies take from outside.
std::vector<std::string> ListReads(const onnx::NodeProto& node);

/// The nodes in their order, but that a node which comes too late moves before its first reader.
std::vector<const onnx::NodeProto*> SortNodes(const OnnxNodes& nodes);

/// The nodes of one branch of an If, to stand in its place. Their own names start with `prefix`.
OnnxNodes InlineBranch(const onnx::NodeProto& node,
                       const onnx::GraphProto& branch,
                       const std::string& prefix);

/// The same for a call of one of the model's functions.
OnnxNodes InlineCall(const onnx::NodeProto& node,
                     const onnx::FunctionProto& function,
                     const std::string& prefix);

} // namespace ns3::sew
