// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <cstdint>
#include <onnx/onnx_pb.h>
#include <optional>
#include <string>
#include <vector>

namespace ns3::sew
{

/// What is known of a tensor without running the network.
struct OnnxTensor
{
    /// Tensors up to this size can hold a shape, so their values are followed.
    static constexpr double SMALL = 64;

    /// Wide enough for the int64 that stands for "to the end".
    using Values = std::vector<long double>;

    int32_t type = 0;
    std::optional<std::vector<int64_t>> shape{};
    std::optional<Values> values{};
    bool constant = true; ///< it does not depend on the input's values, so no hop carries it

    static OnnxTensor From(const onnx::TensorProto& proto);
    static OnnxTensor From(const onnx::TypeProto& proto);

    /// The number of values. The shape must be known.
    double Count() const;
};

using OnnxInputs = std::vector<const OnnxTensor*>; ///< null for one that is left out

/// Null if the node lacks it.
const onnx::AttributeProto* FindAttribute(const onnx::NodeProto& node, const std::string& name);

int64_t GetInteger(const onnx::NodeProto& node, const std::string& name, int64_t fallback);

} // namespace ns3::sew
