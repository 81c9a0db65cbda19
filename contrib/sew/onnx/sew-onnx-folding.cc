// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-onnx-folding.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace ns3::sew
{

namespace
{

using Values = OnnxTensor::Values;
using Number = OnnxTensor::Number;
using Place = std::vector<int64_t>; ///< an index for each axis

/// The value at a place. Axes are aligned at the back and repeat, which broadcasts and tiles.
Number
ValueAt(const OnnxTensor& tensor, const Place& place)
{
    const auto& sides = tensor.Sides();
    int64_t offset = 0;
    for (size_t axis = 0; axis < sides.size(); ++axis)
    {
        const int64_t index = place.at(place.size() - sides.size() + axis);
        offset = offset * sides[axis] + index % std::max<int64_t>(sides[axis], 1);
    }
    return tensor.GetValues().at(offset);
}

int64_t
FromFront(int64_t index, int64_t size)
{
    return index < 0 ? index + size : index;
}

int64_t
AxisOf(const OnnxNode& node, int64_t axis)
{
    return FromFront(axis, static_cast<int64_t>(node.In(0).Sides().size()));
}

Number
FoldShape(const OnnxNode& node, const Place& place)
{
    return node.In(0).Side(std::max<int64_t>(AxisOf(node, node.GetInteger("start", 0)), 0) +
                           place.at(0));
}

Number
FoldConcat(const OnnxNode& node, const Place& place)
{
    const int64_t axis = AxisOf(node, node.GetInteger("axis", 0));
    Place from = place;
    size_t input = 0;
    for (; from.at(axis) >= node.In(input).Side(axis); ++input)
    {
        from[axis] -= node.In(input).Side(axis);
    }
    return ValueAt(node.In(input), from);
}

Number
FoldGather(const OnnxNode& node, const Place& place)
{
    const int64_t axis = AxisOf(node, node.GetInteger("axis", 0));
    const auto first = place.begin() + axis;
    const auto last = first + static_cast<ptrdiff_t>(node.In(1).Sides().size());
    Place from(place.begin(), first);
    from.push_back(
        FromFront(static_cast<int64_t>(ValueAt(node.In(1), {first, last})), node.In(0).Side(axis)));
    from.insert(from.end(), last, place.end());
    return ValueAt(node.In(0), from);
}

Number
FoldSlice(const OnnxNode& node, const Place& place)
{
    const auto starts = node.GetList("starts", 1);
    const auto axes = node.GetList("axes", 3);
    const auto steps = node.GetList("steps", 4);
    Place from = place;
    for (size_t i = 0; i < starts.size(); ++i)
    {
        const int64_t axis = AxisOf(node, axes.empty() ? static_cast<int64_t>(i) : axes.at(i));
        const int64_t side = node.In(0).Side(axis);
        from.at(axis) = std::max<int64_t>(std::min(FromFront(starts[i], side), side - 1), 0) +
                        place.at(axis) * (steps.empty() ? 1 : steps.at(i));
    }
    return ValueAt(node.In(0), from);
}

Number
FoldTranspose(const OnnxNode& node, const Place& place)
{
    const auto order = node.GetList("perm");
    Place from(place.rbegin(), place.rend());
    for (size_t axis = 0; axis < order.size(); ++axis)
    {
        from.at(order[axis]) = place.at(axis);
    }
    return ValueAt(node.In(0), from);
}

Number
FoldMod(const OnnxNode& node, const Place& place)
{
    const Number divisor = ValueAt(node.In(1), place);
    const Number rest = std::fmod(ValueAt(node.In(0), place), divisor);
    return node.GetInteger("fmod", 0) == 0 && rest * divisor < 0 ? rest + divisor : rest;
}

/// The operators that pick each value of their output by its place.
const std::map<std::string, Number (*)(const OnnxNode&, const Place&)> PICKERS{
    {"Concat", FoldConcat},
    {"ConstantOfShape",
     [](const OnnxNode& node, const Place&) {
         const auto* value = node.Find("value");
         return value == nullptr ? 0 : OnnxTensor::From(value->t()).GetValues().at(0);
     }},
    {"Expand", [](const OnnxNode& node, const Place& at) { return ValueAt(node.In(0), at); }},
    {"Gather", FoldGather},
    {"Mod", FoldMod},
    {"Range",
     [](const OnnxNode& node, const Place& at) {
         return ValueAt(node.In(0), at) + at.at(0) * ValueAt(node.In(2), at);
     }},
    {"Shape", FoldShape},
    {"Size", [](const OnnxNode& node, const Place&) -> Number { return node.In(0).Count(); }},
    {"Slice", FoldSlice},
    {"Tile", [](const OnnxNode& node, const Place& at) { return ValueAt(node.In(0), at); }},
    {"Transpose", FoldTranspose}};

/// The operators that work on each value alone.
const std::map<std::string, Number (*)(const Values&)> OPERATIONS{
    {"Abs", [](const Values& x) { return std::abs(x.at(0)); }},
    {"Add", [](const Values& x) { return x.at(0) + x.at(1); }},
    {"And", [](const Values& x) { return x.at(0) * x.at(1); }},
    {"Ceil", [](const Values& x) { return std::ceil(x.at(0)); }},
    {"Div", [](const Values& x) { return x.at(0) / x.at(1); }},
    {"Equal", [](const Values& x) -> Number { return x.at(0) == x.at(1); }},
    {"Floor", [](const Values& x) { return std::floor(x.at(0)); }},
    {"Greater", [](const Values& x) -> Number { return x.at(0) > x.at(1); }},
    {"GreaterOrEqual", [](const Values& x) -> Number { return x.at(0) >= x.at(1); }},
    {"Less", [](const Values& x) -> Number { return x.at(0) < x.at(1); }},
    {"LessOrEqual", [](const Values& x) -> Number { return x.at(0) <= x.at(1); }},
    {"Max", [](const Values& x) { return *std::max_element(x.begin(), x.end()); }},
    {"Min", [](const Values& x) { return *std::min_element(x.begin(), x.end()); }},
    {"Mul", [](const Values& x) { return x.at(0) * x.at(1); }},
    {"Neg", [](const Values& x) { return -x.at(0); }},
    {"Not", [](const Values& x) { return 1 - x.at(0); }},
    {"Or", [](const Values& x) { return x.at(0) + x.at(1); }},
    {"Pow", [](const Values& x) { return std::pow(x.at(0), x.at(1)); }},
    {"Reciprocal", [](const Values& x) { return 1 / x.at(0); }},
    {"Round", [](const Values& x) { return std::nearbyint(x.at(0)); }},
    {"Sqrt", [](const Values& x) { return std::sqrt(x.at(0)); }},
    {"Sub", [](const Values& x) { return x.at(0) - x.at(1); }},
    {"Where", [](const Values& x) { return x.at(0) != 0 ? x.at(1) : x.at(2); }}};

/// Each reduction, with the operation that it repeats.
const std::map<std::string, std::string> REDUCTIONS{{"ReduceMax", "Max"},
                                                    {"ReduceMin", "Min"},
                                                    {"ReduceProd", "Mul"},
                                                    {"ReduceSum", "Add"}};

/// `index` counts the values through all outputs.
Number
FoldOne(const OnnxNode& node, const OnnxTensor& output, const Place& place, size_t index)
{
    const std::string kind = KindOf(node.proto);
    if (PICKERS.count(kind) > 0)
    {
        return PICKERS.at(kind)(node, place);
    }
    if (OPERATIONS.count(kind) > 0)
    {
        Values arguments{ValueAt(node.In(0), place)};
        for (size_t i = 1; i < node.inputs.size(); ++i)
        {
            arguments.push_back(ValueAt(node.In(i), place));
        }
        return OPERATIONS.at(kind)(arguments);
    }
    if (IsAmong(kind, "Cast CastLike Flatten Identity Reshape Squeeze Unsqueeze") ||
        (kind == "Split" && AxisOf(node, node.GetInteger("axis", 0)) == 0))
    {
        return node.In(0).GetValues().at(index);
    }
    if (REDUCTIONS.count(kind) > 0 && output.Count() == 1 && node.In(0).Count() > 0)
    {
        const Values& all = node.In(0).GetValues();
        return std::accumulate(all.begin() + 1, all.end(), all[0], [&kind](Number a, Number b) {
            return OPERATIONS.at(REDUCTIONS.at(kind))({a, b});
        });
    }
    throw NotKnown();
}

} // namespace

void
Fold(const OnnxNode& node, std::vector<OnnxTensor>& outputs)
try
{
    size_t index = 0;
    for (OnnxTensor& output : outputs)
    {
        if (output.values || output.Count() > OnnxTensor::SMALL)
        {
            return;
        }
        Values values(static_cast<size_t>(output.Count()));
        Place place(output.Sides().size());
        for (Number& value : values)
        {
            value = RoundToType(FoldOne(node, output, place, index++), output.type);
            for (size_t axis = place.size(); axis-- > 0 && ++place[axis] == output.Sides()[axis];)
            {
                place[axis] = 0;
            }
        }
        output.values = std::move(values);
    }
}

catch (const NotKnown&)
{
    return; // the values stay unknown, and so does any shape that needs them
}

} // namespace ns3::sew
