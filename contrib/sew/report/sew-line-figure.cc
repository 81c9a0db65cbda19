// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-line-figure.h"

#include "sew-axis-scale.h"
#include "sew-gnuplot-script.h"

#include "ns3/sew-quantity.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{

constexpr const char* LINES_SCRIPT = R"(
set xlabel ${xLabel}
set ylabel ${yLabel}
set xrange ${xRange}
set yrange ${yRange}
set errorbars 0.6
${logscale}
${xTics}
${key}
plot ${curves}
)";

constexpr const char* MEANS_CURVE =
    "data using ${x}:${mean} with ${style} lt ${type} lw 1.2${pointSize} title ${title}";

constexpr const char* INTERVALS_CURVE =
    "data using ${x}:${mean}:${margin} with yerrorbars lt ${type} lw ${width} ps 0";

/// Each line's means, with all intervals behind them.
std::string
ListCurves(const AxisScale& x, const std::vector<std::string>& titles, bool intervals)
{
    const bool dense = x.order.size() > 40;
    const char* style = !x.IsNumeric() ? "points" : dense ? "lines" : "linespoints";
    std::vector<std::string> curves;
    for (size_t line = 0; line < titles.size(); ++line)
    {
        // The points at one name stand side by side.
        const double shift =
            0.07 * (static_cast<double>(line) - static_cast<double>(titles.size() - 1) / 2);
        const std::string place = x.IsNumeric() ? "1" : Concat("($1+", shift, ")");
        curves.push_back(FillScript(MEANS_CURVE,
                                    {{"x", place},
                                     {"mean", 2 * line + 2},
                                     {"style", style},
                                     {"type", line + 1},
                                     {"pointSize", dense && x.IsNumeric() ? "" : " ps 0.6"},
                                     {"title", GnuplotText(titles[line])}}));
        if (intervals)
        {
            curves.insert(curves.begin(),
                          FillScript(INTERVALS_CURVE,
                                     {{"x", place},
                                      {"mean", 2 * line + 2},
                                      {"margin", 2 * line + 3},
                                      {"type", line + 1},
                                      {"width", dense ? 0.3 : 0.8}}));
        }
    }
    return ListOf(curves);
}

/// An interval is cut off where it reaches below zero from above.
void
AddInterval(ValueSpan& span, const Estimate& estimate)
{
    const double low = estimate.mean - estimate.margin;
    span.Add(estimate.mean);
    span.Add(estimate.mean < 0 ? low : std::max(low, 0.0));
    span.Add(estimate.mean + estimate.margin);
}

bool
IsLogarithmic(const AxisScale& x)
{
    const double first = x.At(0);
    const double last = x.At(x.order.size() - 1);
    return x.IsNumeric() && first > 0 && last >= 16 * first &&
           x.At(x.order.size() / 2) < 0.3 * last;
}

std::string
RangeOf(const AxisScale& x)
{
    const double first = x.At(0);
    const double last = x.At(x.order.size() - 1);
    return !x.IsNumeric()     ? Concat("[-0.5:", last + 0.5, ']')
           : IsLogarithmic(x) ? Concat('[', ToText(first / 1.1), ':', ToText(last * 1.1), ']')
                              : ValueSpan{first, last}.ToRange(0.02);
}

} // namespace

Figure
MakeLineFigure(const SweepResults& results, const Slice& slice, size_t key)
{
    const Grid& grid = results.GetGrid();
    const AxisScale x(grid.axes[slice.x]);
    Figure figure = StartSliceFigure(results, slice, key, "lines");
    figure.caption += grid.runs > 1 ? ", with 95% intervals." : ".";

    auto& columns = figure.table.columns;
    columns = {x.IsNumeric() ? x.axis.name : "place"};
    std::vector<std::string> titles(slice.y ? grid.axes[*slice.y].values.size() : 1);
    for (size_t line = 0; line < titles.size(); ++line)
    {
        titles[line] = slice.y ? LabelOfValue(grid.axes[*slice.y], line) : "";
        const std::string start = slice.y ? titles[line] + ' ' : "";
        columns.insert(columns.end(), {start + "mean", start + "ci95"});
    }
    if (!x.IsNumeric())
    {
        columns.push_back(x.axis.name);
    }
    ValueSpan span;
    for (size_t place = 0; place < x.order.size(); ++place)
    {
        auto& row = figure.table.rows.emplace_back(1, x.At(place));
        for (size_t line = 0; line < titles.size(); ++line)
        {
            const Estimate estimate = EstimateAt(results, slice, key, x.order[place], line);
            row.insert(row.end(), {estimate.mean, estimate.margin});
            AddInterval(span, estimate);
        }
        if (!x.IsNumeric())
        {
            row.push_back(x.GetCell(place));
        }
    }

    const bool ownTics = !x.IsNumeric() || x.order.size() <= 8 || IsLogarithmic(x);
    const std::string legend =
        slice.y ? "set key outside right center title " + GnuplotText(grid.axes[*slice.y].name)
                : "unset key";
    figure.commands += FillScript(LINES_SCRIPT,
                                  {{"xLabel", x.GetLabel()},
                                   {"yLabel", GnuplotText(LabelOfKey(results.GetKeys()[key]))},
                                   {"xRange", RangeOf(x)},
                                   {"yRange", span.ToRange(0.04)},
                                   {"logscale", IsLogarithmic(x) ? "set logscale x" : ""},
                                   {"xTics", ownTics ? x.GetTics('x', false) : ""},
                                   {"key", legend},
                                   {"curves", ListCurves(x, titles, grid.runs > 1)}});
    return figure;
}

} // namespace ns3::sew
