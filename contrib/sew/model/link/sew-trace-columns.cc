// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-trace-columns.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-time-stamps.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <map>

namespace ns3::sew
{

namespace
{

std::vector<std::string>
WordsOf(const std::string& name)
{
    std::vector<std::string> words;
    boost::split(words, name, boost::is_any_of(" _-.,:()[]"), boost::token_compress_on);
    words.erase(std::remove(words.begin(), words.end(), ""), words.end());
    return words;
}

/// Also divided where a capital follows a small letter, as in "timeMs".
std::vector<std::string>
LowerWordsOf(const std::string& name)
{
    std::string spaced;
    for (const unsigned char c : name)
    {
        spaced += std::isupper(c) != 0 && !spaced.empty() &&
                          std::islower(static_cast<unsigned char>(spaced.back())) != 0
                      ? " "
                      : "";
        spaced += static_cast<char>(c);
    }
    return WordsOf(boost::to_lower_copy(spaced));
}

bool
HasAnyWord(const std::string& name, const std::vector<std::string>& wanted)
{
    const auto words = LowerWordsOf(name);
    return std::find_first_of(words.begin(), words.end(), wanted.begin(), wanted.end()) !=
           words.end();
}

bool
Rises(const std::vector<double>& numbers)
{
    return numbers.size() > 1 && std::is_sorted(numbers.begin(), numbers.end()) &&
           numbers.front() < numbers.back();
}

bool
NamesTime(const std::string& name)
{
    const auto words = LowerWordsOf(name);
    static const std::vector<std::string>
        stems{"t", "time", "timestamp", "datetime", "elapsed", "sec", "seconds", "s", "ms"};
    return !words.empty() && std::count(stems.begin(), stems.end(), words[0]) > 0 &&
           (words.size() == 1 || TimeUnitIn(name) || words[1] == "stamp");
}

} // namespace

std::string
RateUnitIn(const std::string& name)
{
    for (const std::string& word : WordsOf(name))
    {
        if (FindUnit(word, Dimension::RATE) && word != "b/s")
        {
            return word;
        }
        // Once letter case is lost, "bps" is still bits by custom, but "b/s" could be either.
        for (const char* unit : {"kbps", "Mbps", "Gbps", "kbit/s", "Mbit/s", "Gbit/s"})
        {
            if (boost::iends_with(word, unit) && !boost::ends_with(word, "Bps"))
            {
                return unit;
            }
        }
    }

    return boost::iequals(name, "bits_per_second") ? "bps" : "";
}

bool
IsGNetTrack(const TableReader& table)
{
    const auto has = [&header = table.GetHeader()](const char* name) {
        return std::any_of(header.begin(), header.end(), [name](const std::string& own) {
            return boost::iequals(own, name);
        });
    };
    return has("DL_bitrate") && has("UL_bitrate") && has("Timestamp") &&
           has("NetworkMode") + has("Operatorname") + has("CellID") > 0;
}

std::string
RateUnitOf(const TableReader& table, size_t column)
{
    const std::string label = table.GetLabel(column);
    return boost::iends_with(label, "L_bitrate") && IsGNetTrack(table) ? "kbps" : RateUnitIn(label);
}

std::optional<double>
TimeUnitIn(const std::string& name)
{
    static const std::map<std::string, double> longer{{"sec", 1},
                                                      {"second", 1},
                                                      {"msec", 1e-3},
                                                      {"milli", 1e-3},
                                                      {"millisec", 1e-3},
                                                      {"millisecond", 1e-3},
                                                      {"usec", 1e-6},
                                                      {"µs", 1e-6},
                                                      {"micro", 1e-6},
                                                      {"microsecond", 1e-6},
                                                      {"nsec", 1e-9},
                                                      {"nano", 1e-9},
                                                      {"nanosecond", 1e-9},
                                                      {"min", 60},
                                                      {"minute", 60},
                                                      {"hr", 3600},
                                                      {"hour", 3600},
                                                      {"day", 86400}};
    const auto words = LowerWordsOf(name);
    const std::string last = words.empty() ? "" : words.back();
    for (const auto& [word, seconds] : longer)
    {
        if (last == word || last == word + 's')
        {
            return seconds;
        }
    }
    return FindUnit(last, Dimension::TIME);
}

std::optional<size_t>
ChooseTimeColumn(const TableReader& table, const TraceRequest& request)
{
    if (!request.time.empty() && request.time != "none")
    {
        return table.FindColumn(request.time, request.Option("Time"));
    }
    const auto& header = table.GetHeader();
    if (const auto named = std::find_if(header.begin(), header.end(), NamesTime);
        named != header.end())
    {
        return named - header.begin();
    }
    for (size_t column = 0; column < table.GetWidth(); ++column)
    {
        if (ReadClock(table.GetFirstCells(column).first))
        {
            return column;
        }
    }
    for (size_t column = 0; column < header.size() && request.timed && request.time.empty();
         ++column)
    {
        if (Rises(table.GetFirstCells(column).numbers) &&
            (TimeUnitIn(header[column]) ||
             HasAnyWord(
                 header[column],
                 {"time", "timestamp", "ts", "epoch", "elapsed", "start", "interval", "date"})) &&
            RateUnitOf(table, column).empty())
        {
            Fail(table.GetPath(),
                 ": column ",
                 Quote(header[column]),
                 " could hold time stamps; give ",
                 request.Option("Time"),
                 '=',
                 column + 1,
                 " or none");
        }
    }
    const bool rising = Rises(table.GetFirstCells(0).numbers);
    const bool alone =
        table.GetWidth() == 1 || (table.GetWidth() == 2 && table.GetFirstCells(1).numbers.empty());
    return header.empty() && rising && !alone && request.column != "1" ? std::optional<size_t>(0)
                                                                       : std::nullopt;
}

size_t
ChooseRateColumn(const TableReader& table, const TraceRequest& request, std::optional<size_t> time)
{
    if (!request.column.empty())
    {
        return table.FindColumn(request.column, request.Option("Column"));
    }
    std::vector<size_t> numeric;
    std::vector<size_t> withUnit;
    for (size_t column = 0; column < table.GetWidth(); ++column)
    {
        const bool named = !table.GetFirstCells(column).numbers.empty() && !IsGNetTrack(table) &&
                           HasAnyWord(table.GetLabel(column),
                                      {"throughput", "goodput", "tput", "bandwidth", "bitrate"});
        if (column != time && (named || !RateUnitOf(table, column).empty()))
        {
            withUnit.push_back(column);
        }
        if (column != time &&
            (table.GetWidth() == 1 || !table.GetFirstCells(column).numbers.empty()))
        {
            numeric.push_back(column);
        }
    }
    const auto& candidates = withUnit.empty() ? numeric : withUnit;
    if (candidates.empty())
    {
        Fail(table.GetPath(), " has no column of rates");
    }
    if (candidates.size() > 1)
    {
        std::vector<std::string> labels;
        for (size_t i = 0; i < std::min<size_t>(candidates.size(), 30); ++i)
        {
            labels.push_back(table.GetLabel(candidates[i]));
        }
        Fail(table.GetPath(),
             ": the rates could be in any of the columns ",
             ListOf(labels),
             "; choose one with ",
             request.Option("Column"));
    }
    return candidates[0];
}

} // namespace ns3::sew
