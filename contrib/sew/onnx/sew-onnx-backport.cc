// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-onnx-backport.h"

#include <algorithm>
#include <cmath>
#include <onnx/defs/schema.h>

namespace ns3::sew
{

namespace
{

OnnxTensor
MakeList(int32_t type, const OnnxTensor::Values& values)
{
    return {type, OnnxTensor::Shape{static_cast<int64_t>(values.size())}, values};
}

/// The axes that a node lists, counted from the front; all if it lists none.
std::vector<size_t>
ListAxes(const OnnxNode& node, size_t input)
{
    const auto rank = static_cast<int64_t>(node.In(0).Sides().size());
    const auto listed = node.GetList("axes", input);
    std::vector<size_t> axes(listed.empty() ? rank : listed.size());
    for (size_t i = 0; i < axes.size(); ++i)
    {
        axes[i] = listed.empty() ? i : listed[i] + (listed[i] < 0 ? rank : 0);
    }
    return axes;
}

void
BackportReduce(OnnxNode& node)
{
    // ReduceSum took its axes as an input before the others did.
    node.proto.set_op_type("ReduceSum");
}

void
BackportSplit(OnnxNode& node)
{
    if (const int64_t parts = node.GetInteger("num_outputs", 0);
        parts > 0 && parts == node.proto.output_size())
    {
        const int64_t side = node.In(0).Side(node.GetInteger("axis", 0));
        const int64_t part = (side + parts - 1) / parts;
        OnnxTensor::Values sizes(parts, part);
        sizes.back() = side - part * (parts - 1);
        node.inputs = {node.In(0), MakeList(onnx::TensorProto::INT64, sizes)};
        node.Erase("num_outputs");
    }
}

void
BackportPad(OnnxNode& node)
{
    if (node.Has(3))
    {
        const auto axes = ListAxes(node, 3);
        const size_t rank = node.In(0).Sides().size();
        OnnxTensor::Values pads(2 * rank);
        for (size_t i = 0; i < axes.size(); ++i)
        {
            pads.at(axes[i]) = node.In(1).GetValues().at(i);
            pads.at(rank + axes[i]) = node.In(1).GetValues().at(axes.size() + i);
        }
        node.inputs = {node.In(0), MakeList(onnx::TensorProto::INT64, pads)};
    }
}

void
BackportResize(OnnxNode& node)
{
    const auto* attribute = node.Find("keep_aspect_ratio_policy");
    const std::string policy = attribute == nullptr ? "stretch" : attribute->s();
    if (node.Find("axes") != nullptr || policy != "stretch")
    {
        const auto axes = ListAxes(node, SIZE_MAX);
        const auto& sides = node.In(0).Sides();
        const bool sized = node.Has(3);
        const auto& given = node.In(sized ? 3 : 2).GetValues();
        OnnxTensor::Values all(sides.size(), 1);
        OnnxTensor::Values ratios;
        if (sized)
        {
            all.assign(sides.begin(), sides.end());
        }
        for (size_t i = 0; i < axes.size(); ++i)
        {
            ratios.push_back(given.at(i) / all.at(axes[i]));
        }
        const auto [least, most] = std::minmax_element(ratios.begin(), ratios.end());
        for (size_t i = 0; i < axes.size(); ++i)
        {
            all[axes[i]] =
                !sized || policy == "stretch"
                    ? given[i]
                    : std::round(all[axes[i]] * (policy == "not_larger" ? *least : *most));
        }
        node.inputs[sized ? 3 : 2] = MakeList(node.In(sized ? 3 : 2).type, all);
    }
    node.Erase("axes");
    node.Erase("keep_aspect_ratio_policy");
}

void
BackportDft(OnnxNode& node)
{
    const auto axis = node.Has(2) ? node.GetList("", 2).at(0) : -2;
    node.SetInteger("axis",
                    axis + (axis < 0 ? static_cast<int64_t>(node.In(0).Sides().size()) : 0));
    node.inputs.resize(2);
}

struct BackportRule
{
    std::string_view kinds;
    int64_t since; ///< the operator set that changed them
    void (*rewrite)(OnnxNode& node);
};

const std::vector<BackportRule> BACKPORT_RULES{
    {"ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd "
     "ReduceSumSquare",
     18,
     BackportReduce},
    {"Split", 18, BackportSplit},
    {"Pad", 18, BackportPad},
    {"Resize", 18, BackportResize},
    {"DFT", 20, BackportDft}};

} // namespace

int64_t
GetLibraryOpset()
{
    return onnx::OpSchemaRegistry::DomainToVersionRange::Instance()
        .Map()
        .at(onnx::ONNX_DOMAIN)
        .second;
}

void
Backport(OnnxNode& node)
{
    if (node.opset <= GetLibraryOpset())
    {
        return;
    }
    for (const auto& [kinds, since, rewrite] : BACKPORT_RULES)
    {
        if (node.opset >= since && GetLibraryOpset() < since &&
            IsAmong(node.proto.op_type(), kinds))
        {
            rewrite(node);
        }
    }
    node.opset = GetLibraryOpset();
    const auto* schema =
        onnx::OpSchemaRegistry::Schema(node.proto.op_type(), static_cast<int>(node.opset));
    if (schema == nullptr)
    {
        throw NotKnown();
    }
    for (size_t i = schema->max_input(); i < node.inputs.size(); ++i)
    {
        if (node.Has(i))
        {
            throw NotKnown();
        }
    }
    for (const auto& attribute : node.proto.attribute())
    {
        if (schema->attributes().count(attribute.name()) == 0 &&
            !IsAmong(attribute.name(), "antialias reduction stash_type")) // they change no shape
        {
            throw NotKnown();
        }
    }
}

} // namespace ns3::sew
