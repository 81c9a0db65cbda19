// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-onnx-cost.h"

#include <stdexcept>

namespace ns3::sew
{

std::optional<double>
CountFlops(const onnx::NodeProto& node, const OnnxInputs& inputs, const OnnxTensor& output)
{
    const std::string& kind = node.op_type();
    const auto in = [&inputs](size_t index) -> const OnnxTensor& {
        if (inputs.at(index) == nullptr)
        {
            throw std::invalid_argument("an input is missing");
        }
        return *inputs[index];
    };
    const auto side = [&in](size_t input, int axis) {
        const auto& shape = in(input).shape.value();
        return static_cast<double>(shape.at(axis < 0 ? shape.size() + axis : axis));
    };
    if (kind == "Conv" || kind == "ConvInteger" || kind == "QLinearConv")
    {
        const size_t weights = kind == "QLinearConv" ? 3 : 1;
        return 2 * output.Count() * in(weights).Count() / side(weights, 0);
    }
    if (kind == "ConvTranspose")
    {
        return 2 * in(0).Count() * in(1).Count() / side(1, 0);
    }
    if (kind == "Gemm" || kind == "MatMul" || kind == "MatMulInteger" || kind == "QLinearMatMul")
    {
        return 2 * output.Count() * side(0, GetInteger(node, "transA", 0) != 0 ? 0 : -1);
    }
    if (kind == "LSTM" || kind == "GRU" || kind == "RNN")
    {
        return 2 * side(0, 0) * side(0, 1) * (in(1).Count() + in(2).Count());
    }

    // These take a few operations for each value, or only move values.
    constexpr std::string_view LIGHT =
        " Abs Add And ArgMax ArgMin AveragePool BatchNormalization Cast CastLike Ceil Celu Clip "
        "Concat"
        " Cos CumSum DepthToSpace DequantizeLinear Div Dropout DynamicQuantizeLinear Elu Equal Erf "
        "Exp"
        " Expand Flatten Floor Gather GatherElements GatherND Gelu GlobalAveragePool GlobalMaxPool"
        " Greater GreaterOrEqual GroupNormalization HardSigmoid HardSwish Identity"
        " InstanceNormalization LayerNormalization LeakyRelu Less LessOrEqual Log LogSoftmax"
        " LpNormalization LRN Max MaxPool Mean Min Mish Mod Mul Neg Not Or Pad Pow PRelu "
        "QuantizeLinear"
        " Reciprocal ReduceL1 ReduceL2 ReduceMax ReduceMean ReduceMin ReduceProd ReduceSum Relu "
        "Reshape"
        " Resize RMSNormalization Round ScatterElements ScatterND Selu Sigmoid Sign Sin Slice "
        "Softmax"
        " Softplus Softsign SpaceToDepth Split Sqrt Squeeze Sub Sum Swish Tanh Tile TopK Transpose "
        "Trilu"
        " Unsqueeze Upsample Where ";
    return LIGHT.find(' ' + kind + ' ') == std::string_view::npos ? std::nullopt
                                                                  : std::optional(0.0);
}

} // namespace ns3::sew
