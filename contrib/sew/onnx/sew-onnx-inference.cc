// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-onnx-inference.h"

#include "sew-onnx-backport.h"
#include "sew-onnx-own-rules.h"
#include "sew-onnx-stand-ins.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <onnx/defs/schema.h>
#include <onnx/shape_inference/implementation.h>

namespace ns3::sew
{

namespace
{

/// With ceil_mode, older libraries count a last window that starts in the padding. No runtime does.
void
DropEmptyWindows(const OnnxNode& node, OnnxTensor::Shape& out)
{
    const auto strides = node.GetList("strides");
    const auto pads = node.GetList("pads");
    for (size_t axis = 0; axis + 2 < out.size(); ++axis)
    {
        const int64_t start = (out[axis + 2] - 1) * (strides.empty() ? 1 : strides.at(axis));
        const int64_t end = node.In(0).shape->at(axis + 2) + (pads.empty() ? 0 : pads.at(axis));
        out[axis + 2] -= start >= end ? 1 : 0;
    }
}

/// The library is given one node at a time, so that it sees the values which have been folded.
onnx::ModelProto
MakeModel(const OnnxNode& node)
{
    onnx::ModelProto model;
    model.set_ir_version(onnx::IR_VERSION);
    model.add_opset_import()->set_version(node.opset);
    auto& graph = *model.mutable_graph();
    auto& proto = *graph.add_node() = node.proto;
    proto.clear_domain();
    proto.clear_input();
    for (const auto& input : node.inputs)
    {
        const std::string name = input ? "in" + std::to_string(proto.input_size()) : "";
        proto.add_input(name);
        if (input)
        {
            auto& info = *graph.add_input();
            info.set_name(name);
            *info.mutable_type() = input->ToType();
            if (auto data = input->ToData())
            {
                data->set_name(name);
                *graph.add_initializer() = std::move(*data);
            }
        }
    }
    while (!proto.input().empty() && proto.input().rbegin()->empty())
    {
        proto.mutable_input()->RemoveLast();
    }
    for (int i = 0; i < proto.output_size(); ++i)
    {
        proto.set_output(i, proto.output(i).empty() ? "" : std::to_string(i));
    }
    return model;
}

std::vector<OnnxTensor>
AskLibrary(OnnxNode node)
{
    const auto all = [&node](auto test) {
        return std::all_of(node.inputs.begin(), node.inputs.end(), [test](const auto& input) {
            return !input || test(*input);
        });
    };
    if (!IsStandardDomain(node.proto.domain()) ||
        !all([](const OnnxTensor& input) { return input.type != 0; }) ||
        std::any_of(node.proto.attribute().begin(),
                    node.proto.attribute().end(),
                    [](const auto& attribute) { return attribute.has_g(); }))
    {
        throw NotKnown();
    }
    const bool certain = node.opset <= GetLibraryOpset() &&
                         all([](const OnnxTensor& input) { return input.HasShape(); });
    if (node.proto.op_type() == "MaxUnpool" && !node.In(1).shape)
    {
        throw NotKnown(); // the library would crash
    }
    if (IsAmong(node.proto.op_type(), "Resize Squeeze") && node.inputs.size() > 1 &&
        node.inputs.back() && node.inputs.back()->values == OnnxTensor::Values())
    {
        node.inputs.pop_back(); // runtimes take an empty list here for one that is left out
    }
    Backport(node);
    onnx::ModelProto model = MakeModel(node);
    try
    {
        onnx::shape_inference::InferShapes(model,
                                           onnx::OpSchemaRegistry::Instance(),
                                           {false, 1, false});
    }
    catch (const std::runtime_error& error)
    {
        if (!certain)
        {
            throw NotKnown();
        }
        const std::string text = error.what();
        const size_t start = text.rfind("] ");
        Fail("its inputs do not fit it: ", text.substr(start == std::string::npos ? 0 : start + 2));
    }
    std::vector<OnnxTensor> outputs(node.proto.output_size());
    for (const auto& info : model.graph().value_info())
    {
        if (!info.name().empty())
        {
            outputs.at(std::stoul(info.name())) = OnnxTensor::From(info.type());
        }
    }
    for (OnnxTensor& output : outputs)
    {
        if (node.GetInteger("ceil_mode", 0) != 0 && output.HasShape())
        {
            DropEmptyWindows(node, *output.shape);
        }
    }
    return outputs;
}

/// The library does not compare these sizes, so a model that is fixed inside would seem to take any
/// --inputShape.
void
CheckFit(const OnnxNode& node, const OnnxTensor& output)
{
    const std::string kind = KindOf(node.proto);
    if (!IsAmong(kind, "Conv Gemm Reshape") || !node.In(0).HasShape())
    {
        return;
    }
    const OnnxTensor& in = node.In(0);
    const OnnxTensor& other = kind == "Reshape" ? output : node.In(1);
    if (other.HasShape() &&
        (kind == "Reshape" ? in.Count() != other.Count()
         : kind == "Conv"  ? in.Side(1) != other.Side(1) * node.GetInteger("group", 1)
                           : in.Side(1 - node.GetInteger("transA", 0)) !=
                                other.Side(node.GetInteger("transB", 0))))
    {
        Fail("its inputs do not fit it: ", in.DescribeShape(), " against ", other.DescribeShape());
    }
}

} // namespace

std::vector<OnnxTensor>
InferOutputs(const OnnxNode& node)
{
    const StandIn standIn = FindStandIn(node);
    std::vector<OnnxTensor> outputs;
    try
    {
        const OwnRule* rule = FindOwnRule(node.proto);
        outputs = rule != nullptr ? rule->apply(node).outputs : AskLibrary(standIn.node);
    }
    catch (const NotKnown&)
    {
        outputs.clear();
    }
    outputs.resize(node.proto.output_size());
    for (OnnxTensor& output : outputs)
    {
        output.type = standIn.type != 0 ? standIn.type : output.type;
        if (auto& shape = output.shape; standIn.channelsLast && shape && shape->size() > 2)
        {
            std::rotate(shape->begin() + 1, shape->begin() + 2, shape->end());
        }
    }
    CheckFit(standIn.node, outputs.at(0));
    return outputs;
}

bool
IsShapedByData(const OnnxNode& node, const std::vector<bool>& varying)
{
    // The operators, by the first of their inputs whose values can decide a shape.
    static const std::vector<std::string_view> shapers{
        "AffineGrid BlackmanWindow Compress ConstantOfShape HammingWindow HannWindow If Loop "
        "MelWeightMatrix NonMaxSuppression NonZero Range Unique ms.Range ms.Unique",
        "CenterCropPad Col2Im DFT Expand OneHot Pad ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp "
        "ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum ReduceSumSquare Reshape Resize Slice "
        "Split SplitToSequence Squeeze STFT Tile TopK Unsqueeze Upsample"};
    for (size_t first = 0; first < std::min(shapers.size(), varying.size()); ++first)
    {
        if (IsAmong(KindOf(node.proto), shapers[first]))
        {
            return std::count(varying.begin() + static_cast<ptrdiff_t>(first),
                              varying.end(),
                              true) > 0;
        }
    }
    return false;
}

} // namespace ns3::sew
