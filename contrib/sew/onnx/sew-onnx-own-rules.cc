// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-onnx-own-rules.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <map>

namespace ns3::sew
{

namespace
{

using Shape = OnnxTensor::Shape;

double
Product(const Shape& sides)
{
    return OnnxTensor{0, sides}.Count();
}

/// Gives each axis of an ellipsis a label of its own, counted from the back as broadcasting does.
/// These labels sort before the letters.
std::string
SpellEllipsis(std::string term, size_t axes)
{
    if (const size_t dots = term.find("..."); dots != std::string::npos)
    {
        term.erase(dots, 3);
        for (size_t i = 0; i < std::min<size_t>(axes, 32); ++i)
        {
            term.insert(dots, 1, static_cast<char>('@' - i));
        }
    }
    return term;
}

NodeResult
ApplyEinsum(const OnnxNode& node)
{
    std::string equation = node.Find("equation") == nullptr ? "" : node.Find("equation")->s();
    equation.erase(std::remove(equation.begin(), equation.end(), ' '), equation.end());
    const size_t arrow = equation.find("->");
    auto terms = SplitList(equation.substr(0, arrow), ',');
    terms.resize(node.inputs.size());
    std::map<char, int64_t> sides;
    std::string all;
    size_t broadcast = 0;
    for (size_t i = 0; i < terms.size(); ++i)
    {
        const Shape& shape = node.In(i).Sides();
        const size_t letters = SpellEllipsis(terms[i], 0).size();
        terms[i] = SpellEllipsis(terms[i], shape.size() - letters);
        if (terms[i].size() != shape.size())
        {
            Fail("its inputs do not fit the equation ", Quote(equation));
        }
        broadcast = std::max(broadcast, shape.size() - letters);
        for (size_t axis = 0; axis < shape.size(); ++axis)
        {
            int64_t& side = sides.emplace(terms[i][axis], 1).first->second;
            side = shape[axis] == 1 ? side : shape[axis];
        }
        all += terms[i];
    }
    std::string result =
        SpellEllipsis(arrow == std::string::npos ? "..." : equation.substr(arrow + 2), broadcast);
    Shape summed;
    for (const auto& [label, side] : sides)
    {
        if (arrow == std::string::npos && label > '@' &&
            std::count(all.begin(), all.end(), label) == 1)
        {
            result += label;
        }
        // An axis that only one operand has is summed before the product.
        if (terms.size() == 2 && result.find(label) == std::string::npos &&
            terms[0].find(label) != std::string::npos && terms[1].find(label) != std::string::npos)
        {
            summed.push_back(side);
        }
    }
    Shape shape;
    for (const char label : result)
    {
        shape.push_back(sides.at(label));
    }
    // With more operands, the cost depends on the order in which the runtime multiplies them.
    return {{{node.In(0).type, shape}},
            terms.size() > 2
                ? std::nullopt
                : std::optional(summed.empty() ? 0 : 2 * Product(shape) * Product(summed))};
}

/// Attention with its three projections. `past` holds the earlier keys and values.
NodeResult
ProjectAndAttend(const OnnxNode& node, size_t past, int32_t type)
{
    const int64_t batch = node.In(0).Side(0);
    const int64_t length = node.In(0).Side(1);
    const int64_t keys = length + (node.Has(past) ? node.In(past).Side(3) : 0);
    const int64_t heads = std::max<int64_t>(node.GetInteger("num_heads", 1), 1);
    auto widths = node.GetList("qkv_hidden_sizes");
    widths.resize(3, node.In(1).Side(1) / 3);
    if (node.GetInteger("past_present_share_buffer", 0) != 0)
    {
        throw NotKnown();
    }
    return {{{type, Shape{batch, length, widths[2]}},
             {type, Shape{2, batch, heads, keys, widths[2] / heads}}},
            2 * Product({batch, length}) *
                (node.In(1).Count() + Product({keys, widths[0] + widths[2]}))};
}

/// Attention over given queries, keys and values. Each is batch x length x width, or batch x heads
/// x length x the width of a head. `past` holds the earlier keys.
NodeResult
Attend(const OnnxNode& node, size_t past, const char* queryHeads, const char* keyHeads)
{
    const auto byHead = [&node](size_t input, const char* attribute) {
        if (!node.Has(input) || node.In(input).Sides().size() > 4) // packed into one tensor
        {
            throw NotKnown();
        }
        const Shape& sides = node.In(input).Sides();
        const int64_t heads = std::max<int64_t>(node.GetInteger(attribute, 1), 1);
        return sides.size() == 4 ? sides
                                 : Shape{sides.at(0), heads, sides.at(1), sides.at(2) / heads};
    };
    const Shape query = byHead(0, queryHeads);
    Shape key = byHead(1, keyHeads);
    Shape value = byHead(2, keyHeads);
    key[2] = value[2] = key[2] + (node.Has(past) ? node.In(past).Side(2) : 0);
    const Shape scores{query[0], query[1], query[2], key[2]};
    const int32_t type = node.In(0).type;
    return {{{type,
              node.In(0).Sides().size() == 4 ? Shape{query[0], query[1], query[2], value[3]}
                                             : Shape{query[0], query[2], query[1] * value[3]}},
             {type, key},
             {node.In(2).type, value},
             {type, scores}},
            2 * Product(scores) * static_cast<double>(key[3] + value[3])};
}

NodeResult
ApplyEmbedding(const OnnxNode& node)
{
    const int64_t batch = node.In(0).Side(0);
    const OnnxTensor embedded{
        node.In(KindOf(node.proto) == "ms.EmbedLayerNormalization" ? 2 : 8).type,
        Shape{batch, node.In(0).Side(1), node.In(2).Side(1)}};
    return {{embedded, {onnx::TensorProto::INT32, Shape{batch}}, embedded}};
}

/// The last output is the sum before it is normalised.
NodeResult
ApplySkipNormalization(const OnnxNode& node)
{
    const OnnxTensor same{node.In(0).type, node.In(0).shape};
    return {{same, {}, {}, same}};
}

/// The library would copy the weights, and takes no values from lists.
NodeResult
ApplyConstant(const OnnxNode& node)
{
    if (node.proto.attribute().empty())
    {
        Fail("it has no value");
    }
    const auto& value = node.proto.attribute(0);
    const auto list = [](int32_t type, const auto& values) {
        return OnnxTensor{type,
                          Shape{values.size()},
                          OnnxTensor::Values(values.begin(), values.end())};
    };
    const std::map<std::string, OnnxTensor> forms{
        {"value", OnnxTensor::From(value.t())},
        {"value_int",
         {onnx::TensorProto::INT64,
          Shape(),
          OnnxTensor::Values{static_cast<OnnxTensor::Number>(value.i())}}},
        {"value_float", {onnx::TensorProto::FLOAT, Shape(), OnnxTensor::Values{value.f()}}},
        {"value_ints", list(onnx::TensorProto::INT64, value.ints())},
        {"value_floats", list(onnx::TensorProto::FLOAT, value.floats())},
        {"sparse_value", OnnxTensor::From(value.sparse_tensor())}};
    return {{forms.count(value.name()) > 0 ? forms.at(value.name()) : OnnxTensor()}};
}

/// The library rounds the number of frames up, and forgets that `onesided` is the default.
NodeResult
ApplyStft(const OnnxNode& node)
{
    const int64_t frame = node.Has(3) ? node.GetList("", 3).at(0) : node.In(2).Side(0);
    const int64_t step = std::max<int64_t>(node.GetList("", 1).at(0), 1);
    return {{{node.In(0).type,
              Shape{node.In(0).Side(0),
                    (node.In(0).Side(1) - frame) / step + 1,
                    node.GetInteger("onesided", 1) != 0 ? frame / 2 + 1 : frame,
                    2}}},
            std::nullopt};
}

const std::vector<OwnRule> OWN_RULES{
    {"Constant", ApplyConstant},
    {"Einsum", ApplyEinsum},
    {"STFT", ApplyStft},
    {"Attention",
     [](const OnnxNode& node) { return Attend(node, 4, "q_num_heads", "kv_num_heads"); }},
    {"ms.MultiHeadAttention",
     [](const OnnxNode& node) { return Attend(node, 6, "num_heads", "num_heads"); }},
    {"ms.Attention",
     [](const OnnxNode& node) { return ProjectAndAttend(node, 4, node.In(0).type); }},
    {"ms.QAttention",
     [](const OnnxNode& node) { return ProjectAndAttend(node, 8, node.In(3).type); }},
    {"ms.EmbedLayerNormalization ms.QEmbedLayerNormalization", ApplyEmbedding},
    {"ms.SkipLayerNormalization ms.SkipSimplifiedLayerNormalization", ApplySkipNormalization}};

} // namespace

const OwnRule*
FindOwnRule(const onnx::NodeProto& node)
{
    const auto rule =
        std::find_if(OWN_RULES.begin(), OWN_RULES.end(), [kind = KindOf(node)](const auto& row) {
            return IsAmong(kind, row.kinds);
        });
    return rule == OWN_RULES.end() ? nullptr : &*rule;
}

} // namespace ns3::sew
