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

std::vector<CutSplit>
ListOwnSplits(const Network& network)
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
} // namespace

SplitLists
ListSplits(const std::vector<Network>& networks)
{
    SplitLists lists(networks.size());
    std::transform(networks.begin(), networks.end(), lists.begin(), ListOwnSplits);
    return lists;
}

std::vector<CutSplit>
Join(const SplitLists& lists)
{
    std::vector<CutSplit> all;
    for (const std::vector<CutSplit>& splits : lists)
    {
        all.insert(all.end(), splits.begin(), splits.end());
    }
    return all;
}

SplitProfile
ToProfile(const std::vector<Network>& networks)
{
    return ToProfile(Join(ListSplits(networks)));
}

std::string
ToProfileText(const std::vector<Network>& networks, const SplitLists& lists)
{
    const bool named = networks.size() > 1 || !networks.at(0).basis.empty();
    Table table = ToTable(ToProfile(Join(lists)));
    table.columns.insert(table.columns.end(), {"phone_from", "cloud_from"});
    if (named)
    {
        table.columns.insert(table.columns.end(), {"model", "image_size", "basis"});
    }
    auto next = table.rows.begin();
    for (size_t place = 0; place < networks.size(); ++place)
    {
        const Network& network = networks[place];
        const auto& layers = network.graph.GetLayers();
        for (const auto& [first, second, split] : lists[place])
        {
            auto& row = *next++;
            row.emplace_back(first < second ? layers[first].name : "");
            row.emplace_back(second < layers.size() ? layers[second].name : "");
            if (named)
            {
                row.insert(row.end(),
                           {network.model,
                            network.imageSize,
                            std::isnan(split.accuracy) ? "" : network.basis});
            }
        }
    }
    return Concat(PROFILE_MARK, '\n', table.ToCsv());
}

} // namespace ns3::sew
