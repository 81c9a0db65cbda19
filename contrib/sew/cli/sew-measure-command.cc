// SPDX-License-Identifier: GPL-2.0-or-later

#include "measure/sew-measure-protocol.h"
#include "report/sew-accuracy-figure.h"
#include "sew-commands.h"
#include "sew-network-options.h"
#include "sweep/sew-process.h"

#include "ns3/sew-atomic-file.h"
#include "ns3/sew-codec.h"
#include "ns3/sew-cut-choice.h"
#include "ns3/sew-error.h"
#include "ns3/sew-output-folder.h"
#include "ns3/sew-training-options.h"

#include <boost/algorithm/string/predicate.hpp>
#include <numeric>
#include <regex>
#include <unistd.h>

namespace ns3::sew
{

namespace
{
std::vector<OptionSpec>
MeasureOptions()
{
    return AddNetworkOptions(
        {{"images", "a folder of JPEG or PNG images"},
         {"labels",
          "a folder with a text file for each image (default: score against the untouched "
          "network)"},
         {"codecs",
          "none, jpeg:QUALITY or int:BITS (default: none,jpeg:75,jpeg:30,int:8,int:4,int:3)"},
         {"cuts", "how many to try, or the layers to cut after (default: 10)"},
         {"out", "the profile's file; its table, figure and store go beside it"},
         {"imageSize", "for a dynamic input: one side or HEIGHTxWIDTH, or several such as 320,640"},
         {"mean",
          "taken from red, green and blue, which run from 0 to 1 (default: 0; classifiers: "
          "ImageNet's)"},
         {"std", "what they are then divided by (default: 1; classifiers: ImageNet's)"},
         {"detections",
          "also write the first network's untouched boxes to this file, in COCO's form"},
         {"thisMachine", "the devices that get this machine's times: glasses, phone or cloud"},
         {"jobs", "images at once (default: all cores)"}},
        "thisMachine");
}

std::vector<double>
ReadColours(Options& options, const std::string& option)
{
    std::vector<double> values;
    for (const std::string& item : SplitList(options.GetText(option), ','))
    {
        values.push_back(ParseQuantity(item, Dimension::NUMBER, "--" + option));
    }
    values.resize(values.size() == 1 ? 3 : values.size(), values.empty() ? 0 : values[0]);
    if ((!values.empty() && values.size() != 3) ||
        (option == "std" && std::count(values.begin(), values.end(), 0) > 0))
    {
        Fail("--",
             option,
             " is one number, or three for red, green and blue",
             option == "std" ? ", above 0" : "");
    }
    return values;
}

std::vector<size_t>
ReadCuts(Options& options, const LayerGraph& graph)
{
    const std::string text = options.GetText("cuts", "10");
    if (ToNumber(text))
    {
        return ChooseCuts(graph, ParseCount(text, 1, 1000, "--cuts"));
    }
    std::set<size_t> cuts{0};
    for (const std::string& name : SplitList(text, ','))
    {
        cuts.insert(FindCut(graph, name, "--cuts"));
    }
    return {cuts.begin(), cuts.end()};
}

/// Its messages about the input's shape name --imageSize, unless --inputShape is given.
LayerGraph
LoadSizedGraph(const std::string& path, const std::string& shape, Options& options)
try
{
    return LoadGraph(path, shape, options);
}

catch (const Error& error)
{
    const std::string message =
        std::regex_replace(error.what(), std::regex("--inputShape(=\\S*)?"), "--imageSize");
    Fail(options.IsGiven("inputShape") ? error.what() : message,
         !options.IsGiven("inputShape") && message != error.what()
             ? " (--inputShape sets all four sides)"
             : "");
}

/// Leaves out the models' folders and endings, if they differ without.
void
ShortenNames(std::vector<Network>& networks)
{
    std::set<std::string> paths;
    std::set<std::string> stems;
    for (const Network& network : networks)
    {
        paths.insert(network.model);
        stems.insert(std::filesystem::path(network.model).stem());
    }
    for (Network& network : networks)
    {
        network.model = stems.size() < paths.size()
                            ? network.model
                            : std::filesystem::path(network.model).stem().string();
    }
}

/// Adds the model at this shape, which is empty for its own.
void
AddNetwork(const std::string& path,
           const std::string& shape,
           Options& options,
           MeasureRequest& request,
           std::vector<Network>& networks)
{
    if (!boost::iends_with(path, ".onnx"))
    {
        Fail("sew measure runs an .onnx file, and ", Quote(path), " is none");
    }
    Network network{path, "", LoadSizedGraph(path, shape, options)};
    const auto& tensors = network.graph.GetTensors();
    const LayerGraph::Shape& sides = tensors.at(0).shape;
    if ((tensors.size() > 1 && tensors[1].madeBy == 0) || sides.size() != 4 || sides[0] != 1 ||
        (sides[1] != 3 && sides[3] != 3))
    {
        Fail(path,
             " is neither a detector nor a classifier of images: it must have one input, of "
             "1x3xHEIGHTxWIDTH or 1xHEIGHTxWIDTHx3");
    }
    network.imageSize =
        sides[1] == 3 ? Concat(sides[2], 'x', sides[3]) : Concat(sides[1], 'x', sides[2]);
    NetworkRequest& own =
        request.networks.emplace_back(NetworkRequest{path, {sides.begin(), sides.end()}, {}});
    network.settings.cuts = ReadCuts(options, network.graph);
    for (const size_t cut : network.settings.cuts)
    {
        for (const LayerGraph::Tensor& tensor : tensors)
        {
            if (tensor.Crosses(cut))
            {
                own.cuts[cut].push_back(tensor.name);
            }
        }
    }
    networks.push_back(std::move(network));
}

std::vector<std::string>
ReadInputShapes(Options& options)
{
    const std::string sizes = options.GetText("imageSize");
    if (sizes.empty())
    {
        return {options.GetText("inputShape")};
    }
    std::vector<std::string> shapes;
    for (const std::string& size : SplitChoices(sizes, "--imageSize"))
    {
        const auto [height, width] = ParseImageSize(size, "--imageSize");
        shapes.push_back(Concat("1x3x", height, 'x', width));
    }
    return shapes;
}

/// The first layer after each cut bears the time up to the next, as no split lies between.
std::vector<double>
ToLayerSeconds(const Network& network)
{
    const auto& layers = network.graph.GetLayers();
    std::vector<double> seconds(layers.size());
    for (size_t part = 0; part < network.measurement.seconds.size(); ++part)
    {
        seconds[network.measurement.cuts[part]] = network.measurement.seconds[part];
    }
    return seconds;
}

void
ReadDevices(Options& options, Network& network)
{
    for (const std::string& name : SplitList(options.GetText("thisMachine"), ','))
    {
        const auto* const device = std::find(SPLIT_DEVICES.begin(), SPLIT_DEVICES.end(), name);
        if (device == SPLIT_DEVICES.end())
        {
            Fail("--thisMachine: ", Quote(name), " is not glasses, phone or cloud");
        }
        network.settings.layerSeconds[device - SPLIT_DEVICES.begin()] = ToLayerSeconds(network);
    }
    ReadDeviceOptions(options, network);
}

MeasureResult
RunMeasurer(MeasureRequest request, const std::filesystem::path& folder)
{
    const auto program = BesideProgram("sew-measure");
    if (!exists(program))
    {
        Fail("this build cannot run networks, as it lacks ONNX Runtime; `./sew measure` in the "
             "source folder installs it");
    }
    request.progressDescriptor = dup(STDERR_FILENO); // the child's own is kept for its error
    const auto bytes = nlohmann::json::to_cbor(request);
    WriteFile(folder / "request", std::string(bytes.begin(), bytes.end()));
    const Ending ending = RunProgram({program, folder / "request"});
    close(request.progressDescriptor);
    ending.RefuseFailure();
    return nlohmann::json::from_cbor(ending.out);
}

/// It is an Error if --detections names another of the files that are written.
void
RefuseTakenName(const MeasureRequest& request, const std::string& figure)
{
    std::vector<std::filesystem::path> taken{request.profile, request.store};
    for (const std::string& name : ListFigureFiles({figure}))
    {
        taken.push_back(std::filesystem::path(request.profile).replace_filename(name));
    }
    for (const std::filesystem::path& path : taken)
    {
        if (!request.detections.empty() &&
            weakly_canonical(absolute(path)) ==
                weakly_canonical(std::filesystem::absolute(request.detections)))
        {
            Fail("--detections: ", request.detections, " is taken by another of the results");
        }
    }
}

/// What the user may not expect, a line each.
std::vector<std::string>
ListMeasureNotes(const MeasureResult& result, bool labelled)
{
    std::vector<std::string> notes;
    if (result.unlabelled > 0)
    {
        notes.push_back(
            Concat(result.unlabelled, " of the images have no file of labels, and count as empty"));
    }
    if (labelled && result.networks[0].accuracy < 0.02)
    {
        notes.emplace_back("the untouched network is almost never right; are the labels' classes "
                           "the model's, and are --mean and --std?");
    }
    if (result.kind == "classifier" && result.classesSeen == 1 && result.images > 1)
    {
        notes.emplace_back("all images have the same class, so the accuracies say little");
    }
    if (result.difference > 1e-3)
    {
        notes.push_back(Concat("cut and whole networks differ by ",
                               result.difference,
                               " of the largest output: ONNX Runtime fuses layers across a cut, or "
                               "the model is random"));
    }
    return notes;
}
} // namespace

int
MeasureCommand(const Arguments& arguments)
{
    Options options(MeasureOptions());
    const Arguments models = ParseCommand("sew measure MODEL... --images=DIR --out=FILE",
                                          ONE_OR_MORE,
                                          options,
                                          arguments);
    const std::filesystem::path out = GetProfilePath(options, "measure");
    MeasureRequest request;
    request.images = options.GetText("images");
    if (request.images.empty())
    {
        Fail("sew measure needs --images=DIR");
    }
    request.labels = options.GetText("labels");
    request.mean = ReadColours(options, "mean");
    request.deviation = ReadColours(options, "std");
    request.detections = options.GetText("detections");
    request.store = out.parent_path() / (out.stem().string() + "-work.sqlite");
    request.jobs = *options.GetCount("jobs", 1, 4096, Concat(CountCores()));
    const auto codecs =
        Codec::ParseList(options.GetText("codecs", "none,jpeg:75,jpeg:30,int:8,int:4,int:3"),
                         "--codecs");
    for (const Codec& codec : codecs)
    {
        if (codec.kind != Codec::NONE)
        {
            request.codecs.push_back(codec.GetName());
        }
    }

    const std::string figure = out.stem().string() + "-accuracy";
    request.profile = out;
    RefuseTakenName(request, figure);
    OutputFolder folder(out.has_parent_path() ? out.parent_path() : ".");
    folder.Claim(ListFigureFiles({figure}));
    std::vector<Network> networks;
    for (const std::string& model : models)
    {
        for (const std::string& shape : ReadInputShapes(options))
        {
            AddNetwork(model, shape, options, request, networks);
        }
    }
    ShortenNames(networks);
    Network trial = networks[0]; // so that a wrong option shows before the work
    trial.measurement.coded.resize(request.codecs.size());
    ReadDevices(options, trial);
    options.RefuseUnused();

    AtomicFile file(out);
    const MeasureResult result = RunMeasurer(request, folder.Stage());
    const bool labelled = !request.labels.empty();
    const std::string metric =
        Concat(result.kind == "classifier" ? "top-1" : "mAP 50-95", labelled ? "" : " agreement");
    auto summaries = nlohmann::ordered_json::array();
    for (size_t i = 0; i < networks.size(); ++i)
    {
        Network& network = networks[i];
        network.measurement = result.networks[i];
        network.basis = Concat(metric, " on ", result.images, " images");
        network.uncoded = codecs.size() > request.codecs.size();
        ReadDevices(options, network);
        const auto& seconds = network.measurement.seconds;
        summaries.push_back(
            {{"model", network.model},
             {"image_size", network.imageSize},
             {"accuracy", network.measurement.accuracy},
             {"accuracy_ci95", network.measurement.interval},
             {"mflops", network.graph.GetFlops() / 1e6},
             {"ms", std::round(1e6 * std::accumulate(seconds.begin(), seconds.end(), 0.0)) / 1e3},
             {"cuts", seconds.size()}});
    }
    const SplitLists splits = ListSplits(networks);
    file.Write(ToProfileText(networks, splits));
    file.Close();
    DrawFigure(
        MakeAccuracyFigure(
            figure,
            Concat(networks.size() == 1 ? networks[0].model + ", " : "", result.images, " images"),
            metric,
            networks),
        folder.Stage());
    folder.Commit(ListFigureFiles({figure}), "measure");
    file.Commit();

    const auto notes = ListMeasureNotes(result, labelled);

    const nlohmann::ordered_json summary{{"kind", result.kind},
                                         {"metric", metric},
                                         {"images", result.images},
                                         {"images_resumed", result.resumed},
                                         {"configurations", Join(splits).size()},
                                         {"networks", summaries},
                                         {"cut_difference", result.difference},
                                         {"notes", notes},
                                         {"options", options.GetInEffect()}};
    PrintWithNotes(summary);
    return 0;
}

} // namespace ns3::sew
