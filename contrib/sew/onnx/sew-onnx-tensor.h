// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <cstdint>
#include <onnx/onnx_pb.h>
#include <optional>
#include <string>
#include <vector>

namespace ns3::sew
{

/// Thrown by whatever needs a size or a value that is not known before the network runs.
struct NotKnown
{
};

/// What is known of a tensor without running the network.
struct OnnxTensor
{
    /// Tensors up to this size can hold a shape, so their values are followed.
    static constexpr double SMALL = 256;
    static constexpr int64_t UNKNOWN_SIDE = -1;

    using Shape = std::vector<int64_t>;
    using Number = long double; ///< wide enough for the int64 that stands for "to the end"
    using Values = std::vector<Number>;

    int32_t type = 0;             ///< ONNX's number for it; 0 if it is unknown
    std::optional<Shape> shape{}; ///< nothing if even the rank is unknown
    std::optional<Values> values{};
    bool sequence = false; ///< it is a list of tensors, each with this type and shape
    bool external = false; ///< its values are unknown, as they come from another file

    static OnnxTensor From(const onnx::TensorProto& proto);
    static OnnxTensor From(const onnx::SparseTensorProto& proto);
    static OnnxTensor From(const onnx::TypeProto& proto);

    onnx::TypeProto ToType() const;

    /// Nothing if the values are unknown, or of a type from which no operator takes a shape.
    std::optional<onnx::TensorProto> ToData() const;

    /// Whether every side is known.
    bool HasShape() const;

    /// Whether the type and every side are known.
    bool HasSize() const;

    /// Whether the rank and the sides agree with these, wherever both are known.
    bool Fits(const Shape& other) const;

    /// Such as "?x256x7x7".
    std::string DescribeShape() const;

    // These throw NotKnown. A negative axis counts from the back.
    const Shape& Sides() const;
    int64_t Side(int64_t axis) const;
    double Count() const;
    const Values& GetValues() const;
};

/// A layer graph's name for an ONNX type. It is empty for strings and other types without one.
std::string GetTypeName(int32_t type);

/// The reverse, or 0.
int32_t FindType(const std::string& name);

/// The value as that type holds it. Throws NotKnown for a type or a value that is not followed.
OnnxTensor::Number RoundToType(OnnxTensor::Number value, int32_t type);

} // namespace ns3::sew
