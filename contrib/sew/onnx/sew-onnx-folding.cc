// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-onnx-folding.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace ns3::sew
{

namespace
{

using Values = OnnxTensor::Values;
using Number = Values::value_type;

/// From `start` up to `end`, either of which counts from the back if it is negative.
Values
Slice(const Values& all, Number start, Number end)
{
    const auto place = [size = static_cast<Number>(all.size())](Number index) {
        return static_cast<ptrdiff_t>(
            std::clamp<Number>(index < 0 ? index + size : index, 0, size));
    };
    return {all.begin() + place(start), all.begin() + std::max(place(start), place(end))};
}

std::optional<Values>
FoldEach(const std::string& kind, const OnnxInputs& inputs, const OnnxTensor& output)
{
    using Operation = Number (*)(const Values&);
    static const std::map<std::string, Operation> operations{
        {"Add", [](const Values& x) { return x.at(0) + x.at(1); }},
        {"Cast", [](const Values& x) { return x.at(0); }},
        {"Ceil", [](const Values& x) { return std::ceil(x.at(0)); }},
        {"Div", [](const Values& x) { return x.at(0) / x.at(1); }},
        {"Equal", [](const Values& x) { return static_cast<Number>(x.at(0) == x.at(1)); }},
        {"Floor", [](const Values& x) { return std::floor(x.at(0)); }},
        {"Max", [](const Values& x) { return *std::max_element(x.begin(), x.end()); }},
        {"Min", [](const Values& x) { return *std::min_element(x.begin(), x.end()); }},
        {"Mod", [](const Values& x) { return x.at(0) - x.at(1) * std::floor(x[0] / x[1]); }},
        {"Mul", [](const Values& x) { return x.at(0) * x.at(1); }},
        {"Neg", [](const Values& x) { return -x.at(0); }},
        {"Sub", [](const Values& x) { return x.at(0) - x.at(1); }},
        {"Where", [](const Values& x) { return x.at(0) != 0 ? x.at(1) : x.at(2); }}};
    const auto operation = operations.find(kind);
    if (operation == operations.end() || output.shape->size() > 1)
    {
        return std::nullopt;
    }
    const bool whole =
        output.type == onnx::TensorProto::INT64 || output.type == onnx::TensorProto::INT32;
    Values result(static_cast<size_t>(output.Count()));
    for (size_t i = 0; i < result.size(); ++i)
    {
        Values arguments;
        for (const OnnxTensor* input : inputs)
        {
            arguments.push_back(input->values->at(input->values->size() == 1 ? 0 : i));
        }
        const Number value = operation->second(arguments);
        if (!(std::abs(value) < 0x1p63L))
        {
            return std::nullopt;
        }
        result[i] = whole ? std::trunc(value) : static_cast<float>(value);
    }
    return result;
}

/// PyTorch reorders a padding by reversing its rows and transposing it.
std::optional<Values>
FoldPairs(const onnx::NodeProto& node, const OnnxInputs& inputs, const OnnxTensor& output)
{
    const auto rows = static_cast<size_t>(inputs[0]->shape->at(0));
    const auto columns = static_cast<size_t>(inputs[0]->shape->at(1));
    const auto* order = FindAttribute(node, "perm");
    const bool transposes =
        node.op_type() == "Transpose" && (order == nullptr || order->ints().at(0) == 1);
    const bool reverses = node.op_type() == "Slice" && inputs.size() == 5 &&
                          inputs[3]->values == Values{0} && inputs[4]->values == Values{-1} &&
                          output.shape == inputs[0]->shape;
    Values result;
    for (size_t i = 0; i < rows * columns; ++i)
    {
        result.push_back(
            inputs[0]->values->at(transposes ? i % rows * columns + i / rows
                                             : (rows - 1 - i / columns) * columns + i % columns));
    }
    return transposes || reverses ? std::optional(result) : std::nullopt;
}

} // namespace

std::optional<Values>
Fold(const onnx::NodeProto& node, const OnnxInputs& inputs, const OnnxTensor& output)
{
    const std::string& kind = node.op_type();
    if (kind == "Constant")
    {
        const auto& value = node.attribute().at(0);
        return value.has_t()   ? OnnxTensor::From(value.t()).values
               : value.has_i() ? Values{static_cast<Number>(value.i())}
                               : Values(value.ints().begin(), value.ints().end());
    }
    if (inputs.empty() || std::count(inputs.begin(), inputs.end(), nullptr) > 0)
    {
        return std::nullopt;
    }
    if (kind == "Shape")
    {
        const auto& shape = inputs[0]->shape.value();
        return Slice({shape.begin(), shape.end()},
                     GetInteger(node, "start", 0),
                     GetInteger(node, "end", INT64_MAX));
    }
    if (!std::all_of(inputs.begin(), inputs.end(), [](const OnnxTensor* input) {
            return input->values.has_value();
        }))
    {
        return std::nullopt;
    }
    const Values& first = *inputs[0]->values;
    if (kind == "Identity" || kind == "Reshape" || kind == "Squeeze" || kind == "Unsqueeze")
    {
        return first;
    }
    if (inputs[0]->shape->size() == 2)
    {
        return FoldPairs(node, inputs, output);
    }
    if (inputs[0]->shape->size() > 2)
    {
        return std::nullopt;
    }
    Values result;
    if (kind == "Concat")
    {
        for (const OnnxTensor* input : inputs)
        {
            result.insert(result.end(), input->values->begin(), input->values->end());
        }
        return result;
    }
    if (kind == "Gather")
    {
        for (const Number index : *inputs.at(1)->values)
        {
            result.push_back(Slice(first, index, INFINITY).at(0));
        }
        return result;
    }
    if (kind == "Slice" && inputs.size() >= 3 &&
        (inputs.size() < 5 || inputs[4]->values->at(0) == 1))
    {
        return Slice(first, inputs[1]->values->at(0), inputs[2]->values->at(0));
    }
    if (const auto* value = FindAttribute(node, "value");
        kind == "ConstantOfShape" && value != nullptr)
    {
        const auto fill = OnnxTensor::From(value->t()).values;
        return fill ? std::optional(Values(static_cast<size_t>(output.Count()), fill->at(0)))
                    : std::nullopt;
    }
    return FoldEach(kind, inputs, output);
}

} // namespace ns3::sew
