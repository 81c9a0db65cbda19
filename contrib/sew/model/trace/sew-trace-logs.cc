// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-trace-logs.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-table-reader.h"

#include <boost/algorithm/string.hpp>
#include <numeric>

namespace ns3::sew
{

RateTrace
StartLog(const char* format, const char* unit, const TraceRequest& request)
{
    if (!request.unit.empty() && !(FindDataUnit(unit) == request.ParseUnit().first))
    {
        Fail(request.NameOf("unit"),
             ": ",
             format,
             " files state their unit; leave the ",
             request.names.GetNoun(),
             " out");
    }
    for (const auto& [setting, value] :
         {std::pair("time", request.time == "none" ? "" : request.time),
          std::pair("timeUnit", request.timeUnit),
          std::pair("dates", request.dates),
          std::pair("where", request.where)})
    {
        if (!value.empty())
        {
            Fail(request.NameOf(setting),
                 " is for tables, and has no effect on ",
                 format,
                 " files");
        }
    }
    RateTrace trace;
    trace.format = format;
    trace.unit = unit;
    return trace;
}

RateTrace
ReadKomondor(LineReader lines, const TraceRequest& request)
{
    RateTrace trace = StartLog("komondor", "Mbps", request);
    trace.column = request.column.empty() ? "1" : request.column;
    const size_t station =
        ParseCount(trace.column, 1, TableReader::MAX_COLUMNS, request.NameOf("column")) - 1;
    std::vector<std::string> cells;
    bool afterHeader = false;
    for (std::string_view line; trace.rates.size() < request.rows && lines.Next(line);)
    {
        if (!afterHeader || line.empty())
        {
            afterHeader = afterHeader || line.find(KOMONDOR_MARK) != std::string_view::npos;
            continue;
        }
        afterHeader = false;
        const auto where = [&lines] {
            return Concat(lines.GetPath(), " line ", lines.GetLineNumber());
        };
        boost::split(cells, line, boost::is_any_of(","));
        if (station >= cells.size() || (cells.size() > 1 && request.column.empty()))
        {
            Fail(where(),
                 " has ",
                 cells.size(),
                 " stations; choose one with ",
                 request.NameOf("column"));
        }
        const auto rate = ToNumber(boost::trim_copy(cells[station]));
        if (!rate || !std::isfinite(*rate) || *rate < 0)
        {
            Fail(where(), ": ", Quote(cells[station]), " is not a throughput");
        }
        trace.AddSample(*rate * 1e6);
    }
    if (afterHeader)
    {
        Fail(lines.GetPath(), " is cut short: its last record has no throughput");
    }
    if (trace.rates.empty())
    {
        Fail(lines.GetPath(), " has no Komondor record");
    }
    trace.file = lines.Finish();
    return trace;
}

RateTrace
ReadMahimahi(LineReader lines, const TraceRequest& request)
{
    constexpr double PACKET_BITS = 12'000;
    RateTrace trace = StartLog("mahimahi", "1500 B a line", request);
    if (!request.column.empty() && request.column != "1")
    {
        Fail(request.NameOf("column"), ": mahimahi files have one column");
    }
    TableReader table(std::move(lines));
    std::vector<double> ends; // ms
    std::vector<double> bits; // that leave up to there
    for (; trace.samples < request.rows && table.Next(); ++trace.samples)
    {
        const double stamp = table.GetNumber(0);
        if (table.GetWidth() > 1 || stamp != std::floor(stamp) || stamp > 1e10 || stamp < 0 ||
            (!ends.empty() && std::max(stamp, 1.0) < ends.back()))
        {
            Fail(table.Where(),
                 ": each line of a mahimahi file is a whole millisecond, from that before it up to "
                 "1e10");
        }
        if (ends.empty() || stamp > ends.back())
        {
            ends.push_back(std::max(stamp, 1.0));
            bits.push_back(0);
        }
        bits.back() += PACKET_BITS;
    }
    trace.file = table.Finish();
    const double duration = ends.back() / 1e3;
    trace.sampleSum = static_cast<double>(trace.samples) *
                      std::accumulate(bits.begin(), bits.end(), 0.0) / duration;
    if (request.timed && request.time != "none")
    {
        for (size_t i = 0; i < ends.size(); ++i)
        {
            trace.seconds.push_back((ends[i] - (i == 0 ? 0 : ends[i - 1])) / 1e3);
            trace.rates.push_back(bits[i] / trace.seconds.back());
        }
        return trace;
    }
    const double rows = std::max(1.0, std::round(duration));
    trace.rates.resize(static_cast<size_t>(rows));
    for (size_t i = 0; i < ends.size(); ++i)
    {
        trace.rates[static_cast<size_t>((ends[i] - 0.5) * rows / ends.back())] +=
            bits[i] * rows / duration;
    }
    return trace;
}

} // namespace ns3::sew
