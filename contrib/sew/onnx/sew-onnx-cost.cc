// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-onnx-cost.h"

#include "sew-onnx-own-rules.h"
#include "sew-onnx-stand-ins.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{

/// These take a few operations for each value, or only move values. Control flow costs what its
/// bodies do.
constexpr std::string_view LIGHT_KINDS =
    "Abs Acos Acosh Add AffineGrid And ArgMax ArgMin Asin Asinh Atan Atanh BatchNormalization "
    "BatchedNMSDynamic_TRT BatchedNMS_TRT Bernoulli BitShift Ceil Celu CenterCropPad Clip Col2Im "
    "Compress Concat ConcatFromSequence Constant ConstantOfShape Cos Cosh CumSum DepthToSpace Div "
    "Dropout DynamicQuantizeLinear EfficientNMS_TRT Elu Equal Erf Exp Expand EyeLike Flatten Floor "
    "Gather GatherElements GatherND GlobalAveragePool GlobalLpPool GlobalMaxPool Greater "
    "GreaterOrEqual GridSample HardSigmoid HardSwish Hardmax Identity If InstanceNormalization "
    "IsInf "
    "IsNaN LRN LayerNormalization LeakyRelu Less LessOrEqual Log LogSoftmax Loop LpNormalization "
    "Max "
    "MaxPool MaxRoiPool MaxUnpool Mean Min Mod Mul Multinomial Neg NonMaxSuppression NonZero Not "
    "OneHot Or PRelu Pad Pow RandomNormal RandomNormalLike RandomUniform RandomUniformLike Range "
    "Reciprocal ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin "
    "ReduceProd ReduceSum ReduceSumSquare Relu Reshape Resize ReverseSequence RoiAlign Round Scan "
    "Scatter ScatterElements ScatterND Selu SequenceAt SequenceConstruct SequenceEmpty "
    "SequenceErase "
    "SequenceInsert SequenceLength SequenceMap Shape Shrink Sigmoid Sign Sin Sinh Size Slice "
    "Softmax "
    "Softplus Softsign SpaceToDepth Split SplitToSequence Sqrt Squeeze Sub Sum Tan Tanh "
    "ThresholdedRelu Tile TopK Transpose Trilu Unique Unsqueeze Upsample Where Xor "
    "ms.EmbedLayerNormalization ms.QEmbedLayerNormalization";

bool
IsLight(const onnx::NodeProto& node)
{
    const auto isLightInside = [](const onnx::NodeProto& inner) {
        const OnnxNode blank{inner, {static_cast<size_t>(inner.input_size()), OnnxTensor()}};
        return IsLight(FindStandIn(blank).node.proto);
    };
    return IsAmong(KindOf(node), LIGHT_KINDS) &&
           std::all_of(node.attribute().begin(), node.attribute().end(), [&](const auto& body) {
               return std::all_of(body.g().node().begin(), body.g().node().end(), isLightInside);
           });
}

} // namespace

std::optional<double>
CountFlops(const OnnxNode& node, const OnnxTensor& output)
{
    const OnnxNode plain = FindStandIn(node).node;
    const std::string kind = KindOf(plain.proto);
    const auto side = [&plain](size_t input, int axis) {
        return static_cast<double>(plain.In(input).Side(axis));
    };
    if (IsLight(plain.proto))
    {
        return 0;
    }
    if (kind == "Conv")
    {
        return 2 * output.Count() * plain.In(1).Count() / side(1, 0);
    }
    if (kind == "ConvTranspose")
    {
        return 2 * plain.In(0).Count() * plain.In(1).Count() / side(1, 0);
    }
    if (kind == "Gemm" || kind == "MatMul")
    {
        return 2 * output.Count() * side(0, plain.GetInteger("transA", 0) != 0 ? 0 : -1);
    }
    if (IsAmong(kind, "LSTM GRU RNN"))
    {
        return 2 * side(0, 0) * side(0, 1) * (plain.In(1).Count() + plain.In(2).Count());
    }
    const OwnRule* rule = FindOwnRule(node.proto);
    return rule == nullptr ? std::nullopt : rule->apply(node).flops;
}

} // namespace ns3::sew
