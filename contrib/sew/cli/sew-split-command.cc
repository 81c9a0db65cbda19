// SPDX-License-Identifier: GPL-2.0-or-later

#include "report/sew-split-figure.h"
#include "sew-commands.h"
#include "sew-network-options.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"
#include "ns3/sew-output-folder.h"
#include "ns3/sew-profile-choice.h"
#include "ns3/sew-profile-file.h"

#include <boost/algorithm/string/predicate.hpp>
#include <nlohmann/json.hpp>
#include <set>

namespace ns3::sew
{

namespace
{

std::vector<Network>
LoadNetworks(const std::string& model, Options& options)
{
    if (IsYoloList(model))
    {
        YoloChoice choice = ReadYoloChoice(model, options);
        choice.classes = *options.GetCount("classes", 1, 100'000, "80");
        return ChooseYolos(choice);
    }
    const bool onnx = boost::iends_with(model, ".onnx");
    if (!onnx && !boost::iends_with(model, ".json"))
    {
        Fail(Quote(model),
             " is not yolov5n, s, m, l or x, an .onnx file, or a layer graph in .json");
    }
    return {{model, "", LoadGraph(model, onnx ? options.GetText("inputShape") : "", options)}};
}

void
ReadSplitSettings(Options& options, Network& network)
{
    SplitSettings& settings = network.settings;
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
        ReadLayerTimes(times, network.graph, settings);
    }
    ReadDeviceOptions(options, network);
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
    Options options(AddNetworkOptions(
        {{"out", "the profile's file; its figure goes beside it"},
         {"precision",
          "of the float tensors that travel: model (their own; default), fp32, fp16 or int8"},
         {"inputPrecision",
          "the same for the network's float inputs (default: int8, a camera's frame)"},
         {"imageSize", "one side or HEIGHTxWIDTH, or several (default: 640)", "a built-in YOLOv5"},
         {"classes", "that it detects (default: 80)", "a built-in YOLOv5"},
         {"codecs",
          "such as none,jpeg:75,int:4 (default: none)",
          "a built-in YOLOv5; sew measure has them for any model"},
         {"times", "a table of measured times: layer, and glasses_ms, phone_ms or cloud_ms"},
         {"maxTensor", "leave out the cuts that send more (default: 1GB)"}},
        "times"));
    const std::string model = ParseCommand("sew split MODEL --out=FILE", 1, options, arguments)[0];
    const std::filesystem::path out = GetProfilePath(options, "split");
    const std::string figure = out.stem().string() + "-layers";
    RefuseToReplace("--out", out, {model, options.GetText("times")});
    OutputFolder folder(out.has_parent_path() ? out.parent_path() : ".");
    folder.AddInput(model);
    folder.AddInput(options.GetText("times"));
    folder.Claim(ListFigureFiles({figure}));
    std::vector<Network> networks = LoadNetworks(model, options);
    if (networks.size() > 1 && options.IsGiven("times"))
    {
        Fail("--times is for one model at one size");
    }
    for (Network& network : networks)
    {
        ReadSplitSettings(options, network);
    }
    options.RefuseUnused();
    const LayerGraph& graph = networks[0].graph;
    const SplitLists splits = ListSplits(networks);
    const std::string text = ToProfileText(networks, splits);

    AtomicFile file(out);
    file.Write(text);
    file.Close();
    DrawFigure(
        MakeSplitFigure(figure,
                        Concat(std::filesystem::path(networks[0].model).filename().string(),
                               ", tensors in ",
                               ListOf(ListSentTypes(graph, options.GetInEffect().at("precision")))),
                        graph,
                        networks[0].settings,
                        splits[0]),
        folder.Stage());
    folder.Commit(ListFigureFiles({figure}), "split");
    file.Commit();

    const auto notes = ListNotes(graph, options);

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
                                        {"configurations", Join(splits).size()},
                                        {"layers_without_flops", uncounted},
                                        {"notes", notes},
                                        {"options", options.GetInEffect()}};
    PrintWithNotes(result);
    return 0;
}

} // namespace ns3::sew
