// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-onnx-inference.h"

#include <algorithm>
#include <onnx/defs/schema.h>
#include <onnx/shape_inference/implementation.h>
#include <set>

namespace ns3::sew
{

namespace
{

/// Rewrites a node of operator set 18 or later for a library that ends before that. Returns false
/// if the library would misread it.
bool
Backport(onnx::NodeProto& node, OnnxInputs& inputs)
{
    const std::string kind = node.op_type();
    if (kind.rfind("Reduce", 0) == 0 && kind != "ReduceSum")
    {
        if (inputs.size() < 2 || inputs[1] == nullptr || !inputs[1]->values)
        {
            return inputs.size() < 2 && GetInteger(node, "noop_with_empty_axes", 0) == 0;
        }
        auto& axes = *node.add_attribute();
        axes.set_name("axes");
        axes.set_type(onnx::AttributeProto::INTS);
        for (const auto axis : *inputs[1]->values)
        {
            axes.add_ints(static_cast<int64_t>(axis));
        }
        inputs.pop_back();
        return axes.ints_size() > 0;
    }
    const auto* policy = FindAttribute(node, "keep_aspect_ratio_policy");
    const auto* dilations = FindAttribute(node, "dilations");
    const bool dilated =
        dilations != nullptr &&
        std::count(dilations->ints().begin(), dilations->ints().end(), 1) < dilations->ints_size();
    return !(kind == "Resize" && (FindAttribute(node, "axes") != nullptr ||
                                  (policy != nullptr && policy->s() != "stretch"))) &&
           !(kind == "Pad" && inputs.size() > 3) &&
           !((kind == "AveragePool" || kind == "LpPool") && dilated) && kind != "DFT";
}

void
AddInput(onnx::GraphProto& graph, const std::string& name, const OnnxTensor& tensor)
{
    auto& input = *graph.add_input();
    input.set_name(name);
    auto& type = *input.mutable_type()->mutable_tensor_type();
    type.set_elem_type(tensor.type);
    auto& shape = *type.mutable_shape();
    for (const int64_t side : *tensor.shape)
    {
        shape.add_dim()->set_dim_value(side);
    }
    if (!tensor.values)
    {
        return;
    }
    auto& data = *graph.add_initializer();
    data.set_name(name);
    data.set_data_type(tensor.type);
    data.mutable_dims()->Add(tensor.shape->begin(), tensor.shape->end());
    for (const auto value : *tensor.values)
    {
        if (tensor.type == onnx::TensorProto::INT64)
        {
            data.add_int64_data(static_cast<int64_t>(value));
        }
        else if (tensor.type == onnx::TensorProto::FLOAT)
        {
            data.add_float_data(static_cast<float>(value));
        }
        else
        {
            data.add_int32_data(static_cast<int32_t>(value));
        }
    }
}

/// With ceil_mode, older libraries count a last window that starts in the padding. No runtime does.
void
DropEmptyWindows(const onnx::NodeProto& node,
                 const std::vector<int64_t>& in,
                 std::vector<int64_t>& out)
{
    const auto* strides = FindAttribute(node, "strides");
    const auto* pads = FindAttribute(node, "pads");
    for (int axis = 0; axis + 2 < static_cast<int>(out.size()); ++axis)
    {
        const int64_t start =
            (out[axis + 2] - 1) * (strides == nullptr ? 1 : strides->ints().at(axis));
        out[axis + 2] -=
            start >= in.at(axis + 2) + (pads == nullptr ? 0 : pads->ints().at(axis)) ? 1 : 0;
    }
}

} // namespace

int64_t
GetLibraryOpset()
{
    return onnx::OpSchemaRegistry::DomainToVersionRange::Instance()
        .Map()
        .at(onnx::ONNX_DOMAIN)
        .second;
}

std::vector<OnnxTensor>
InferOutputs(onnx::NodeProto node, OnnxInputs inputs, int64_t opset)
{
    std::vector<OnnxTensor> outputs(node.output_size());
    if (std::any_of(inputs.begin(), inputs.end(), [](const OnnxTensor* input) {
            return input != nullptr && !input->shape;
        }))
    {
        return outputs;
    }
    static const std::set<std::string> shapeKeepers{"Gelu",
                                                    "GroupNormalization",
                                                    "Mish",
                                                    "RMSNormalization",
                                                    "Swish"};
    if (shapeKeepers.count(node.op_type()) > 0 && outputs.size() == 1 && inputs.at(0) != nullptr)
    {
        return {{inputs[0]->type, inputs[0]->shape}};
    }
    if (opset >= 18 && GetLibraryOpset() < 18 && !Backport(node, inputs))
    {
        return outputs;
    }

    // The library is given one node at a time, so that it sees the values which Fold has found.
    onnx::ModelProto model;
    model.set_ir_version(onnx::IR_VERSION);
    model.add_opset_import()->set_version(std::min(opset, GetLibraryOpset()));
    auto& graph = *model.mutable_graph();
    node.clear_domain();
    node.clear_input();
    for (const OnnxTensor* input : inputs)
    {
        node.add_input(input == nullptr ? "" : "in" + std::to_string(node.input_size()));
        if (input != nullptr)
        {
            AddInput(graph, *node.input().rbegin(), *input);
        }
    }
    for (int i = 0; i < node.output_size(); ++i)
    {
        node.set_output(i, node.output(i).empty() ? "" : std::to_string(i));
    }
    *graph.add_node() = std::move(node);
    onnx::shape_inference::InferShapes(model);
    for (const auto& info : graph.value_info())
    {
        if (!info.name().empty())
        {
            outputs.at(std::stoul(info.name())) = OnnxTensor::From(info.type());
        }
    }
    if (GetInteger(graph.node(0), "ceil_mode", 0) != 0 && outputs.at(0).shape)
    {
        DropEmptyWindows(graph.node(0), *inputs.at(0)->shape, *outputs[0].shape);
    }
    return outputs;
}

} // namespace ns3::sew
