// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-trace-columns.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"

#include <boost/algorithm/string.hpp>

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

bool
NamesTime(const std::string& name)
{
    const auto words = WordsOf(boost::to_lower_copy(name));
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
    if (boost::iequals(name, "DL_bitrate") || boost::iequals(name, "UL_bitrate"))
    {
        return "kbps"; // G-NetTrack's
    }
    return boost::iequals(name, "bits_per_second") ? "bps" : "";
}

std::optional<double>
TimeUnitIn(const std::string& name)
{
    const auto words = WordsOf(boost::to_lower_copy(name));
    const std::string last = words.empty() ? "" : words.back();
    return last == "seconds" || last == "sec" || last == "secs" ? 1
                                                                : FindUnit(last, Dimension::TIME);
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
    const auto& first = table.GetFirstCells(0).numbers;
    const bool rising = first.size() > 1 && std::is_sorted(first.begin(), first.end()) &&
                        first.front() < first.back();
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
        if (column != time && !RateUnitIn(table.GetLabel(column)).empty())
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
