// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-onnx-tensor.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace ns3::sew
{

namespace
{

template <typename Value, typename Field>
std::optional<OnnxTensor::Values>
ValuesOf(const onnx::TensorProto& proto, const Field& field, size_t count)
{
    std::vector<Value> values(field.begin(), field.end());
    if (proto.raw_data().size() == count * sizeof(Value) && count > 0)
    {
        values.resize(count);
        std::memcpy(values.data(), proto.raw_data().data(), proto.raw_data().size());
    }
    return values.size() == count ? std::optional(OnnxTensor::Values(values.begin(), values.end()))
                                  : std::nullopt;
}

} // namespace

OnnxTensor
OnnxTensor::From(const onnx::TensorProto& proto)
{
    OnnxTensor tensor{proto.data_type()};
    if (std::any_of(proto.dims().begin(), proto.dims().end(), [](int64_t side) {
            return side < 0;
        }))
    {
        return tensor;
    }
    tensor.shape.emplace(proto.dims().begin(), proto.dims().end());
    if (tensor.Count() <= SMALL)
    {
        const auto count = static_cast<size_t>(tensor.Count());
        switch (tensor.type)
        {
        case onnx::TensorProto::INT64:
            tensor.values = ValuesOf<int64_t>(proto, proto.int64_data(), count);
            break;
        case onnx::TensorProto::INT32:
            tensor.values = ValuesOf<int32_t>(proto, proto.int32_data(), count);
            break;
        case onnx::TensorProto::FLOAT:
            tensor.values = ValuesOf<float>(proto, proto.float_data(), count);
            break;
        default:
            break;
        }
    }
    return tensor;
}

OnnxTensor
OnnxTensor::From(const onnx::TypeProto& proto)
{
    OnnxTensor tensor{proto.tensor_type().elem_type()};
    const auto& sides = proto.tensor_type().shape().dim();
    if (proto.tensor_type().has_shape() &&
        std::all_of(sides.begin(), sides.end(), [](const auto& side) {
            return side.has_dim_value() && side.dim_value() >= 0;
        }))
    {
        tensor.shape.emplace();
        for (const auto& side : sides)
        {
            tensor.shape->push_back(side.dim_value());
        }
    }
    return tensor;
}

double
OnnxTensor::Count() const
{
    return std::accumulate(shape.value().begin(), shape->end(), 1.0, [](double count, auto side) {
        return count * static_cast<double>(side);
    });
}

const onnx::AttributeProto*
FindAttribute(const onnx::NodeProto& node, const std::string& name)
{
    const auto found =
        std::find_if(node.attribute().begin(),
                     node.attribute().end(),
                     [&name](const auto& attribute) { return attribute.name() == name; });
    return found == node.attribute().end() ? nullptr : &*found;
}

int64_t
GetInteger(const onnx::NodeProto& node, const std::string& name, int64_t fallback)
{
    const auto* attribute = FindAttribute(node, name);
    return attribute == nullptr ? fallback : attribute->i();
}

} // namespace ns3::sew
