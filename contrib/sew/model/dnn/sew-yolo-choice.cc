// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-yolo-choice.h"

#include "ns3/sew-codec.h"
#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-yolo.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <map>
#include <set>

namespace ns3::sew
{

namespace
{
/// What `sew measure` found for yolov5n.
struct YoloRow
{
    uint64_t side;
    size_t cut;
    const char* codec;
    double bytes;
    double deviation;
    double encodeMicroseconds;
    double decodeMicroseconds;
    double accuracy;
};

const std::vector<YoloRow> YOLO_ROWS{
#include "sew-yolo-rows.inc"
};

/// Ultralytics' mAP 50-95 on all of COCO's val2017, at 640 pixels.
const std::map<std::string, double> PUBLISHED_MAP{{"yolov5n", 28.0},
                                                  {"yolov5s", 37.4},
                                                  {"yolov5m", 45.4},
                                                  {"yolov5l", 49.0},
                                                  {"yolov5x", 50.7}};

/// Gives the network what was measured at its size. For a larger model, accuracy grows as the
/// published one does, and a tensor's bytes and coding time grow with its values.
void
AddMeasured(Network& network, uint64_t side, const Codec& codec, const YoloChoice& choice)
{
    const double gain = PUBLISHED_MAP.at(network.model) / PUBLISHED_MAP.at("yolov5n");
    const auto own = network.graph.GetCutBytes(1, 1);
    std::set<uint64_t> sides;
    std::vector<std::string> codecs;
    bool found = false;
    for (const YoloRow& row : YOLO_ROWS)
    {
        sides.insert(row.side);
        if (std::count(codecs.begin(), codecs.end(), row.codec) == 0)
        {
            codecs.emplace_back(row.codec);
        }
        if (row.side != side || row.codec != codec.GetName())
        {
            continue;
        }
        found = true;
        const double accuracy = std::round(1e4 * gain * row.accuracy) / 1e4;
        if (codec.kind == Codec::NONE)
        {
            network.measurement.accuracy = accuracy;
            network.basis = gain == 1 ? "measured on 128 COCO images" : "carried over from yolov5n";
            continue;
        }
        const double growth =
            static_cast<double>(own[row.cut]) /
            static_cast<double>(BuildYolo("yolov5n", side, side).GetCutBytes(1, 1)[row.cut]);
        network.measurement.coded.push_back({row.cut,
                                             row.codec,
                                             growth * row.bytes,
                                             growth * row.deviation,
                                             growth * row.encodeMicroseconds / 1e6,
                                             growth * row.decodeMicroseconds / 1e6,
                                             accuracy});
    }
    if (!found && codec.kind != Codec::NONE)
    {
        Fail(choice.names.Of("codecs", "YoloChoice"),
             ": ",
             codec.GetName(),
             " was not measured",
             sides.count(side) == 0
                 ? " for this network; codecs need 80 classes and a side of " + ListOf(sides)
                 : "; there are " + ListOf(codecs));
    }
}
} // namespace

bool
IsYoloList(const std::string& text)
{
    std::vector<std::string> names;
    boost::split(names, text, boost::is_any_of(",+"));
    return std::all_of(names.begin(), names.end(), IsYolo);
}

std::vector<Network>
ChooseYolos(const YoloChoice& choice)
{
    const auto nameOf = [&choice](const char* field) {
        return choice.names.Of(field, "YoloChoice");
    };
    std::vector<Network> networks;
    for (const std::string& model : SplitChoices(choice.models, nameOf("models")))
    {
        for (const std::string& size : SplitChoices(choice.imageSizes, nameOf("imageSizes")))
        {
            const auto [height, width] = ParseImageSize(size, nameOf("imageSizes"));
            Network& network =
                networks.emplace_back(Network{model,
                                              Concat(height, 'x', width),
                                              BuildYolo(model, height, width, choice.classes)});
            const uint64_t side = height == width && choice.classes == 80 ? height : 0;
            AddMeasured(network, side, {}, choice);
            network.uncoded = false;
            for (const Codec& codec : Codec::ParseList(choice.codecs, nameOf("codecs")))
            {
                network.uncoded = network.uncoded || codec.kind == Codec::NONE;
                AddMeasured(network, side, codec, choice);
            }
        }
    }
    return networks;
}

} // namespace ns3::sew
