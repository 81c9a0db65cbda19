// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-accuracy-figure.h"

#include "sew-gnuplot-script.h"

#include <algorithm>
#include <numeric>

namespace ns3::sew
{

namespace
{
constexpr const char* ACCURACY_SCRIPT = R"(
set title ${title}
set key outside right center reverse Left
set logscale x
set format x '%.0s %cB'
set xrange [${least}:${most}]
set yrange [0:${top}]
set xlabel 'Sent for a frame'
set ylabel ${metric}
plot ${plots}
)";

constexpr const char* ACCURACY_SERIES = R"(
, data using ($14 == ${series} ? $7 : NaN):11 with ${style} lt ${colour} pt ${point} ps 0.8 dt 1 notitle
)";

constexpr const char* ACCURACY_KEY = R"(
, keyentry with ${style} lt ${colour} pt ${point} ps 0.8 dt 1 title ${title}
)";

constexpr const char* ACCURACY_LEVEL = R"(
, ${accuracy} with lines lt ${colour} dt 2 lw 1 title ${title}
)";

class AccuracyTable
{
  public:
    void Add(const Network& network, size_t index)
    {
        const Measurement& measured = network.measurement;
        const auto plain = network.graph.GetCutBytes(0, 1);
        std::vector<CodedCut> rows = measured.coded;
        std::stable_sort(rows.begin(), rows.end(), [](const CodedCut& a, const CodedCut& b) {
            return a.codec[0] == 'j' &&
                   (b.codec[0] != 'j' || a.bytes < b.bytes); // a line joins the JPEGs
        });
        for (const size_t cut : measured.cuts)
        {
            rows.push_back(
                {cut, "none", static_cast<double>(plain[cut]), 0, 0, 0, measured.accuracy, 0});
        }
        const auto& layers = network.graph.GetLayers();
        for (const CodedCut& row : rows)
        {
            const auto after = measured.seconds.begin() +
                               (std::find(measured.cuts.begin(), measured.cuts.end(), row.cut) -
                                measured.cuts.begin());
            const auto milliseconds = [](double seconds) {
                return std::round(seconds * 1e6) / 1e3;
            };
            table.rows.push_back(
                {network.model,
                 network.imageSize,
                 row.cut == 0 ? "input" : layers[row.cut - 1].name,
                 milliseconds(std::accumulate(measured.seconds.begin(), after, 0.0)),
                 milliseconds(std::accumulate(after, measured.seconds.end(), 0.0)),
                 row.codec,
                 std::round(row.bytes),
                 std::round(row.bytesDeviation),
                 milliseconds(row.encodeSeconds),
                 milliseconds(row.decodeSeconds),
                 row.accuracy,
                 std::round(1e6 * (measured.accuracy - row.accuracy)) / 1e6,
                 row.lossInterval,
                 FindSeries(index, row.codec[0] == 'j' ? "jpeg" : row.codec)});
            least = std::min(least, row.bytes);
            most = std::max(most, row.bytes);
            best = std::max(best, row.accuracy);
        }
    }

    Table table{{"model",
                 "image_size",
                 "after",
                 "ms_before",
                 "ms_after",
                 "codec",
                 "bytes",
                 "bytes_sd",
                 "encode_ms",
                 "decode_ms",
                 "accuracy",
                 "loss",
                 "loss_ci95",
                 "series"}};
    std::vector<std::pair<size_t, std::string>>
        series; ///< the network and the codec of each symbol
    double least = INFINITY;
    double most = 0;
    double best = 0.01;

  private:
    double FindSeries(size_t network, const std::string& codec)
    {
        const auto place =
            std::find(series.begin(), series.end(), std::pair(network, codec)) - series.begin();
        series.resize(std::max<size_t>(series.size(), place + 1), {network, codec});
        return static_cast<double>(place + 1);
    }
};
} // namespace

Figure
MakeAccuracyFigure(const std::string& name,
                   const std::string& title,
                   const std::string& metric,
                   const std::vector<Network>& networks)
{
    AccuracyTable rows;
    for (size_t i = 0; i < networks.size(); ++i)
    {
        rows.Add(networks[i], i);
    }
    // Symbols stand for codecs. So do colours, unless they are needed for networks.
    constexpr std::array POINTS{7, 4, 8, 12, 10, 6, 1, 2, 3, 14};
    const bool several = networks.size() > 1;
    std::vector<std::string> codecs;
    std::string plots;
    std::string key;
    for (size_t i = 0; i < rows.series.size(); ++i)
    {
        const auto& [network, codec] = rows.series[i];
        const size_t kind = std::find(codecs.begin(), codecs.end(), codec) - codecs.begin();
        const int point = POINTS[kind % POINTS.size()];
        const std::string style = codec == "jpeg" ? "linespoints" : "points";
        plots += FillScript(ACCURACY_SERIES,
                            {{"series", i + 1},
                             {"style", style},
                             {"colour", 1 + (several ? network : kind)},
                             {"point", point}});
        if (kind == codecs.size())
        {
            codecs.push_back(codec);
            key += FillScript(ACCURACY_KEY,
                              {{"style", style},
                               {"colour", several ? 8 : kind + 1},
                               {"point", point},
                               {"title", GnuplotText(codec)}});
        }
    }
    for (size_t i = 0; i < networks.size(); ++i)
    {
        const Network& network = networks[i];
        key += FillScript(
            ACCURACY_LEVEL,
            {{"accuracy", network.measurement.accuracy},
             {"colour", several ? i + 1 : 8},
             {"title",
              GnuplotText(several ? network.model + ' ' + network.imageSize : "untouched")}});
    }
    plots += key;
    plots.erase(std::remove(plots.begin(), plots.end(), '\n'), plots.end());
    return {name,
            "",
            rows.table,
            FillScript(ACCURACY_SCRIPT,
                       {{"title", GnuplotText(title)},
                        {"least", rows.least / 1.5},
                        {"most", rows.most * 1.5},
                        {"top", 1.08 * rows.best},
                        {"metric", GnuplotText(metric)},
                        {"plots", plots.substr(1)}}),
            6.5,
            3.6};
}

} // namespace ns3::sew
