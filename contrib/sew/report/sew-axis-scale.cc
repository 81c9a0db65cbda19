// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-axis-scale.h"

#include "sew-gnuplot-script.h"

#include "ns3/sew-quantity.h"

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <iomanip>
#include <numeric>

namespace ns3::sew
{

std::string
LabelOfValue(const Axis& axis, size_t index)
{
    std::string value = axis.values[index];
    // Of a long path, the folders at either end that all values share are left out.
    if (value.size() > 28)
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

AxisScale::AxisScale(const Axis& drawn)
    : axis(drawn),
      measures(drawn.GetMeasures()),
      order(drawn.values.size())
{
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [this](size_t a, size_t b) {
        return IsNumeric() && measures[a].number < measures[b].number;
    });
}

std::string
AxisScale::GetLabel() const
{
    return GnuplotText(IsNumeric() && !measures[0].unit.empty()
                           ? axis.name + " (" + measures[0].unit + ")"
                           : axis.name);
}

double
AxisScale::At(size_t place) const
{
    return IsNumeric() ? measures[order[place]].number : static_cast<double>(place);
}

Table::Cell
AxisScale::GetCell(size_t place) const
{
    return IsNumeric() ? At(place) : Table::Cell(LabelOfValue(axis, order[place]));
}

std::string
AxisScale::GetTics(char which, bool byPlace) const
{
    const size_t most = IsNumeric() ? 12 : 40;
    std::vector<std::string> tics;
    size_t letters = 0;
    for (size_t place = 0; place < order.size(); place += (order.size() + most - 1) / most)
    {
        const std::string text = IsNumeric() ? Concat(std::setprecision(6), At(place))
                                             : LabelOfValue(axis, order[place]);
        letters = std::max(letters, text.size());
        tics.push_back(Concat(GnuplotText(boost::replace_all_copy(text, "%", "%%")),
                              ' ',
                              ToText(byPlace ? static_cast<double>(place) : At(place))));
    }
    const bool crowded = which == 'x' && letters * tics.size() > 55;
    return FillScript("set ${which}tics (${tics})${rotation}",
                      {{"which", which},
                       {"tics", ListOf(tics)},
                       {"rotation", crowded ? " rotate by 40 right" : ""}});
}

void
ValueSpan::Add(double value)
{
    low = std::fmin(low, value);
    high = std::fmax(high, value);
}

std::string
ValueSpan::ToRange(double margin) const
{
    const double room = high - low > 1e-9 * std::abs(high) ? margin * (high - low)
                        : high == 0                        ? 0.5
                                                           : 0.05 * std::abs(high);
    return low > high ? "[0:1]" : Concat('[', ToText(low - room), ':', ToText(high + room), ']');
}

} // namespace ns3::sew
