// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-time-units.h"

#include <algorithm>
#include <cmath>
#include <regex>

namespace ns3::sew
{

bool
LookLikeDigits(const std::vector<double>& stamps)
{
    const auto jumps = [](double before, double stamp) { return stamp - before > 40; };
    const auto spare = [](double stamp) { return std::fmod(stamp, 100) < 60; };
    return !stamps.empty() && stamps[0] >= 10'000 && MedianGap(stamps) < 40 &&
           std::all_of(stamps.begin(), stamps.end(), spare) &&
           std::adjacent_find(stamps.begin(), stamps.end(), jumps) != stamps.end();
}

std::optional<Unit>
InferTimeUnit(const std::vector<double>& stamps)
{
    const double first = stamps.empty() ? 0 : stamps[0];
    const double gap = MedianGap(stamps);
    if (LookLikeDigits(stamps))
    {
        return std::nullopt;
    }
    for (const char* name : {"s", "ms", "us", "ns"})
    {
        // Unix time, from 2001 to 2100.
        if (auto unit = FindTimeUnit(name);
            first * unit->factor > 1e9 && first * unit->factor < 4.1e9)
        {
            return gap * unit->factor < 100 ? unit : std::nullopt;
        }
    }
    // Wide gaps are as likely milliseconds. Spreadsheets count days, since 1900 or since midnight.
    const bool whole = std::all_of(stamps.begin(), stamps.end(), [](double stamp) {
        return stamp == std::floor(stamp);
    });
    const bool days = gap < (first > 30'000 ? 0.05 : 0.0009);
    return gap >= (whole ? 10 : 50) || days || first > 1e9 ? std::nullopt : FindTimeUnit("s");
}

std::string
FindStampWords(const std::string& text)
{
    static const std::regex pattern(
        // "time ms", but not "RTT 20 ms"
        R"((?:^|[^\d\s])[\s_]+(ms|msecs?|[nu]secs?|ns|(?:milli|micro|nano) ?sec\w*)\b|)"
        // "in minutes", "(h)"
        R"((?:\bin |[(\[])(?:ms|us|µs|ns|min|minutes|h|hours|days)\b)",
        std::regex::icase);
    std::smatch found;
    return std::regex_search(text, found, pattern) ? found.str(found[1].matched ? 1 : 0) : "";
}

std::string
FindRowWords(const std::string& text)
{
    static const std::regex pattern(
        // "every 100 ms", "sampled at 10 Hz", but not "every 1 s"
        R"(\b(?:every|each|interval|period|step|resolution|sampl\w+|per)\b\D{0,12}?\b)"
        R"((?!1 ?(?:s|sec|second|hz)\b)(?:[\d.]+ ?(?:[mun]?s|milli|min|h)|ms|min|hour)[a-z]*|)"
        // "100 ms bins", "dt=0.1"
        R"(\b(?!1 ?s)[\d.]+ ?m?s (?:interval|step|bin)|\b(?:interval|period|dt) ?[:=] ?(?!1\b)[\d.]+)",
        std::regex::icase);
    std::smatch found;
    return std::regex_search(text, found, pattern) ? found.str() : "";
}

double
MedianGap(const std::vector<double>& stamps)
{
    std::vector<double> gaps;
    for (size_t row = stamps.size(); row > 1 && gaps.size() < 100'000; --row)
    {
        if (stamps[row - 1] > stamps[row - 2])
        {
            gaps.push_back(stamps[row - 1] - stamps[row - 2]);
        }
    }
    return Median(std::move(gaps), 1);
}

double
Median(std::vector<double> values, double ifNone)
{
    if (values.empty())
    {
        return ifNone;
    }
    const auto middle = values.begin() + static_cast<ptrdiff_t>(values.size() - 1) / 2;
    std::nth_element(values.begin(), middle, values.end());
    return *middle;
}

} // namespace ns3::sew
