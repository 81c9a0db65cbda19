// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-onnx-stand-ins.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{

/// The stand-ins are written in this operator set, which every supported library knows.
constexpr int64_t STAND_IN_OPSET = 17;

struct StandInRule
{
    std::string_view kinds;
    const char* standard;
    std::vector<size_t> inputs; ///< those of the real node that the stand-in takes
    size_t typeInput = 0;       ///< the real node's input that has the type of its output
    int32_t typeOtherwise = 0;  ///< the type if that input is left out
    void (*adapt)(const OnnxNode& real, OnnxNode& standIn) = nullptr;
};

/// After the output's scale and zero point, each tensor comes with its own two.
void
TakeEveryThird(const OnnxNode& real, OnnxNode& standIn)
{
    for (size_t i = 2; i < real.inputs.size(); i += 3)
    {
        standIn.inputs.emplace_back(real.In(i));
    }
}

void
TransposeOperands(const OnnxNode& real, OnnxNode& standIn)
{
    for (const size_t i : {0, 1})
    {
        auto& shape = standIn.inputs[i]->shape;
        const std::string operand = i == 0 ? "A" : "B";
        if (shape && shape->size() > 2 && real.GetInteger("transBatch" + operand, 0) != 0)
        {
            std::rotate(shape->begin(), shape->begin() + 1, shape->end() - 1);
        }
        if (shape && shape->size() > 1 && real.GetInteger("trans" + operand, 0) != 0)
        {
            std::iter_swap(shape->end() - 2, shape->end() - 1);
        }
        standIn.Erase("trans" + operand);
    }
}

/// The weights are packed into blocks, so their shape is in attributes.
void
UnpackWeights(const OnnxNode& real, OnnxNode& standIn)
{
    standIn.inputs.emplace_back(
        OnnxTensor{real.In(0).type,
                   OnnxTensor::Shape{real.GetInteger("K", OnnxTensor::UNKNOWN_SIDE),
                                     real.GetInteger("N", OnnxTensor::UNKNOWN_SIDE)}});
}

constexpr size_t NO_INPUT = SIZE_MAX;

const std::vector<StandInRule> STAND_IN_RULES{
    {"QLinearConv ms.QLinearConv", "Conv", {0, 3}, 7},
    {"ConvInteger", "Conv", {0, 1}, NO_INPUT, onnx::TensorProto::INT32},
    {"DeformConv ms.FusedConv", "Conv", {0, 1}},
    {"QLinearMatMul", "MatMul", {0, 3}, 7},
    {"MatMulInteger ms.MatMulInteger16", "MatMul", {0, 1}, NO_INPUT, onnx::TensorProto::INT32},
    {"ms.MatMulIntegerToFloat", "MatMul", {0, 1}, 2},
    {"ms.DynamicQuantizeMatMul ms.GemmFastGelu", "MatMul", {0, 1}},
    {"ms.FusedMatMul ms.FusedMatMulActivation ms.TransposeMatMul",
     "MatMul",
     {0, 1},
     0,
     0,
     TransposeOperands},
    {"ms.MatMulNBits ms.MatMulBnb4", "MatMul", {0}, 0, 0, UnpackWeights},
    {"ms.FusedGemm", "Gemm", {0, 1}},
    {"ms.QGemm", "Gemm", {0, 3}, 8, onnx::TensorProto::FLOAT},
    {"ms.DynamicQuantizeLSTM", "LSTM", {0, 1, 2}},
    {"ms.QLinearAdd ms.QLinearMul", "Add", {0, 3}},
    {"BitwiseAnd BitwiseOr BitwiseXor", "Add", {0, 1}},
    {"ms.QLinearWhere", "Where", {0, 1, 4}, 1},
    {"ms.QLinearConcat", "Concat", {}, 1, 0, TakeEveryThird},
    {"AveragePool LpPool ms.QLinearAveragePool ms.NhwcMaxPool", "MaxPool", {0}},
    {"ms.QLinearGlobalAveragePool", "GlobalAveragePool", {0}},
    {"ms.QLinearReduceMean", "ReduceMean", {0}},
    {"QuantizeLinear ms.QuantizeLinear", "Identity", {0}, 2, onnx::TensorProto::UINT8},
    {"DequantizeLinear ms.DequantizeLinear CastLike", "Identity", {0}, 1},
    {"BitCast BitwiseNot Cast CumProd Gelu GroupNormalization MeanVarianceNormalization "
     "MemcpyFromHost MemcpyToHost Mish RMSNormalization RotaryEmbedding Swish TensorScatter "
     "ms.BiasAdd ms.BiasGelu ms.BiasSoftmax ms.FastGelu ms.Gelu ms.GroupNorm ms.QLinearLeakyRelu "
     "ms.QLinearSigmoid ms.QLinearSoftmax ms.QuickGelu ms.RotaryEmbedding ms.Trilu",
     "Identity",
     {0}},
    {"SimplifiedLayerNormalization", "Identity", {0}, 1},
    {"ms.GridSample", "GridSample", {0, 1}}};

} // namespace

StandIn
FindStandIn(const OnnxNode& node)
{
    const std::string kind = KindOf(node.proto);
    const auto rule = std::find_if(STAND_IN_RULES.begin(),
                                   STAND_IN_RULES.end(),
                                   [&kind](const auto& row) { return IsAmong(kind, row.kinds); });
    if (rule == STAND_IN_RULES.end())
    {
        return {node};
    }
    StandIn standIn{{node.proto, {}, STAND_IN_OPSET}};
    standIn.node.proto.clear_domain();
    standIn.node.proto.set_op_type(rule->standard);
    for (const size_t input : rule->inputs)
    {
        standIn.node.inputs.emplace_back(node.In(input));
    }
    if (rule->adapt != nullptr)
    {
        rule->adapt(node, standIn.node);
    }

    const int64_t stated = node.GetInteger("to", node.GetInteger("output_dtype", 0));
    standIn.type = stated != 0                 ? static_cast<int32_t>(stated)
                   : node.Has(rule->typeInput) ? node.In(rule->typeInput).type
                                               : rule->typeOtherwise;
    standIn.channelsLast = kind == "ms.NhwcMaxPool" || (node.GetInteger("channels_last", 0) != 0 &&
                                                        standIn.node.proto.op_type() != "Identity");
    if (auto& shape = standIn.node.inputs.at(0)->shape;
        standIn.channelsLast && shape && shape->size() > 2)
    {
        std::rotate(shape->begin() + 1, shape->end() - 1, shape->end());
    }
    return standIn;
}

} // namespace ns3::sew
