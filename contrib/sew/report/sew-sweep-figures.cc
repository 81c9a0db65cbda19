// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-sweep-figures.h"

#include "sew-statistics.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cmath>
#include <iomanip>
#include <numeric>

namespace ns3::sew
{

namespace
{

std::string
LabelOfKey(const std::string& key)
{
    static const std::map<std::string, std::string> labels{
        {"violation_rate", "Violations (share of frames)"},
        {"energy_mj_per_frame", "Energy (mJ a frame)"},
        {"mean_cost", "Mean cost"},
        {"latency_ms_mean", "Mean latency (ms)"},
        {"latency_ms_p95", "95th percentile of latency (ms)"}};
    const std::string share = "share_config_";
    return labels.count(key) > 0 ? labels.at(key)
           : key.rfind(share, 0) == 0
               ? "Share of frames in configuration " + key.substr(share.size())
               : key;
}

std::string
LabelOfValue(const Axis& axis, size_t index)
{
    std::string value = axis.values[index];
    if (value.size() >
        28) // of a long path, the folders at either end that all values share are left out
    {
        size_t start = value.size();
        size_t end = 0;
        for (const std::string& other : axis.values)
        {
            start = std::min<size_t>(
                start,
                std::mismatch(value.begin(), value.end(), other.begin(), other.end()).first -
                    value.begin());
            end = std::max<size_t>(
                end,
                value.rend() -
                    std::mismatch(value.rbegin(), value.rend(), other.rbegin(), other.rend())
                        .first);
        }
        start = value.rfind('/', start) + 1;
        end = value.find('/', std::max(start, end));
        value = Concat(start > 0 ? ".../" : "",
                       value.substr(start, end - start),
                       end == std::string::npos ? "" : "/...");
    }
    std::replace_if(
        value.begin(),
        value.end(),
        [](unsigned char c) { return c < ' '; },
        ' ');
    return axis.name == "controller" && value == "oracle" ? "oracle (bound on cost)" : value;
}

/// An axis as it is drawn: by rising number, or else in the order given.
struct Scale
{
    const Axis& axis;
    std::vector<Measure> measures;
    std::vector<size_t> order;

    explicit Scale(const Axis& drawn)
        : axis(drawn),
          measures(drawn.GetMeasures()),
          order(drawn.values.size())
    {
        std::iota(order.begin(), order.end(), 0);
        std::stable_sort(order.begin(), order.end(), [this](size_t a, size_t b) {
            return !measures.empty() && measures[a].number < measures[b].number;
        });
    }

    std::string GetLabel() const
    {
        return GnuplotText(measures.empty() || measures[0].unit.empty()
                               ? axis.name
                               : axis.name + " (" + measures[0].unit + ")");
    }

    /// Its number, or else its place.
    double At(size_t place) const
    {
        return measures.empty() ? static_cast<double>(place) : measures[order[place]].number;
    }

    /// Its number, or else its name.
    Table::Cell GetCell(size_t place) const
    {
        return measures.empty() ? Table::Cell(LabelOfValue(axis, order[place])) : At(place);
    }

    /// Marks for at most twelve of the values, at their places or at their numbers.
    std::string GetTics(char which, bool byPlace) const
    {
        std::vector<std::string> tics;
        size_t letters = 0;
        for (size_t place = 0; place < order.size();
             place += measures.empty() ? (order.size() + 39) / 40 : (order.size() + 11) / 12)
        {
            const std::string text = measures.empty() ? LabelOfValue(axis, order[place])
                                                      : Concat(std::setprecision(6), At(place));
            letters = std::max(letters, text.size());
            tics.push_back(Concat(GnuplotText(boost::replace_all_copy(text, "%", "%%")),
                                  ' ',
                                  ToText(byPlace ? static_cast<double>(place) : At(place))));
        }
        return Concat("set ",
                      which,
                      "tics (",
                      ListOf(tics),
                      ")",
                      which == 'x' && letters * tics.size() > 55 ? " rotate by 40 right\n" : "\n");
    }
};

Figure
StartFigure(const SweepResults& results, const Slice& slice, size_t key, const char* kind)
{
    const Grid& grid = results.GetGrid();
    std::vector<std::string> held;
    for (size_t axis = 0; axis < grid.axes.size(); ++axis)
    {
        if (axis != slice.x && axis != slice.y)
        {
            held.push_back(grid.axes[axis].name + " = " +
                           LabelOfValue(grid.axes[axis], slice.indices[axis]));
        }
    }
    int synthetic = 0;
    for (const auto& [id, origin] : results.GetOrigins())
    {
        synthetic |= origin.at("synthetic").get<int>();
    }
    std::string name = results.GetKeys()[key].substr(0, 80);
    std::replace_if(
        name.begin(),
        name.end(),
        [](unsigned char c) { return std::isalnum(c) == 0; },
        '_');
    name += name == results.GetKeys()[key] ? "" : Concat('-', key);
    return {Concat(kind, '-', name, slice.suffix),
            Concat(LabelOfKey(results.GetKeys()[key]),
                   held.empty() ? "" : ", at ",
                   ListOf(held),
                   ". Means of ",
                   results.GetFailures().empty() ? "" : "up to ",
                   grid.runs,
                   grid.runs > 1 ? " runs" : " run"),
            {},
            Concat(MarkSynthetic((synthetic & 1) != 0, (synthetic & 2) != 0),
                   std::count(grid.common.begin(), grid.common.end(), "--controller=oracle") > 0
                       ? ORACLE_MARK
                       : "",
                   held.empty() ? "" : "set title " + GnuplotText(ListOf(held)) + '\n'),
            6.5,
            3.4};
}

Estimate
EstimateAt(const SweepResults& results, Slice slice, size_t key, size_t x, size_t y)
{
    slice.indices[slice.y.value_or(slice.x)] = y;
    slice.indices[slice.x] = x;
    return EstimateMean(results.ListNumbers(results.GetGrid().GetPoint(slice.indices), key));
}

/// The least and the greatest of some numbers, kept apart so that gnuplot can draw them.
struct Span
{
    double low = INFINITY;
    double high = std::numeric_limits<double>::lowest();

    void Add(double value)
    {
        low = std::fmin(low, value);
        high = std::fmax(high, value);
    }

    std::string ToRange(double margin) const
    {
        const double room = high - low > 1e-9 * std::abs(high) ? margin * (high - low)
                            : high == 0                        ? 0.5
                                                               : 0.05 * std::abs(high);
        return low > high ? "[0:1]"
                          : Concat('[', ToText(low - room), ':', ToText(high + room), ']');
    }
};

} // namespace

Figure
MakeLineFigure(const SweepResults& results, const Slice& slice, size_t key)
{
    const auto& axes = results.GetGrid().axes;
    const Scale x(axes[slice.x]);
    const size_t lines = slice.y ? axes[*slice.y].values.size() : 1;
    Figure figure = StartFigure(results, slice, key, "lines");
    figure.caption += results.GetGrid().runs > 1 ? ", with 95% intervals." : ".";
    figure.table.columns = {x.measures.empty() ? "place" : x.axis.name};
    std::vector<std::string> plots;
    for (size_t line = 0; line < lines; ++line)
    {
        const std::string title = slice.y ? LabelOfValue(axes[*slice.y], line) : "";
        figure.table.columns.insert(
            figure.table.columns.end(),
            {title + (slice.y ? " mean" : "mean"), title + (slice.y ? " ci95" : "ci95")});
        const std::string place =
            x.measures.empty()
                ? Concat("($1+",
                         0.07 * (static_cast<double>(line) - static_cast<double>(lines - 1) / 2),
                         ")")
                : "1";
        const std::string columns = Concat("data using ", place, ':', 2 * line + 2);
        const bool dense = x.order.size() > 40;
        plots.push_back(Concat(columns,
                               x.measures.empty() ? " with points"
                               : dense            ? " with lines"
                                                  : " with linespoints",
                               " lt ",
                               line + 1,
                               " lw 1.2",
                               dense && !x.measures.empty() ? "" : " ps 0.6",
                               " title ",
                               GnuplotText(title)));
        if (results.GetGrid().runs > 1)
        {
            plots.insert(plots.begin(),
                         Concat(columns,
                                ':',
                                2 * line + 3,
                                " with yerrorbars lt ",
                                line + 1,
                                " lw ",
                                dense ? 0.3 : 0.8,
                                " ps 0"));
        }
    }
    Span span;
    for (size_t place = 0; place < x.order.size(); ++place)
    {
        auto& row = figure.table.rows.emplace_back(1, x.At(place));
        for (size_t line = 0; line < lines; ++line)
        {
            const Estimate estimate = EstimateAt(results, slice, key, x.order[place], line);
            row.insert(row.end(), {estimate.mean, estimate.margin});
            // An interval is cut off where it reaches below zero from above.
            for (const double value :
                 {estimate.mean,
                  estimate.mean < 0 ? estimate.mean - estimate.margin
                                    : std::max(estimate.mean - estimate.margin, 0.0),
                  estimate.mean + estimate.margin})
            {
                span.Add(value);
            }
        }
    }

    if (x.measures.empty())
    {
        figure.table.columns.push_back(x.axis.name);
        for (size_t place = 0; place < x.order.size(); ++place)
        {
            figure.table.rows[place].push_back(x.GetCell(place));
        }
    }

    const double first = x.At(0);
    const double last = x.At(x.order.size() - 1);
    const bool logarithmic = !x.measures.empty() && first > 0 && last >= 16 * first &&
                             x.At(x.order.size() / 2) < 0.3 * last;
    const std::string range = x.measures.empty() ? Concat("[-0.5:", last + 0.5, ']')
                              : logarithmic
                                  ? Concat('[', ToText(first / 1.1), ':', ToText(last * 1.1), ']')
                                  : Span{first, last}.ToRange(0.02);
    figure.commands += Concat(
        "set xlabel ",
        x.GetLabel(),
        "\nset ylabel ",
        GnuplotText(LabelOfKey(results.GetKeys()[key])),
        "\nset xrange ",
        range,
        "\nset yrange ",
        span.ToRange(0.04),
        "\nset errorbars 0.6\n",
        logarithmic ? "set logscale x\n" : "",
        x.measures.empty() || x.order.size() <= 8 || logarithmic ? x.GetTics('x', false) : "",
        slice.y ? "set key outside right center title " + GnuplotText(axes[*slice.y].name) + '\n'
                : "unset key\n",
        "plot ",
        ListOf(plots),
        '\n');
    return figure;
}

Figure
MakeHeatMap(const SweepResults& results, const Slice& slice, size_t key)
{
    const Scale x(results.GetGrid().axes[slice.x]);
    const Scale y(results.GetGrid().axes[*slice.y]);
    Figure figure = StartFigure(results, slice, key, "heat");
    figure.caption += "; its table has the intervals.";
    figure.table.columns = {"column", "row", "mean", "ci95", x.axis.name, y.axis.name};
    Span span;
    for (size_t row = 0; row < y.order.size(); ++row)
    {
        for (size_t column = 0; column < x.order.size(); ++column)
        {
            const Estimate estimate =
                EstimateAt(results, slice, key, x.order[column], y.order[row]);
            figure.table.rows.push_back({static_cast<double>(column),
                                         static_cast<double>(row),
                                         estimate.mean,
                                         estimate.margin,
                                         x.GetCell(column),
                                         y.GetCell(row)});
            span.Add(estimate.mean);
        }
    }
    const bool written = x.order.size() <= 10 && y.order.size() <= 12;
    figure.commands += Concat(
        "set xlabel ",
        x.GetLabel(),
        "\nset ylabel ",
        y.GetLabel(),
        "\nset x2label ",
        GnuplotText(LabelOfKey(results.GetKeys()[key])),
        "\nset rmargin at screen 0.84\nset xrange [-0.5:",
        x.order.size() - 1,
        ".5]\nset yrange [-0.5:",
        y.order.size() - 1,
        ".5]\nset cbrange ",
        span.ToRange(0),
        '\n',
        x.GetTics('x', true),
        y.GetTics('y', true),
        "unset grid\nset palette defined (0 '#f7fbff', 1 '#9ecae1', 2 '#3182bd', 3 "
        "'#08306b')\nplot data using 1:2:(valid(3) ? $3 : NaN) with image",
        figure.table.rows.size() <= 2500 ? " pixels" : "",
        written
            ? Concat(", data using 1:2:(valid(3) ? sprintf('%.3g', $3) : ''):(valid(3) && $3 > ",
                     ToText(span.low < span.high ? (span.low + span.high) / 2 : 1e308),
                     " ? 0xffffff : 0) with labels font ',7' textcolor rgb variable")
            : "",
        '\n');
    return figure;
}

} // namespace ns3::sew
