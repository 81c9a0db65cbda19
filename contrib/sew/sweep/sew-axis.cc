// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-axis.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iomanip>
#include <set>

namespace ns3::sew
{

namespace
{

/// Splits at commas, but not at one after a backslash.
std::vector<std::string>
SplitValues(const std::string& text)
{
    std::vector<std::string> items{""};
    for (size_t at = 0; at < text.size(); ++at)
    {
        if (text[at] == ',')
        {
            items.emplace_back();
        }
        else
        {
            at += text.compare(at, 2, "\\,") == 0 ? 1 : 0;
            items.back() += text[at];
        }
    }
    return items;
}

/// The values of [PREFIX:]FROM..TO[:STEP] or [PREFIX:]FROM..TO:xFACTOR; any other item is itself.
std::vector<std::string>
Expand(const std::string& item)
{
    const size_t dots = item.find("..");
    const size_t start = item.rfind(':', dots) + 1;
    const size_t colon = std::min(item.find(':', dots), item.size());
    const auto from =
        dots == std::string::npos ? std::nullopt : Measure::Parse(item.substr(start, dots - start));
    const auto to = from ? Measure::Parse(item.substr(dots + 2, colon - dots - 2)) : std::nullopt;
    if (!to)
    {
        return {item};
    }
    const std::string unit = from->unit.empty() ? to->unit : from->unit;
    const bool multiplies = item.compare(colon, 2, ":x") == 0;
    const auto by =
        colon == item.size()
            ? Measure{1, ""}
            : Measure::Parse(item.substr(colon + (multiplies ? 2 : 1))).value_or(Measure());
    const double step = by.unit.empty() ? by.number : multiplies ? 0 : by.In(unit).value_or(0);
    const double last = to->In(unit).value_or(NAN);
    const double steps =
        multiplies ? std::log(last / from->number) / std::log(step) : (last - from->number) / step;
    const bool needsStep = colon == item.size() && (!unit.empty() || steps != std::floor(steps) ||
                                                    from->number != std::floor(from->number));
    if (needsStep && std::isfinite(steps))
    {
        Fail("--vary: ",
             Quote(item),
             " is not a range without a step; add one, as in ",
             item,
             ':',
             std::setprecision(6),
             steps == 0 ? 1 : steps / 4,
             unit);
    }
    if (!(steps >= 0 && steps < Axis::MAX_VALUES) || step == 0)
    {
        Fail("--vary: ",
             Quote(item),
             " is not a range such as 1..5, 100Mbps..1Gbps:100Mbps or 1..64:x2 of at most ",
             Axis::MAX_VALUES,
             " values");
    }
    std::vector<std::string> values(static_cast<size_t>(steps + 1e-9) + 1);
    for (size_t i = 0; i < values.size(); ++i)
    {
        const auto count = static_cast<double>(i);
        double value =
            multiplies ? from->number * std::pow(step, count) : from->number + count * step;
        value = !multiplies && std::abs(value) < 1e-9 * std::abs(step) ? 0 : value;
        values[i] = Concat(item.substr(0, start), std::setprecision(12), value, unit);
    }
    return values;
}

} // namespace

std::optional<Measure>
Measure::Parse(const std::string& text)
{
    Measure measure;
    const auto [end, error] =
        std::from_chars(text.data(), text.data() + text.size(), measure.number);
    measure.unit = end;
    const bool known = measure.unit.empty() || FindDimension(measure.unit);
    return error == std::errc() && std::isfinite(measure.number) && known ? std::optional(measure)
                                                                          : std::nullopt;
}

std::optional<double>
Measure::In(const std::string& other) const
{
    if (unit == other || (unit.empty() && number == 0))
    {
        return number;
    }
    const auto dimension = FindDimension(unit.empty() ? other : unit);
    const auto own = FindUnit(unit, dimension.value());
    const auto theirs = FindUnit(other, *dimension);
    return own && theirs ? std::optional(number * *own / *theirs) : std::nullopt;
}

Axis
Axis::Parse(const std::string& text)
{
    const size_t equals = text.find('=');
    const size_t start = text.find_first_not_of('-');
    if (equals == std::string::npos || start == equals)
    {
        Fail("--vary: write --vary=NAME=A,B,C, not ", Quote(text));
    }
    Axis axis{text.substr(start, equals - start), {}};
    std::set<std::string> seen;
    for (const std::string& item : SplitValues(text.substr(equals + 1)))
    {
        for (const std::string& value : Expand(item))
        {
            if (value.empty() || !seen.insert(value).second)
            {
                Fail("--vary=",
                     axis.name,
                     " has ",
                     value.empty() ? "an empty value" : Quote(value) + " twice");
            }
            axis.values.push_back(value);
        }
    }
    return axis;
}

std::vector<Measure>
Axis::GetMeasures() const
{
    std::vector<Measure> measures;
    std::string unit;
    for (const std::string& value : values)
    {
        const auto measure = Measure::Parse(value);
        if (!measure)
        {
            return {};
        }
        unit = unit.empty() ? measure->unit : unit;
        measures.push_back(*measure);
    }
    for (Measure& measure : measures)
    {
        const auto number = measure.In(unit);
        if (!number)
        {
            return {};
        }
        measure = {*number, unit};
    }
    return measures;
}

} // namespace ns3::sew
