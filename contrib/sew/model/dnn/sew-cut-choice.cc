// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-cut-choice.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <map>

namespace ns3::sew
{

namespace
{
/// For each cut, its bytes at one for each float; unknown too where a tensor has no name.
std::vector<uint64_t>
GetCutWidths(const LayerGraph& graph)
{
    std::vector<uint64_t> widths = graph.GetCutBytes(1, 1);
    for (const LayerGraph::Tensor& tensor : graph.GetTensors())
    {
        for (size_t cut = tensor.madeBy; tensor.name.empty() && cut < tensor.lastRead; ++cut)
        {
            widths[cut] = LayerGraph::UNKNOWN_BYTES;
        }
    }
    widths.back() = LayerGraph::UNKNOWN_BYTES; // nothing is left to run
    return widths;
}
} // namespace

std::vector<size_t>
ChooseCuts(const LayerGraph& graph, size_t count)
{
    // Of the cuts after the same work, the last of the narrowest has the activation behind it.
    const std::vector<uint64_t> widths = GetCutWidths(graph);
    const double all = graph.GetFlops();
    std::map<double, size_t> byFlops;
    double flops = 0;
    for (size_t cut = 1; cut < widths.size(); ++cut)
    {
        flops += graph.GetLayers()[cut - 1].flops;
        if (flops > 0 && flops < all && widths[cut] != LayerGraph::UNKNOWN_BYTES)
        {
            size_t& best = byFlops.emplace(flops, cut).first->second;
            best = widths[cut] <= widths[best] ? cut : best;
        }
    }
    // Each share offers its narrowest. If some have none, the others offer their next.
    std::map<size_t, std::vector<size_t>> shares;
    for (const auto& [before, cut] : byFlops)
    {
        shares[static_cast<size_t>(before / all * static_cast<double>(count - 1))].push_back(cut);
    }
    const auto narrower = [&widths](size_t a, size_t b) { return widths[a] < widths[b]; };
    std::vector<std::tuple<size_t, uint64_t, size_t>> offers;
    for (auto& [share, cuts] : shares)
    {
        std::stable_sort(cuts.begin(), cuts.end(), narrower);
        for (size_t round = 0; round < cuts.size(); ++round)
        {
            offers.emplace_back(round, widths[cuts[round]], cuts[round]);
        }
    }
    std::sort(offers.begin(), offers.end());
    std::vector<size_t> chosen{0};
    for (size_t i = 0; i < offers.size() && chosen.size() < count; ++i)
    {
        chosen.push_back(std::get<2>(offers[i]));
    }
    std::sort(chosen.begin(), chosen.end());
    return chosen;
}

size_t
FindCut(const LayerGraph& graph, const std::string& name, const std::string& setting)
{
    const auto& layers = graph.GetLayers();
    const auto last =
        std::find_if(layers.rbegin(), layers.rend(), [&name](const LayerGraph::Layer& layer) {
            return layer.name == name || layer.name.rfind(name + '/', 0) == 0 ||
                   layer.name.rfind('/' + name + '/', 0) == 0;
        });
    const size_t cut = layers.rend() - last;
    if (cut == 0 && name != "input")
    {
        Fail(
            setting,
            ": ",
            Quote(name),
            " is no layer or module of the network; sew split lists the layers in its -layers.csv");
    }
    if (GetCutWidths(graph)[cut] == LayerGraph::UNKNOWN_BYTES)
    {
        Fail(setting,
             ": the network cannot be cut after ",
             Quote(name),
             ", which is its end, lies in a function, or gives a tensor of unknown size");
    }
    return cut;
}

} // namespace ns3::sew
