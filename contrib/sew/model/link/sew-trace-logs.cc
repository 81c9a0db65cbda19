// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-trace-logs.h"

#include "ns3/sew-error.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-table-reader.h"

#include <boost/algorithm/string.hpp>
#include <nlohmann/json.hpp>
#include <numeric>

namespace ns3::sew
{

namespace
{

/// Starts the trace of a format that fixes its unit and its time.
RateTrace
StartLog(const char* format, const char* unit, const TraceRequest& request)
{
    if (!request.unit.empty() &&
        FindUnit(request.unit, Dimension::RATE) != FindUnit(unit, Dimension::RATE))
    {
        Fail(request.Option("Unit"), ": ", format, " files are in ", unit, ", not ", request.unit);
    }
    if (!request.time.empty() && request.time != "none")
    {
        Fail(request.Option("Time"),
             ": ",
             format,
             " files have no column of time stamps to choose");
    }
    RateTrace trace;
    trace.format = format;
    trace.unit = unit;
    return trace;
}

void
AddIperfInterval(const nlohmann::json& interval, const TraceRequest& request, RateTrace& trace)
{
    if (request.column.empty() && interval.contains("sum_bidir_reverse"))
    {
        Fail("it has both directions; choose sum or sum_bidir_reverse with ",
             request.Option("Column"));
    }
    if (!interval.contains(trace.column))
    {
        Fail("its intervals have no ", Quote(trace.column), "; the usual one is sum");
    }
    const auto& sum = interval[trace.column];
    if (request.column.empty() && sum.contains("packets") && !sum.contains("lost_packets"))
    {
        Fail("it is a UDP sender's log, which holds the rate offered and not the rate carried; use "
             "the receiver's, or insist with ",
             request.Option("Column"),
             "=sum");
    }
    const double rate = sum.at("bits_per_second");
    const double seconds = sum.at("seconds");
    if (rate < 0 || seconds < 0 || seconds > 1e9)
    {
        Fail("an interval has ", rate, " bit/s for ", seconds, " s");
    }
    if (!sum.value("omitted", false) && seconds >= 1e-6 && trace.rates.size() < request.rows)
    {
        trace.AddSample(rate);
        trace.seconds.push_back(seconds);
    }
}

void
ParseIperf(const std::string& text, const TraceRequest& request, RateTrace& trace)
{
    using Json = nlohmann::json;
    std::string complaint;
    std::string section;
    // Each interval is dropped once it is read, so that a long log never becomes one large tree.
    const auto take = [&](int depth, Json::parse_event_t event, Json& value) {
        if (depth == 1 && event == Json::parse_event_t::key)
        {
            section = value;
        }
        else if (depth == 1 && event == Json::parse_event_t::value && section == "error")
        {
            complaint = Concat("; iperf3 said ", Quote(value.get<std::string>()));
        }
        else if (event == Json::parse_event_t::object_end &&
                 ((depth == 2 && section == "intervals") ||
                  (depth == 1 && section == "data" && value.contains("sum") &&
                   !value.contains("cpu_utilization_percent"))))
        {
            AddIperfInterval(value, request, trace);
            return false;
        }
        return depth < 5;
    };
    const bool lines = text.find("\"event\"") < 20;
    for (size_t at = 0; at < text.size();)
    {
        const size_t end = lines ? std::min(text.find('\n', at), text.size()) : text.size();
        std::ignore = Json::parse(text.data() + at, text.data() + end, take);
        at = text.find_first_not_of("\r\n", end);
    }
    if (trace.rates.empty())
    {
        Fail("it is JSON without iperf3's intervals", complaint);
    }
}

} // namespace

RateTrace
ReadKomondor(LineReader lines, const TraceRequest& request)
{
    RateTrace trace = StartLog("komondor", "Mbps", request);
    trace.column = request.column.empty() ? "1" : request.column;
    const size_t station =
        ParseCount(trace.column, 1, TableReader::MAX_COLUMNS, request.Option("Column")) - 1;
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
                 request.Option("Column"));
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
ReadIperf(LineReader lines, const TraceRequest& request)
{
    RateTrace trace = StartLog("iperf3", "bps", request);
    trace.column = request.column.empty() ? "sum" : request.column;
    const std::string text = lines.ReadRest();
    try
    {
        ParseIperf(text, request, trace);
    }
    catch (const nlohmann::json::exception& error)
    {
        Fail(lines.GetPath(), " is not the whole JSON of one iperf3 test:", JsonCause(error));
    }
    catch (const Error& error)
    {
        Fail(lines.GetPath(), ": ", error.what());
    }
    if (!request.timed || request.time == "none")
    {
        trace.seconds.clear();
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
        Fail(request.Option("Column"), ": mahimahi files have one column");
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
