// SPDX-License-Identifier: GPL-2.0-or-later

#include "onnx-support.h"

#include <set>

namespace ns3::sew
{

using testing::ElementsAre;
using testing::HasSubstr;

namespace
{

std::vector<double>
ColumnOf(const std::string& path, const std::string& name)
{
    TableReader table{LineReader(path)};
    std::vector<double> values;
    while (table.Next())
    {
        values.push_back(table.GetNumber(table.FindColumn(name, "")));
    }
    return values;
}

/// What `sew split` makes of a model.
struct Imported
{
    std::string err;
    double flops = -1;
    std::vector<int64_t> bytes{}; ///< of each cut; -1 if it is unknown

    explicit Imported(const std::string& arguments)
    {
        const Exit exit = Shell("sew split --out=p.csv " + arguments);
        err = exit.err;
        if (exit.status != 0)
        {
            EXPECT_EQ(exit.status, 2);
            EXPECT_EQ(err.find('\n') + 1, err.size()) << err;
            return;
        }
        flops = std::round(1e6 * nlohmann::json::parse(exit.out)["mflops"].get<double>());
        TableReader table{LineReader("p-layers.csv")};
        for (const size_t column = table.FindColumn("cut_mb", ""); table.Next();)
        {
            bytes.push_back(
                table.GetCell(column).empty() ? -1 : std::llround(1e6 * table.GetNumber(column)));
        }
    }
};

Imported
ImportSample(const std::string& name, const std::string& options = "")
{
    return Imported(Concat(R"("$SEW_SOURCE/test/inputs/onnx/)", name, ".onnx\" ", options));
}

/// A frame x, and 4 filters of 3x3x3 at 6x6 places, which make c.
const std::string STEM = proto::Input("x", {1, 3, 8, 8}) + proto::Weights("w", {4, 3, 3, 3}) +
                         proto::Node("Conv x w > c");
constexpr double STEM_FLOPS = 2 * 4 * 27 * 36;

} // namespace

TEST_F(Onnx, TensorsKeepTheirTypes)
{
    // ONNX Runtime quantised this one. Its weights' values are left out.
    const auto quantised = ElementsAre(150'528, 150'528, 200'704, 50'176, 401'408, 0);
    EXPECT_THAT(ImportSample("qop").bytes, quantised);
    const Imported asked = ImportSample("qop", "--precision=fp16");
    EXPECT_THAT(asked.bytes, quantised);
    EXPECT_THAT(asked.err, HasSubstr("--precision has no effect"));

    const int64_t pixels = 224L * 224;
    EXPECT_THAT(ImportSample("argmax").bytes,
                ElementsAre(3 * pixels, 64 * pixels, 8 * pixels, 4 * pixels, 0));
    EXPECT_THAT(ImportSample("argmax", "--precision=int8 --inputPrecision=model").bytes,
                ElementsAre(12 * pixels, 16 * pixels, 8 * pixels, pixels, 0));
    EXPECT_THAT(ImportSample("castlike").bytes,
                ElementsAre(3 * pixels, 64 * pixels, 64, 64, 64, 0));
}

TEST_F(Onnx, UnsortedQuantisedAndOpenEndedModelsSplit)
{
    for (const auto& [name, bytes] :
         std::map<std::string, std::vector<int64_t>>{{"fp16-cast-last", {192, 384, 288, 0}},
                                                     {"nonzero-tail", {192, 576, 144, 0}},
                                                     {"qlinear-add", {192, 192, 144, 144, 0}}})
    {
        const Imported model = ImportSample(name);
        EXPECT_EQ(model.flops, STEM_FLOPS) << name;
        EXPECT_EQ(model.bytes, bytes) << name;
        EXPECT_EQ(model.err, "") << name;
    }
    EXPECT_EQ(ImportSample("einsum").flops, 2 * 10 * 16 * 24);
    EXPECT_EQ(ImportSample("floats").flops, 2 * 16 * 27 * 62 * 62);
}

TEST_F(Onnx, AShapeInExternalDataIsNamedAsTheCause)
{
    using namespace proto;
    const std::string apart =
        "data_location: EXTERNAL external_data { key: 'location' value: 'net.data' }";
    for (const std::string& shape : {Weights("s", {2}, INT64, apart),
                                     Weights("rest", {1}, INT64, apart) + List("one", {1}) +
                                         Node("Concat one rest > s", Int("axis", 0))})
    {
        Write(STEM + shape + Weights("m", {144, 2}, FP32, apart) + Node("Reshape c s > r") +
              Node("MatMul r m > y"));
        EXPECT_THAT(Imported("net.onnx").err,
                    testing::AllOf(HasSubstr("external data"), HasSubstr("--tensorShape=r:")));
        EXPECT_EQ(Imported("net.onnx --tensorShape=r:1x144").flops, STEM_FLOPS + 2 * 144 * 2);
    }
}

TEST_F(Onnx, OnlyAFloatInputIsTakenForACamerasFrame)
{
    using namespace proto;
    EXPECT_THAT(ImportSample("einsum").err, HasSubstr("[1, 10, 16] is sent as a camera's frame"));
    const Imported features = ImportSample("einsum", "--inputPrecision=model");
    EXPECT_EQ(features.err, "");
    EXPECT_EQ(features.bytes.at(0), 4 * 160);
    Write(Input("ids", {1, 12}, INT64) + Weights("table", {99, 8}) + Weights("w", {8, 2}) +
          Node("Gather table ids > e") + Node("MatMul e w > y"));
    const Imported tokens("net.onnx");
    EXPECT_EQ(tokens.err, "");
    EXPECT_THAT(tokens.bytes, ElementsAre(8 * 12, 4 * 96, 0));
}

TEST_F(Onnx, AQdqModelSendsItsQuantisedTensors)
{
    using namespace proto;
    // Two branches read c, in the order that ONNX Runtime's quantiser leaves.
    Write(STEM + Weights("s", {}) + Weights("z", {}, UINT8) + Weights("vq", {2, 4, 1, 1}, UINT8) +
          Node("DequantizeLinear vq s z > v") + Node("QuantizeLinear c s z > cq") +
          Node("DequantizeLinear cq s z > cd") + Node("Conv cd v > a") + Node("Conv cd v > b") +
          Node("QuantizeLinear a s z > aq") + Node("QuantizeLinear b s z > bq") +
          Node("DequantizeLinear aq s z > ad") + Node("DequantizeLinear bq s z > bd") +
          Node("Add ad bd > y"));
    const Imported model("net.onnx");
    EXPECT_EQ(model.flops, STEM_FLOPS + 2 * 2 * 72 * 4);
    EXPECT_THAT(model.bytes,
                ElementsAre(192, 576, 144, 144, 144 + 288, 144 + 72, 72 + 288, 144, 144, 144, 0));
}

TEST_F(Onnx, SizesThatDependOnTheDataAreLeftOutOrAskedFor)
{
    using namespace proto;
    // The stored shape is that of an exporter's sample, which had 7 boxes.
    const std::string detector =
        STEM + List("asBoxes", {1, 36, 4}) + List("asScores", {1, 4, 36}) + List("most", {100}) +
        Node("Reshape c asBoxes > boxes") + Node("Reshape c asScores > scores") +
        Node("NonMaxSuppression boxes scores most > kept") +
        Node("Cast kept > rows", Int("to", FP32)) + Info("value_info", "kept", {7, 3}, INT64) +
        Info("value_info", "rows", {7, 3});
    Write(detector);
    const Imported tail("net.onnx");
    EXPECT_EQ(tail.flops, STEM_FLOPS);
    EXPECT_THAT(tail.bytes, ElementsAre(192, 576, 1152, 1152, -1, 0));
    EXPECT_THAT(tail.err, HasSubstr("1 of 6 cuts are left out"));
    EXPECT_THAT(tail.err, HasSubstr("on the data from the 'NonMaxSuppression' node 'kept'"));

    Write(detector + Weights("v", {3, 5}) + Node("Gemm rows v > head"));
    EXPECT_THAT(Imported("net.onnx").err, HasSubstr("--tensorShape=rows:"));
    EXPECT_EQ(Imported("net.onnx --tensorShape=rows:20x3").flops, STEM_FLOPS + 2 * 20 * 15);
    EXPECT_THAT(Imported("net.onnx --tensorShape=kept:20x3").bytes,
                ElementsAre(192, 576, 1152, 1152, 480, 240, 0));
    EXPECT_EQ(Imported("net.onnx --flops=head:1000").flops, STEM_FLOPS + 1000);
    EXPECT_THAT(Imported("net.onnx --tensorShape=rows:20x4").err, HasSubstr("not fit"));
    EXPECT_THAT(Imported("net.onnx --tensorShape=c:1x4x7x7").err, HasSubstr("which is 1x4x6x6"));
    EXPECT_THAT(Imported("net.onnx --tensorShape=row:20x3").err, HasSubstr("makes a tensor 'row'"));

    Write(STEM + List("k", {2}) + Node("TopK c k > best places") +
          Node("GatherElements c places > y", Int("axis", 3)));
    EXPECT_THAT(Imported("net.onnx").bytes, ElementsAre(192, 576, 576 + 8 * 48, 0));
}

TEST_F(Onnx, AnUnknownOperatorNeedsItsCostAndAShapeThatCanBeTrusted)
{
    using namespace proto;
    const std::string layers = Weights("w", {4, 3, 3, 3}) + Node("Relu x > r") +
                               Node("my:Warp r > m") + Node("Conv m w > y");
    const std::string open = Input("x", {-1, 3, 8, 8}) + layers;
    const std::string command = "net.onnx --inputShape=2x3x8x8 --flops=Warp:10";
    Write(open);
    EXPECT_THAT(Imported("net.onnx --inputShape=2x3x8x8").err,
                testing::AllOf(HasSubstr("the cost of 'Warp' is unknown"),
                               HasSubstr("--tensorShape=m:AxBx...:TYPE")));
    EXPECT_THAT(Imported(command + " --tensorShape=m:2x3x8x8:fp32").flops, 2 * STEM_FLOPS + 10);
    Write(open + Info("value_info", "m", {-1, 3, 8, 8}));
    EXPECT_THAT(Imported(command).flops, 2 * STEM_FLOPS + 10);
    // These shapes were stored before the batch was opened.
    Write(open + Info("value_info", "r", {1, 3, 8, 8}) + Info("value_info", "m", {1, 3, 8, 8}));
    EXPECT_THAT(Imported(command).err, HasSubstr("--tensorShape=m:"));
}

TEST_F(Onnx, FunctionsAndSettledBranchesAreInlined)
{
    using namespace proto;
    const std::string weights = Input("x", {1, 3, 8, 8}) + Weights("w", {3, 3, 1, 1});
    Write(
        weights + Node("my:Block x w > a", Ints("step", {2, 2})) + Node("my:Block a w > b"),
        17,
        "functions { name: 'Block' domain: 'my' input: ['i', 'k'] output: 'o' attribute: 'step'" +
            Node("Conv i k > t", "attribute { name: 'strides' type: INTS ref_attr_name: 'step' }") +
            Node("Relu t > o") + '}');
    EXPECT_EQ(Imported("net.onnx").flops, 2 * (2 * 9 * 16));

    const std::string branches =
        Body("then_branch", Node("Conv x w > t"), "t") +
        Body("else_branch", Node("Conv x w > t", Ints("strides", {2, 2})), "t");
    for (const auto& [count, places] : std::map<int64_t, double>{{192, 64}, {5, 16}})
    {
        Write(weights + List("count", {count}) + Node("Size x > size") +
              Node("Equal size count > same") + Node("If same > a", branches) +
              Node("Conv a w > y"));
        EXPECT_EQ(Imported("net.onnx").flops, 2 * (2 * 9 * places));
    }
}

TEST_F(Onnx, ABranchOnTheDataIsOneLayerThatReadsWhatItsBodiesDo)
{
    using namespace proto;
    const auto write = [](const std::string& inner) {
        Write(STEM + Node("ReduceMax c > top") + Node("Cast top > any", Int("to", BOOL)) +
              Node("If any > y",
                   Body("then_branch", Node(inner), "t") + Body("else_branch", "", "c")));
    };
    write("Relu c > t");
    EXPECT_THAT(Imported("net.onnx").bytes, ElementsAre(192, 576, 576 + 4, 576 + 1, 0));
    write("MatMul c c > t");
    EXPECT_THAT(Imported("net.onnx").err, HasSubstr("the cost of 'If' is unknown"));
    EXPECT_EQ(Imported("net.onnx --flops=If:50").flops, STEM_FLOPS + 50);
}

TEST_F(Onnx, AModelThatCannotRunIsRefused)
{
    using namespace proto;
    for (const auto& [nodes, message] : std::map<std::string, std::string>{
             {Node("Relu b > a") + Node("Relu a > b"), "depends on its own output"},
             {Node("Relu lost > a"), "it reads 'lost', which nothing makes"},
             {Node("Relu x > c"), "two nodes make the tensor 'c'"},
             {Node("Conv c w > a"), "1x4x6x6 against 4x3x3x3"},
             {Node("Conv c > a"), "the 'Conv' node 'a'"},
             {Node("Add c x > a"), "its inputs do not fit it"},
             {List("s", {1, 100}) + Node("Reshape c s > a"), "its inputs do not fit it"},
             {Weights("v", {99, 2}) + Node("Flatten c > f") + Node("Gemm f v > a"),
              "its inputs do not fit it"},
             {Node("com.microsoft.nchwc:ReorderInput c > a"), "ORT_ENABLE_EXTENDED"}})
    {
        Write(STEM + nodes);
        EXPECT_THAT(Imported("net.onnx").err, HasSubstr(message));
    }
    Write(STEM + Node("my:Self c > a"),
          17,
          "functions { name: 'Self' domain: 'my' input: 'i' output: 'o'" + Node("my:Self i > o") +
              '}');
    EXPECT_THAT(Imported("net.onnx").err, HasSubstr("100 deep"));
}

TEST_F(Onnx, TheRealModelsHaveTheirKnownFlops)
{
    if (DataFile("models").empty())
    {
        GTEST_SKIP() << "this needs models under SEW_DATA_DIR";
    }
    for (const auto& [name, mflops] : std::map<std::string, double>{{"light_resnet50", 8178.4},
                                                                    {"light_squeezenet", 698.3},
                                                                    {"yolov5n", 4468.1}})
    {
        const Exit split =
            Shell(Concat("sew split ", DataFile("models"), '/', name, ".onnx --out=imported.csv"));
        EXPECT_NEAR(nlohmann::json::parse(split.out)["mflops"], mflops, 0.05) << name;
    }
    // Every cut between the built-in modules is a cut of the imported model, with the same tensors.
    // That file is in half precision.
    ASSERT_EQ(Shell("sew split yolov5n --precision=fp16 --out=own.csv").status, 0);
    const auto cutsOf = [](const std::string& path) {
        const auto flops = ColumnOf(path, "cumulative_mflops");
        const auto sizes = ColumnOf(path, "cut_mb");
        std::set<std::pair<double, double>> cuts;
        std::transform(flops.begin(),
                       flops.end(),
                       sizes.begin(),
                       std::inserter(cuts, cuts.end()),
                       [](double a, double b) { return std::pair(a, b); });
        return cuts;
    };
    EXPECT_THAT(cutsOf("imported-layers.csv"), testing::IsSupersetOf(cutsOf("own-layers.csv")));
}

TEST_F(Onnx, ShapesFollowTheInputThroughShapeArithmetic)
{
    ASSERT_EQ(Shell(ENCODE_ONNX + R"( <"$SEW_SOURCE/examples/tiny-net.txtpb")").status, 0);
    const std::string split = "sew split net.onnx --out=p.csv ";
    EXPECT_THAT(Shell(split).err, HasSubstr("dynamic shape 1x3xsidexside; give --inputShape"));
    EXPECT_THAT(Shell(split + "--inputShape=1x4x64x64").err, HasSubstr("does not fit"));
    ASSERT_EQ(Shell(split + "--inputShape=1x3x64x64 --precision=int8").status, 0);
    // 32 8x8 filters at 8x8 places; 32 3x3 filters there; a sum with the skip; 64 rows of 32 by 32
    // x 10.
    EXPECT_THAT(ColumnOf("p-layers.csv", "mflops"),
                ElementsAre(0,
                            2 * 32 * 192 * 64 / 1e6,
                            2 * 32 * 288 * 64 / 1e6,
                            0,
                            0,
                            0,
                            2 * 64 * 320 / 1e6));
    EXPECT_THAT(ColumnOf("p-layers.csv", "cut_mb"),
                ElementsAre(0.012288, 0.002048, 0.004096, 0.002048, 0.002048, 0.002048, 0));

    WriteFile("iperf3.json",
              R"({"intervals": [{"sum": {"seconds": 1, "bits_per_second": 98304000}}]})");
    // 12,288 bytes at that rate take 1 ms, and the phone computes for 3.5 us.
    EXPECT_NEAR(
        Simulate("--profile=p.csv --wifi=iperf3.json --controller=fixed:2 --preset=paper --steps=1")
            .Get("latency_ms_mean"),
        1.0035,
        1e-4);

    for (const auto& [edit, message] :
         std::map<std::string, std::string>{{"s/Add/Mystery/", "the cost of 'Mystery' is unknown"},
                                            {"s/Add/Det/", "the cost of 'Det' is unknown"}})
    {
        ASSERT_EQ(
            Shell(Concat("sed ", edit, R"( "$SEW_SOURCE/examples/tiny-net.txtpb" | )", ENCODE_ONNX))
                .status,
            0);
        EXPECT_THAT(Shell(split + "--inputShape=1x3x64x64").err, HasSubstr(message));
    }
    EXPECT_THAT(Shell("head -c 99 net.onnx >cut.onnx; sew split cut.onnx --out=p.csv").err,
                HasSubstr("not a whole ONNX model"));
}

} // namespace ns3::sew
