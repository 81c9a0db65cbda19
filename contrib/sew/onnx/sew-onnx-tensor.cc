// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-onnx-tensor.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <numeric>

namespace ns3::sew
{

namespace
{

/// By number, since older libraries have no names for those from 17 on.
const std::map<int32_t, std::string> TYPE_NAMES{
    {1, "fp32"},  {2, "uint8"}, {3, "int8"},  {4, "uint16"}, {5, "int16"},   {6, "int32"},
    {7, "int64"}, {9, "bool"},  {10, "fp16"}, {11, "fp64"},  {12, "uint32"}, {13, "uint64"},
    {16, "bf16"}, {17, "fp8"},  {18, "fp8"},  {19, "fp8"},   {20, "fp8"},    {21, "uint4"},
    {22, "int4"}, {23, "fp4"},  {24, "fp8"},  {25, "uint2"}, {26, "int2"}};

template <typename Value, typename Field>
OnnxTensor::Values
ValuesOf(const onnx::TensorProto& proto, const Field& field)
{
    std::vector<Value> values(field.begin(), field.end());
    if (proto.raw_data().size() >= sizeof(Value))
    {
        values.resize(proto.raw_data().size() / sizeof(Value));
        std::memcpy(values.data(), proto.raw_data().data(), values.size() * sizeof(Value));
    }
    return {values.begin(), values.end()};
}

OnnxTensor::Number
DecodeHalf(OnnxTensor::Number stored)
{
    const auto bits = static_cast<int>(stored);
    const int exponent = (bits >> 10) & 31;
    const int fraction = (bits & 1023) + (exponent > 0 ? 1024 : 0);
    const double size =
        exponent == 31 ? HUGE_VAL : std::ldexp(fraction, std::max(exponent, 1) - 25);
    return bits >> 15 == 0 ? size : -size;
}

OnnxTensor::Values
ReadValues(const onnx::TensorProto& proto)
{
    switch (proto.data_type())
    {
    case onnx::TensorProto::INT64:
        return ValuesOf<int64_t>(proto, proto.int64_data());
    case onnx::TensorProto::INT32:
        return ValuesOf<int32_t>(proto, proto.int32_data());
    case onnx::TensorProto::BOOL:
        return ValuesOf<uint8_t>(proto, proto.int32_data());
    case onnx::TensorProto::FLOAT:
        return ValuesOf<float>(proto, proto.float_data());
    case onnx::TensorProto::DOUBLE:
        return ValuesOf<double>(proto, proto.double_data());
    case onnx::TensorProto::FLOAT16: {
        auto values = ValuesOf<uint16_t>(proto, proto.int32_data());
        std::transform(values.begin(), values.end(), values.begin(), DecodeHalf);
        return values;
    }
    default:
        return {};
    }
}

} // namespace

OnnxTensor
OnnxTensor::From(const onnx::TensorProto& proto)
{
    OnnxTensor tensor{proto.data_type(), Shape(proto.dims().begin(), proto.dims().end())};
    if (tensor.HasShape() && tensor.Count() <= SMALL)
    {
        if (auto values = ReadValues(proto); static_cast<double>(values.size()) == tensor.Count())
        {
            tensor.values = std::move(values);
        }
        tensor.external = !tensor.values && proto.data_location() == onnx::TensorProto::EXTERNAL;
    }
    return tensor;
}

OnnxTensor
OnnxTensor::From(const onnx::SparseTensorProto& proto)
{
    return {proto.values().data_type(), Shape(proto.dims().begin(), proto.dims().end())};
}

OnnxTensor
OnnxTensor::From(const onnx::TypeProto& proto)
{
    const auto& plain =
        (proto.has_sequence_type() ? proto.sequence_type().elem_type() : proto).tensor_type();
    OnnxTensor tensor{plain.elem_type()};
    tensor.sequence = proto.has_sequence_type();
    if (plain.has_shape())
    {
        tensor.shape.emplace();
        for (const auto& side : plain.shape().dim())
        {
            tensor.shape->push_back(side.has_dim_value() ? std::max(side.dim_value(), UNKNOWN_SIDE)
                                                         : UNKNOWN_SIDE);
        }
    }
    return tensor;
}

onnx::TypeProto
OnnxTensor::ToType() const
{
    onnx::TypeProto proto;
    auto& plain = *(sequence ? proto.mutable_sequence_type()->mutable_elem_type() : &proto)
                       ->mutable_tensor_type();
    plain.set_elem_type(type);
    if (shape)
    {
        auto& sides = *plain.mutable_shape();
        for (const int64_t size : *shape)
        {
            if (auto& side = *sides.add_dim(); size >= 0)
            {
                side.set_dim_value(size);
            }
        }
    }
    return proto;
}

std::optional<onnx::TensorProto>
OnnxTensor::ToData() const
{
    if (!values)
    {
        return std::nullopt;
    }
    onnx::TensorProto data;
    data.set_data_type(type);
    data.mutable_dims()->Add(Sides().begin(), Sides().end());
    const auto fill = [this, &data](auto* field) {
        for (const Number value : *values)
        {
            field->Add(static_cast<std::decay_t<decltype(field->Get(0))>>(value));
        }
        return data;
    };
    switch (type)
    {
    case onnx::TensorProto::INT64:
        return fill(data.mutable_int64_data());
    case onnx::TensorProto::INT32:
        return fill(data.mutable_int32_data());
    case onnx::TensorProto::FLOAT:
        return fill(data.mutable_float_data());
    case onnx::TensorProto::DOUBLE:
        return fill(data.mutable_double_data());
    default:
        return std::nullopt;
    }
}

bool
OnnxTensor::HasShape() const
{
    return shape && !sequence &&
           std::all_of(shape->begin(), shape->end(), [](int64_t side) { return side >= 0; });
}

bool
OnnxTensor::HasSize() const
{
    return HasShape() && TYPE_NAMES.count(type) > 0;
}

bool
OnnxTensor::Fits(const Shape& other) const
{
    return !shape || std::equal(shape->begin(),
                                shape->end(),
                                other.begin(),
                                other.end(),
                                [](int64_t a, int64_t b) { return a < 0 || b < 0 || a == b; });
}

std::string
OnnxTensor::DescribeShape() const
{
    std::string text;
    for (const int64_t side : shape.value_or(Shape()))
    {
        text += (text.empty() ? "" : "x") + (side < 0 ? "?" : std::to_string(side));
    }
    return shape ? text : "AxBx...";
}

const OnnxTensor::Shape&
OnnxTensor::Sides() const
{
    if (!HasShape())
    {
        throw NotKnown();
    }
    return *shape;
}

int64_t
OnnxTensor::Side(int64_t axis) const
{
    return Sides().at(axis < 0 ? Sides().size() + axis : axis);
}

double
OnnxTensor::Count() const
{
    return std::accumulate(Sides().begin(), Sides().end(), 1.0, [](double count, auto side) {
        return count * static_cast<double>(side);
    });
}

const OnnxTensor::Values&
OnnxTensor::GetValues() const
{
    if (!values)
    {
        throw NotKnown();
    }
    return *values;
}

std::string
GetTypeName(int32_t type)
{
    return TYPE_NAMES.count(type) > 0 ? TYPE_NAMES.at(type) : "";
}

int32_t
FindType(const std::string& name)
{
    const auto found = std::find_if(TYPE_NAMES.begin(), TYPE_NAMES.end(), [&name](const auto& row) {
        return row.second == name;
    });
    return found == TYPE_NAMES.end() ? 0 : found->first;
}

OnnxTensor::Number
RoundToType(OnnxTensor::Number value, int32_t type)
{
    const auto below = [value](OnnxTensor::Number limit) {
        if (!(value >= -limit && value < limit))
        {
            throw NotKnown();
        }
        return value;
    };
    switch (type)
    {
    case onnx::TensorProto::INT64:
        return std::trunc(below(0x1p63L));
    case onnx::TensorProto::INT32:
        return std::trunc(below(0x1p31L));
    case onnx::TensorProto::BOOL:
        return value != 0 ? 1 : 0;
    case onnx::TensorProto::FLOAT:
        return static_cast<float>(below(0x1p127L));
    case onnx::TensorProto::DOUBLE:
        return static_cast<double>(below(0x1p1023L));
    case onnx::TensorProto::FLOAT16: {
        const int step = std::max(std::ilogb(below(65520)), -14) - 10;
        return std::ldexp(std::nearbyint(std::ldexp(value, -step)), step);
    }
    default:
        throw NotKnown();
    }
}

} // namespace ns3::sew
