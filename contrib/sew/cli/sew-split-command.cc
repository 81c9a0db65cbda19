// SPDX-License-Identifier: GPL-2.0-or-later

#include "report/sew-split-figure.h"
#include "sew-commands.h"
#include "sweep/sew-process.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"
#include "ns3/sew-graph-file.h"
#include "ns3/sew-option-names.h"
#include "ns3/sew-output-folder.h"
#include "ns3/sew-profile-file.h"
#include "ns3/sew-yolo.h"

#include <boost/algorithm/string/predicate.hpp>
#include <iostream>
#include <nlohmann/json.hpp>
#include <set>

namespace ns3::sew
{

namespace
{

constexpr std::array<const char*, 3> SPLIT_DEVICES{"glasses", "phone", "cloud"};

SettingNames
NameSplitOptions()
{
    return OptionNames().ForMessages(
        {{"flopsOf", "flops"}, {"layerSeconds", "times"}, {"maxTensorBytes", "maxTensor"}});
}

std::string
ImportOnnx(const std::string& path, Options& options)
{
    const auto importer = BesideProgram("sew-onnx");
    if (!exists(importer))
    {
        Fail("this build cannot read ONNX; install libonnx-dev and libprotobuf-dev, and build "
             "again");
    }
    const Ending ending =
        RunProgram({importer, path, options.GetText("inputShape"), options.GetText("tensorShape")});
    if (!ending.failure.empty())
    {
        Fail(path, ": ", ending.GetCause());
    }
    return ending.out;
}

LayerGraph
LoadGraph(const std::string& model, Options& options)
{
    if (IsYolo(model))
    {
        const auto sides = SplitList(options.GetText("imageSize", "640"), 'x');
        if (sides.size() > 2)
        {
            Fail("--imageSize is one side, or HEIGHTxWIDTH");
        }
        return BuildYolo(model,
                         ParseCount(sides.front(), 32, 16'384, "--imageSize"),
                         ParseCount(sides.back(), 32, 16'384, "--imageSize"),
                         *options.GetCount("classes", 1, 100'000, "80"));
    }
    const bool onnx = boost::iends_with(model, ".onnx");
    if (!onnx && !boost::iends_with(model, ".json"))
    {
        Fail(Quote(model),
             " is not yolov5n, s, m, l or x, an .onnx file, or a layer graph in .json");
    }
    std::map<std::string, double> flops;
    for (const std::string& item : SplitList(options.GetText("flops"), ','))
    {
        const size_t colon = item.rfind(':');
        flops[item.substr(0, colon)] =
            ParseQuantity(item.substr(colon + 1), Dimension::NUMBER, "--flops=OPERATOR:N");
    }
    return ParseGraph(onnx ? ImportOnnx(model, options) : LineReader(model).ReadRest(),
                      model,
                      flops,
                      NameSplitOptions());
}

SplitSettings
ReadSplitSettings(Options& options, const LayerGraph& graph)
{
    SplitSettings settings;
    settings.names = NameSplitOptions();
    const std::map<std::string, uint32_t> widths{{"model", 0},
                                                 {"fp32", 4},
                                                 {"fp16", 2},
                                                 {"int8", 1}};
    settings.bytesPerValue =
        widths.at(options.GetChoice("precision", {"model", "fp32", "fp16", "int8"}));
    settings.bytesPerInputValue =
        widths.at(options.GetChoice("inputPrecision", {"int8", "fp16", "fp32", "model"}));
    settings.maxTensorBytes = static_cast<uint64_t>(
        std::min(1e9, *options.GetQuantity("maxTensor", Dimension::SIZE, "1GB")));
    if (const std::string times = options.GetText("times"); !times.empty())
    {
        ReadLayerTimes(times, graph, settings);
    }
    for (size_t device = 0; device < SPLIT_DEVICES.size(); ++device)
    {
        if (const std::string option = Concat(SPLIT_DEVICES[device], "Gflops");
            settings.layerSeconds[device].empty())
        {
            double& rate = settings.flopRates[device];
            rate = 1e9 * *options.GetQuantity(option, Dimension::NUMBER, ToText(rate / 1e9));
            if (!(rate > 0 && rate <= 1e18))
            {
                Fail("--", option, " must be above 0 and at most 1e9");
            }
        }
    }
    return settings;
}

std::string
ToProfileText(const std::vector<CutSplit>& splits, const LayerGraph& graph)
{
    Table table = ToTable(ToProfile(splits));
    table.columns.insert(table.columns.end(), {"phone_from", "cloud_from"});
    const auto& layers = graph.GetLayers();
    for (size_t i = 0; i < splits.size(); ++i)
    {
        table.rows[i].emplace_back(splits[i].first < splits[i].second ? layers[splits[i].first].name
                                                                      : "");
        table.rows[i].emplace_back(splits[i].second < layers.size() ? layers[splits[i].second].name
                                                                    : "");
    }
    return Concat(PROFILE_MARK, '\n', table.ToCsv());
}

/// The types in which the tensors between the layers travel.
std::set<std::string>
ListSentTypes(const LayerGraph& graph, const std::string& precision)
{
    std::set<std::string> types;
    for (const LayerGraph::Tensor& tensor : graph.GetTensors())
    {
        if (tensor.madeBy > 0 && tensor.lastRead > 0 && tensor.whyUnknown.empty())
        {
            types.emplace(tensor.type.isFloat && precision != "model" ? precision
                                                                      : tensor.type.name);
        }
    }
    return types;
}

/// Whether a shape can be a camera's frame: up to four channels, before or after two longer sides.
bool
IsFrame(const LayerGraph::Shape& shape)
{
    const size_t rank = shape.size();
    return rank >= 3 && shape[rank - 2] > 4 &&
           (shape[rank - 1] == 1 || shape[rank - 1] == 3 || shape[rank - 1] == 4 ||
            shape[rank - 3] == 3 || (rank > 3 && shape[rank - 3] <= 4));
}

/// What the user may not expect of the profile, a line each.
std::vector<std::string>
ListNotes(const LayerGraph& graph, const Options& options)
{
    std::vector<std::string> notes;
    const auto find = [&tensors = graph.GetTensors()](auto test) {
        const auto found = std::find_if(tensors.begin(), tensors.end(), [test](const auto& tensor) {
            return tensor.lastRead > 0 && test(tensor);
        });
        return found == tensors.end() ? nullptr : &*found;
    };
    if (const auto* first = find([](const auto& tensor) { return !tensor.whyUnknown.empty(); }))
    {
        const auto bytes = graph.GetCutBytes(0, 0);
        notes.push_back(Concat(std::count(bytes.begin(), bytes.end(), LayerGraph::UNKNOWN_BYTES),
                               " of ",
                               bytes.size(),
                               " cuts are left out, as their size is unknown: ",
                               first->whyUnknown));
    }
    const auto isFloat = [](const LayerGraph::Tensor& tensor, bool input) {
        return tensor.type.isFloat && tensor.whyUnknown.empty() && (tensor.madeBy == 0) == input;
    };
    if (const auto* input = find(
            [&](const auto& tensor) { return isFloat(tensor, true) && !IsFrame(tensor.shape); });
        input != nullptr && !options.IsGiven("inputPrecision"))
    {
        notes.push_back(
            Concat("the input of shape [",
                   ListOf(input->shape),
                   "] is sent as a camera's frame, a byte for each value; if it is none, "
                   "give --inputPrecision=model"));
    }
    for (const bool input : {false, true})
    {
        const char* option = input ? "inputPrecision" : "precision";
        if (options.IsGiven(option) &&
            find([&](const auto& tensor) { return isFloat(tensor, input); }) == nullptr)
        {
            notes.push_back(Concat("--", option, " has no effect: it is for float tensors only"));
        }
    }
    return notes;
}

} // namespace

int
SplitCommand(const Arguments& arguments)
{
    const std::string unmeasured = "a device that --times does not cover";
    Options options(
        {{"out", "the profile's file; its figure goes beside it"},
         {"precision",
          "of the float tensors that travel: model (their own; default), fp32, fp16 or int8"},
         {"inputPrecision",
          "the same for the network's float inputs (default: int8, a camera's frame)"},
         {"imageSize", "one side, or HEIGHTxWIDTH (default: 640)", "a built-in YOLOv5"},
         {"classes", "that it detects (default: 80)", "a built-in YOLOv5"},
         {"inputShape",
          "for dynamic inputs: 1x3x224x224, or NAME:1x3x224x224,...",
          "an ONNX model"},
         {"tensorShape",
          "for tensors whose size is unknown: NAME:100x256x7x7,...",
          "an ONNX model"},
         {"flops",
          "of a layer, or of each of a kind: NAME:N,OPERATOR:N,...",
          "a model from a file"},
         {"glassesGflops", "the glasses' rate in GFLOP/s (default: 435)", unmeasured},
         {"phoneGflops", "the phone's (default: 579)", unmeasured},
         {"cloudGflops", "the cloud's (default: 2897)", unmeasured},
         {"times", "a table of measured times: layer, and glasses_ms, phone_ms or cloud_ms"},
         {"maxTensor", "leave out the cuts that send more (default: 1GB)"}});
    const std::string model = ParseCommand("sew split MODEL --out=FILE", 1, options, arguments)[0];
    const std::filesystem::path out = options.GetText("out");
    if (std::error_code ignored; !out.has_filename() || is_directory(out, ignored))
    {
        Fail("sew split needs --out=FILE");
    }
    const std::string figure = out.stem().string() + "-layers";
    RefuseToReplace("--out", out, {model, options.GetText("times")});
    OutputFolder folder(out.has_parent_path() ? out.parent_path() : ".");
    folder.AddInput(model);
    folder.AddInput(options.GetText("times"));
    folder.Claim(ListFigureFiles({figure}));
    const LayerGraph graph = LoadGraph(model, options);
    const SplitSettings settings = ReadSplitSettings(options, graph);
    options.RefuseUnused();
    const auto splits = FindSplits(graph, settings);

    AtomicFile file(out);
    file.Write(ToProfileText(splits, graph));
    file.Close();
    DrawFigure(
        MakeSplitFigure(figure,
                        Concat(std::filesystem::path(model).filename().string(),
                               ", tensors in ",
                               ListOf(ListSentTypes(graph, options.GetInEffect().at("precision")))),
                        graph,
                        settings,
                        splits),
        folder.Stage());
    folder.Commit(ListFigureFiles({figure}), "split");
    file.Commit();

    const auto notes = ListNotes(graph, options);
    for (const std::string& note : notes)
    {
        std::cerr << "sew: " << note << '\n';
    }
    std::map<std::string, size_t> uncounted;
    for (const LayerGraph::Layer& layer : graph.GetLayers())
    {
        if (layer.flops == 0)
        {
            ++uncounted[layer.kind];
        }
    }
    const nlohmann::ordered_json result{{"mflops", graph.GetFlops() / 1e6},
                                        {"layers", graph.GetLayers().size()},
                                        {"configurations", splits.size()},
                                        {"layers_without_flops", uncounted},
                                        {"notes", notes},
                                        {"options", options.GetInEffect()}};
    std::cout << result.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
    return 0;
}

} // namespace ns3::sew
