// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-network.h"

#include "ns3/sew-error.h"
#include "ns3/sew-profile-file.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
void
AddCoding(Partition& part, double seconds)
{
    part.codingSeconds = std::round(seconds * 1e9) / 1e9;
    part.seconds += part.codingSeconds;
}

CutSplit
MakeCodedSplit(const Network& network, const CodedCut& coded, bool cloud)
{
    const size_t second = cloud ? coded.cut : network.graph.GetLayers().size();
    const double bytes = std::max(1.0, std::round(coded.bytes));
    Split split =
        MakeSplit(network.graph, network.settings, {coded.cut, second}, {bytes, cloud ? bytes : 0});
    split.codec = coded.codec;
    split.accuracy = coded.accuracy;
    split.toPhoneSpread = std::round(coded.bytesDeviation) / bytes;
    split.toCloudSpread = cloud ? split.toPhoneSpread : 0;
    AddCoding(split.glasses, coded.encodeSeconds / network.settings.codingSpeed);
    AddCoding(cloud ? split.cloud : split.phone,
              coded.decodeSeconds / network.settings.codingSpeed);
    return {coded.cut, second, split};
}

/// Whether --precision makes a tensor narrower, which nobody has measured.
bool
IsNarrowed(const Network& network, const CutSplit& split)
{
    const uint32_t width = network.settings.bytesPerValue;
    const auto& tensors = network.graph.GetTensors();
    return width > 0 &&
           std::any_of(tensors.begin(), tensors.end(), [&](const LayerGraph::Tensor& tensor) {
               return tensor.madeBy > 0 && tensor.type.isFloat && tensor.type.bits > 8 * width &&
                      (tensor.Crosses(split.first) || tensor.Crosses(split.second));
           });
}
} // namespace

std::vector<CutSplit>
ListSplits(const Network& network)
{
    std::vector<CutSplit> splits = FindSplits(network.graph, network.settings);
    if (!network.uncoded) // 5G then costs what it would beside them
    {
        const auto largest =
            std::max_element(splits.begin(),
                             splits.end(),
                             [](const CutSplit& a, const CutSplit& b) {
                                 return a.split.toCloudBytes < b.split.toCloudBytes;
                             });
        splits[0].split.cellScaleBytes = largest->split.toCloudBytes;
        splits.resize(1);
    }
    if (!std::isnan(network.measurement.accuracy))
    {
        for (CutSplit& each : splits)
        {
            each.split.accuracy = IsNarrowed(network, each) ? NAN : network.measurement.accuracy;
        }
    }
    for (const CodedCut& coded : network.measurement.coded)
    {
        if (coded.bytes <= static_cast<double>(network.settings.maxTensorBytes))
        {
            splits.push_back(MakeCodedSplit(network, coded, false));
            splits.push_back(MakeCodedSplit(network, coded, true));
        }
    }
    return splits;
}

SplitProfile
ToProfile(const std::vector<Network>& networks)
{
    std::vector<CutSplit> all;
    for (const Network& network : networks)
    {
        const std::vector<CutSplit> splits = ListSplits(network);
        all.insert(all.end(), splits.begin(), splits.end());
    }
    return ToProfile(all);
}

std::string
ToProfileText(const std::vector<Network>& networks)
{
    const bool named = networks.size() > 1 || !networks.at(0).basis.empty();
    std::vector<CutSplit> all;
    std::vector<const Network*> owners;
    for (const Network& network : networks)
    {
        const std::vector<CutSplit> splits = ListSplits(network);
        all.insert(all.end(), splits.begin(), splits.end());
        owners.resize(all.size(), &network);
    }
    Table table = ToTable(ToProfile(all));
    table.columns.insert(table.columns.end(), {"phone_from", "cloud_from"});
    if (named)
    {
        table.columns.insert(table.columns.end(), {"model", "image_size", "basis"});
    }
    for (size_t i = 0; i < all.size(); ++i)
    {
        const Network& network = *owners[i];
        const auto& layers = network.graph.GetLayers();
        auto& row = table.rows[i];
        row.emplace_back(all[i].first < all[i].second ? layers[all[i].first].name : "");
        row.emplace_back(all[i].second < layers.size() ? layers[all[i].second].name : "");
        if (named)
        {
            row.insert(row.end(),
                       {network.model,
                        network.imageSize,
                        std::isnan(all[i].split.accuracy) ? "" : network.basis});
        }
    }
    return Concat(PROFILE_MARK, '\n', table.ToCsv());
}

} // namespace ns3::sew
