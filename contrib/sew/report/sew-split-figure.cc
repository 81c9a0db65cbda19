// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-split-figure.h"

#include "sew-gnuplot-script.h"

#include <array>
#include <cmath>

namespace ns3::sew
{

namespace
{

constexpr const char* SPLIT_SCRIPT = R"(
set multiplot layout 2,1 margins 0.12,0.97,0.11,0.86 spacing 0.05 title ${title}
set key at screen 0.54,0.93 center top maxrows 1 width -6
set xrange [${left}:${layers}]
set format x ''
set yrange [0:*]
set ylabel 'Sent at the cut (MB)'
${plotMegabytes}

unset key
set format x '%g'
set xlabel 'Layers before the cut'
set ylabel 'GFLOPs before it'
${plotFlops}
unset multiplot
)";

constexpr const char* CUTS_PLOT = R"(
plot data using 1:${y} with lines lt 8 lw 1, \
     data using 1:($8 > 0 ? ${y} : NaN) with points lt 1 ps ${size} \
         title 'Useful cut between glasses and phone', \
     data using 1:($9 > 0 ? ${y} : NaN) with points lt 2 pt 4 ps 1 lw 1 \
         title 'between phone and cloud'
)";

constexpr const char* CUT_MEGABYTES =
    "(column(0) < ${layers} && strcol(7) ne '' ? real(strcol(7)) : NaN)";

Table
MakeCutTable(const LayerGraph& graph,
             const SplitSettings& settings,
             const std::vector<CutSplit>& splits)
{
    const auto& layers = graph.GetLayers();
    const auto bytes = graph.GetCutBytes(settings.bytesPerValue, settings.bytesPerInputValue);
    std::vector<std::array<double, 2>> used(bytes.size());
    for (const CutSplit& split : splits)
    {
        used[split.first][0] = split.split.toPhoneBytes > 0 ? 1 : 0;
        used[split.second][1] = split.split.toCloudBytes > 0 ? 1 : 0;
    }
    Table table{{"cut",
                 "layer",
                 "kind",
                 "output",
                 "mflops",
                 "cumulative_mflops",
                 "cut_mb",
                 "to_phone",
                 "to_cloud",
                 "type"}};
    const auto megabytes = [&bytes](size_t cut) {
        return bytes[cut] == LayerGraph::UNKNOWN_BYTES ? std::nan("")
                                                       : static_cast<double>(bytes[cut]) / 1e6;
    };
    table.rows.push_back(
        {0.0, "", "input", "", 0.0, 0.0, megabytes(0), used[0][0], used[0][1], ""});
    double flops = 0;
    for (size_t cut = 1; cut < bytes.size(); ++cut)
    {
        const LayerGraph::Layer& layer = layers[cut - 1];
        std::string shape;
        std::string type;
        if (!layer.outputs.empty())
        {
            const LayerGraph::Tensor& output = graph.GetTensor(layer.outputs[0]);
            for (const uint64_t side : output.shape)
            {
                shape += Concat(shape.empty() ? "" : "x", side);
            }
            shape = output.whyUnknown.empty() ? shape : "unknown";
            type = output.whyUnknown.empty() ? output.type.name : "";
        }
        flops += layer.flops;
        table.rows.push_back({static_cast<double>(cut),
                              layer.name,
                              layer.kind,
                              shape,
                              layer.flops / 1e6,
                              flops / 1e6,
                              megabytes(cut),
                              used[cut][0],
                              used[cut][1],
                              type});
    }
    return table;
}

} // namespace

Figure
MakeSplitFigure(const std::string& name,
                const std::string& title,
                const LayerGraph& graph,
                const SplitSettings& settings,
                const std::vector<CutSplit>& splits)
{
    const size_t layers = graph.GetLayers().size();
    const auto plot = [layers](const std::string& y) {
        return FillScript(CUTS_PLOT, {{"y", y}, {"size", layers > 60 ? 0.35 : 0.6}});
    };
    const std::string commands =
        FillScript(SPLIT_SCRIPT,
                   {{"title", GnuplotText(title)},
                    {"left", -0.02 * static_cast<double>(layers)},
                    {"layers", layers},
                    {"plotMegabytes", plot(FillScript(CUT_MEGABYTES, {{"layers", layers}}))},
                    {"plotFlops", plot("($6/1000)")}});
    return {name, "", MakeCutTable(graph, settings, splits), commands, 6.5, 4.4};
}

} // namespace ns3::sew
