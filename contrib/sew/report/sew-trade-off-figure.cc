// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-trade-off-figure.h"

#include "sew-axis-scale.h"
#include "sew-gnuplot-script.h"

namespace ns3::sew
{

namespace
{
constexpr const char* TRADE_OFF_SCRIPT = R"(
set xlabel 'Energy (mJ a frame)'
set ylabel 'Accuracy'
set cblabel 'Violations (%)'
set rmargin at screen 0.84
${logscale}
set xrange ${xRange}
set yrange ${yRange}
most = ${mostLate}
set cbrange [0:100 * most]
set palette defined (0 '#0072b2', 1 '#e69f00', 2 '#a00000')
${key}
plot ${curves}
)";

constexpr const char* TRADE_OFF_CURVE =
    R"(data using ${energy}:(${joined} ? column(${accuracy}) : NaN) with lines lt 8 lw 0.5 dt 1 notitle, \
    data using ${energy}:${accuracy}:(0.7 + column(${late}) / most):(100 * column(${late})) \
    with points pt ${point} ps variable lw 1.5 palette notitle, \
    keyentry with points pt ${point} ps 0.9 lw 1.5 lt 8 title ${title})";
} // namespace

Figure
MakeTradeOffFigure(const SweepResults& results, const Slice& slice)
{
    const Grid& grid = results.GetGrid();
    const AxisScale x(grid.axes[slice.x]);
    const std::array keys{results.FindKey("energy_mj_per_frame"),
                          results.FindKey("accuracy"),
                          results.FindKey("violation_rate")};
    Figure figure = StartSliceFigure(results, slice, keys[1], "tradeoff");
    figure.caption += ", against energy and violations, at each value of " + x.axis.name + '.';
    figure.height = 4;
    figure.table.columns = {x.axis.name};
    for (size_t place = 0; place < x.order.size(); ++place)
    {
        figure.table.rows.push_back({x.GetCell(place)});
    }
    constexpr std::array POINTS{6, 4, 8, 12, 10, 2, 1, 3};
    std::array<ValueSpan, 3> spans;
    std::vector<std::string> curves;
    for (size_t line = 0; line < (slice.y ? grid.axes[*slice.y].values.size() : 1); ++line)
    {
        const std::string title = slice.y ? LabelOfValue(grid.axes[*slice.y], line) : "";
        for (size_t i = 0; i < keys.size(); ++i)
        {
            figure.table.columns.push_back((slice.y ? title + ' ' : "") +
                                           results.GetKeys()[keys[i]]);
            for (size_t place = 0; place < x.order.size(); ++place)
            {
                const double mean = EstimateAt(results, slice, keys[i], x.order[place], line).mean;
                figure.table.rows[place].emplace_back(mean);
                spans[i].Add(mean);
            }
        }
        curves.push_back(FillScript(TRADE_OFF_CURVE,
                                    {{"energy", 3 * line + 2},
                                     {"accuracy", 3 * line + 3},
                                     {"late", 3 * line + 4},
                                     {"joined", x.IsNumeric()},
                                     {"point", POINTS[line % POINTS.size()]},
                                     {"title", GnuplotText(title)}}));
    }
    const bool wide = spans[0].low > 0 && spans[0].high >= 100 * spans[0].low;
    spans[2].Add(0.01);
    figure.commands +=
        FillScript(TRADE_OFF_SCRIPT,
                   {{"xRange",
                     wide ? Concat('[', spans[0].low / 1.3, ':', spans[0].high * 1.3, ']')
                          : spans[0].ToRange(0.04)},
                    {"logscale", wide ? "set logscale x" : ""},
                    {"yRange", spans[1].ToRange(0.06)},
                    {"mostLate", spans[2].high},
                    {"key", slice.y ? "set key above left Left reverse" : "unset key"},
                    {"curves", ListOf(curves)}});
    return figure;
}

} // namespace ns3::sew
