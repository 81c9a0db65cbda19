// SPDX-License-Identifier: GPL-2.0-or-later

#include "onnx-support.h"

namespace ns3::sew
{

namespace
{

/// A model whose last layer has a first output of this shape and type, and these FLOPs.
struct OperatorCase
{
    std::string graph;
    proto::Sides shape;
    std::string type;
    double flops;
};

void
ExpectOperators(int opset, const std::vector<OperatorCase>& cases)
{
    using namespace proto;
    for (const auto& [graph, shape, type, flops] : cases)
    {
        SCOPED_TRACE(graph);
        Write(Weights("s", {}) + Weights("z", {}, UINT8) + graph, opset);
        const Exit exit = Shell("sew-onnx net.onnx");
        ASSERT_EQ(exit.status, 0) << exit.err;
        auto layer = nlohmann::json::parse(exit.out)["layers"].back();
        EXPECT_EQ(layer["outputs"][0]["shape"], nlohmann::json(shape));
        EXPECT_EQ(layer["outputs"][0]["type"], type);
        EXPECT_EQ(layer["flops"], flops < 0 ? nlohmann::json() : nlohmann::json(flops));
    }
}

} // namespace

TEST_F(Onnx, QuantisedAndFusedOperatorsCostWhatPlainOnesDo)
{
    using namespace proto;
    const std::string frame = Input("x", {1, 3, 9, 7}, UINT8) + Weights("w", {4, 3, 3, 3}, UINT8);
    const std::string last = Input("x", {1, 9, 7, 3}, UINT8) + Weights("w", {4, 3, 3, 3}, UINT8);
    const std::string rows = Input("x", {3, 7}, UINT8) + Weights("w", {7, 4}, UINT8);
    const std::string window = Ints("kernel_shape", {2, 2}) + Ints("strides", {2, 2});
    ExpectOperators(
        17,
        {{frame + Node("ConvInteger x w > y"), {1, 4, 7, 5}, "int32", 2 * 140 * 27},
         {last + Node("ms:QLinearConv x s z w s z s z > y", Int("channels_last", 1)),
          {1, 7, 5, 4},
          "uint8",
          2 * 140 * 27},
         {last + Node("ms:NhwcMaxPool x > y", window), {1, 4, 3, 3}, "uint8", 0},
         {frame + Node("ms:QLinearAveragePool x s z s z > y", window + Int("ceil_mode", 1)),
          {1, 3, 5, 4},
          "uint8",
          0},
         {frame + Node("ms:QLinearGlobalAveragePool x s z s z > y"), {1, 3, 1, 1}, "uint8", 0},
         {rows + Node("ms:QLinearConcat s z x s z x s z > y", Int("axis", -1)),
          {3, 14},
          "uint8",
          0},
         {rows + Node("ms:QGemm x s z w s z > y"), {3, 4}, "fp32", 2 * 84},
         {rows + Node("ms:QGemm x s z w s z - s z > y"), {3, 4}, "uint8", 2 * 84},
         {rows + Node("MatMulInteger x w > y"), {3, 4}, "int32", 2 * 84},
         {rows + Node("ms:MatMulIntegerToFloat x w s s > y"), {3, 4}, "fp32", 2 * 84},
         {Input("x", {3, 7}) + Node("DynamicQuantizeLinear x > y ys yz"), {3, 7}, "uint8", 0},
         {Input("x", {5, 32}) + Weights("w", {6, 1, 16}, UINT8) +
              Node("ms:MatMulNBits x w s > y", Int("K", 32) + Int("N", 6)),
          {5, 6},
          "fp32",
          2 * 30 * 32},
         {Input("x", {7, 2, 3, 5}) + Weights("w", {2, 3, 4, 7}) +
              Node("ms:FusedMatMul x w > y",
                   Int("transBatchA", 1) + Int("transA", 1) + Int("transB", 1)),
          {2, 3, 5, 4},
          "fp32",
          2 * 120 * 7},
         {Input("x", {5, 1, 6}) + Weights("w", {1, 6, 16}, UINT8) +
              Weights("r", {1, 4, 16}, UINT8) +
              Node("ms:DynamicQuantizeLSTM x w r > y", Int("hidden_size", 4)),
          {5, 1, 1, 4},
          "fp32",
          2 * 5 * 16 * (6 + 4)}});
}

TEST_F(Onnx, AttentionAndEinsumCostTheirMatrixProducts)
{
    using namespace proto;
    const std::string tokens = Input("x", {2, 5, 16});
    const std::string heads = Int("num_heads", 4);
    const auto einsum = [&tokens](const std::string& inputs, const std::string& equation) {
        return tokens + Weights("w", {16, 3}) +
               Node("Einsum " + inputs + " > y", Text("equation", equation));
    };
    // 10 queries of width 16 meet each key, and then each value.
    ExpectOperators(
        23,
        {{tokens + Weights("w", {16, 48}) + Node("ms:Attention x w > y", heads),
          {2, 5, 16},
          "fp32",
          2 * 10 * 16 * (48 + 5 + 5)},
         {tokens + Weights("k", {2, 7, 16}) + Weights("v", {2, 7, 8}) +
              Node("ms:MultiHeadAttention x k v > y", heads),
          {2, 5, 8},
          "fp32",
          2 * 10 * 7 * (16 + 8)},
         {tokens + Weights("k", {2, 5, 8}) + Weights("p", {2, 2, 3, 4}) +
              Node("Attention x k k - p p > y", Int("q_num_heads", 4) + Int("kv_num_heads", 2)),
          {2, 5, 16},
          "fp32",
          2 * 10 * (3 + 5) * (16 + 16)},
         {tokens + Node("ms:SkipLayerNormalization x x s > y"), {2, 5, 16}, "fp32", 0},
         {Input("x", {2, 5}, INT32) + Weights("e", {99, 8}, FP16) +
              Node("ms:EmbedLayerNormalization x - e e - e e > y"),
          {2, 5, 8},
          "fp16",
          0},
         {einsum("x w", "...d, de"), {2, 5, 3}, "fp32", 2 * 30 * 16},
         {einsum("x x", "bqd,bkd->bkq"), {2, 5, 5}, "fp32", 2 * 50 * 16},
         {einsum("x", "bnd->db"), {16, 2}, "fp32", 0},
         {einsum("x w w", "bnd,de,fe->bnf"), {2, 5, 16}, "fp32", -1}});
}

TEST_F(Onnx, LaterOperatorSetsAreReadRightly)
{
    using namespace proto;
    const std::string x = Input("x", {1, 7, 10, 30}) + List("axes", {2, -1});
    const std::string half = Weights("h", {}, FP16);
    ExpectOperators(
        21,
        {{x + Node("ReduceMean x axes > y", Int("keepdims", 0)), {1, 7}, "fp32", 0},
         {x + Node("Split x > y b c", Int("axis", 1) + Int("num_outputs", 3)),
          {1, 3, 10, 30},
          "fp32",
          0},
         {x + List("p", {1, 2, 3, 4}) + Node("Pad x p - axes > y"), {1, 7, 14, 36}, "fp32", 0},
         {x + List("to", {15, 15}) +
              Node("Resize x - - to > y",
                   Ints("axes", {2, 3}) + Text("keep_aspect_ratio_policy", "not_larger")),
          {1, 7, 5, 15},
          "fp32",
          0},
         {x + Node("AveragePool x > y", Ints("kernel_shape", {3, 3}) + Ints("dilations", {2, 2})),
          {1, 7, 6, 26},
          "fp32",
          0},
         {x + Node("Gelu x > y"), {1, 7, 10, 30}, "fp32", 0},
         {x + Node("QuantizeLinear x s > y", Int("output_dtype", 22)), {1, 7, 10, 30}, "int4", 0},
         {x + Node("Cast x > y", Int("to", 17)), {1, 7, 10, 30}, "fp8", 0},
         {Input("x", {4}, UINT8) + half + Node("DequantizeLinear x h > y"), {4}, "fp16", 0},
         {Input("x", {1, 400, 1}) + List("step", {16}) + Weights("w", {64}) +
              Node("STFT x step w > y"),
          {1, 22, 33, 2},
          "fp32",
          -1},
         {x + List("none", {}) + Node("Squeeze x none > y"), {7, 10, 30}, "fp32", 0}});

    // An attribute that the library has never heard of may change the shape.
    Write(x + Node("Flatten x > y", Int("novel", 1)), 99);
    EXPECT_THAT(Shell("sew-onnx net.onnx").out, testing::HasSubstr(R"("name":"y","shape":null)"));
}

TEST_F(Onnx, ShapeArithmeticIsFollowed)
{
    using namespace proto;
    // Each case computes t from the shape 2, 3, 7, and the scalar u is expanded to t.
    const auto to = [](const std::string& nodes, const Sides& shape) {
        return OperatorCase{Input("x", {2, 3, 7}) + Input("u", {}) + Node("Shape x > d") +
                                List("one", {1}) + List("back", {-1}) + List("far", {-99}) +
                                List("zero", {0}) + nodes + Node("Expand u t > y"),
                            shape,
                            "fp32",
                            0};
    };
    ExpectOperators(
        17,
        {to(Node("Slice d back far zero back > t"), {7, 3, 2}),
         to(Node("Gather d back > t"), {7}),
         to(Node("ReduceProd d > t"), {42}),
         to(Node("Split d > a t b"), {3}),
         to(List("five", {5}) + Node("Neg d > n") + Node("Mod n five > t"), {3, 2, 3}),
         to(List("three", {3}) + Node("Less d three > less") + Node("Where less one d > t"),
            {1, 3, 7}),
         // 0x3e00 is 1.5 in half precision.
         to(Weights("h", {}, FP16, "int32_data: 0x3e00") + Node("Cast d > f", Int("to", FP16)) +
                Node("Mul f h > g") + Node("Cast g > t", Int("to", INT64)),
            {3, 4, 10}),
         // PyTorch reorders a padding like this.
         to(List("pairs", {-1, 2}) + Node("Concat d one > c", Int("axis", 0)) +
                Node("Reshape c pairs > p") + Node("Slice p back far zero back > r") +
                Node("Transpose r > q") + Node("Reshape q back > t"),
            {7, 2, 1, 3})});
}

} // namespace ns3::sew
