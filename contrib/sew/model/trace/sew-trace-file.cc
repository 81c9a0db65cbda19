// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-trace-file.h"

#include "ns3/log.h"
#include "ns3/sew-error.h"
#include "ns3/sew-input-log.h"
#include "ns3/sew-iperf-log.h"
#include "ns3/sew-quantity.h"
#include "ns3/sew-trace-columns.h"
#include "ns3/sew-trace-logs.h"
#include "ns3/sew-trace-table.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <set>

namespace ns3::sew
{

// The classes that read a trace share this component, since a folder compiles as one unit.
NS_LOG_COMPONENT_DEFINE("SewTraceFile");

namespace
{

std::string
DetectFormat(const LineReader& lines)
{
    const std::string start = boost::trim_left_copy(std::string(lines.Peek().substr(0, 4096)));
    if (boost::starts_with(start, "# sew recording") && !boost::starts_with(start, RECORDING_MARK))
    {
        Fail(lines.GetPath(), " is a recording in a format that is newer than this release");
    }
    if (LooksLikeIperf(start))
    {
        return "iperf";
    }
    return boost::contains(start, KOMONDOR_MARK) ? "komondor" : "table";
}

/// Whether a bare column that was read as Mbit/s is Mahimahi's milliseconds: whole numbers that
/// never fall. Where it could be either, that is an Error.
bool
IsMahimahi(const RateTrace& trace, const TraceRequest& request)
{
    const auto& rates = trace.rates;
    if (!std::is_sorted(rates.begin(), rates.end()))
    {
        return false;
    }
    std::set<double> gaps;
    size_t rises = 0;
    for (size_t row = 1; row < rates.size() && (gaps.size() < 4 || rises < 200); ++row)
    {
        gaps.insert(rates[row] - rates[row - 1]);
        rises += rates[row] > rates[row - 1] ? 1 : 0;
    }
    if (rises >= 200 && gaps.size() >= 4 && rates.back() > 1e6 * LARGEST_BARE_MBPS &&
        std::all_of(rates.begin(), rates.end(), [](double rate) {
            return std::fmod(rate, 1e6) == 0;
        }))
    {
        return true;
    }
    if (rises >= 10 || boost::ends_with(trace.file.path, ".up") ||
        boost::ends_with(trace.file.path, ".down"))
    {
        Fail(trace.file.path,
             " could hold rising rates, or times such as Mahimahi's; give ",
             request.NameOf("format"),
             "=table or mahimahi");
    }
    return false;
}

RateTrace
ReadAnyFormat(const std::string& path, const TraceRequest& request)
{
    LineReader lines(path);
    const std::string format = request.format.empty() ? DetectFormat(lines) : request.format;
    NS_LOG_INFO("reading " << path << " as " << format);
    if (format == "iperf" || format == "iperf3")
    {
        return ReadIperf(std::move(lines), request);
    }
    if (format == "komondor")
    {
        return ReadKomondor(std::move(lines), request);
    }
    if (format == "mahimahi")
    {
        return ReadMahimahi(std::move(lines), request);
    }
    if (format != "table" && format != "gnettrack")
    {
        Fail(request.NameOf("format"), ": ", Quote(format), " is not ", TraceRequest::FORMATS);
    }
    TableReader table(std::move(lines));
    const bool bare = table.GetHeader().empty() && request.unit.empty() && request.column.empty() &&
                      table.GetWidth() == 1;
    RateTrace trace = ReadTraceTable(std::move(table), request);
    if (bare && trace.unitAssumed && request.format.empty() && IsMahimahi(trace, request))
    {
        NS_LOG_INFO("its one column rises as times do, so reading it again as mahimahi");
        return ReadMahimahi(LineReader(path), request);
    }
    if (trace.unitAssumed && !request.relative && trace.GetPeak() > 1e6 * LARGEST_BARE_MBPS)
    {
        Fail(path,
             ": ",
             ToText(trace.GetPeak() / 1e6),
             " is too large to be taken for Mbit/s; give ",
             request.NameOf("unit"),
             "=Mbps, kbps or bps");
    }
    return trace;
}

} // namespace

std::pair<Unit, bool>
TraceRequest::ParseUnit() const
{
    const bool total = boost::ends_with(unit, "/total");
    const bool marked = total || boost::ends_with(unit, "/row");
    const auto found = FindDataUnit(marked ? unit.substr(0, unit.rfind('/')) : unit);
    if (!found || (marked && !found->amount))
    {
        Fail(NameOf("unit"),
             ": ",
             Quote(unit),
             " is not a unit such as bps, kbps, Mbps, Gbps, MB/s, or B for bytes in each row");
    }
    return {*found, total};
}

Unit
TraceRequest::ParseTimeUnit() const
{
    const auto found = FindTimeUnit(timeUnit);
    Unit result =
        found ? *found
              : Unit{ParseQuantity(timeUnit, Dimension::TIME, NameOf("timeUnit")), timeUnit};
    if (result.factor < 1e-9 || result.factor > 86'400)
    {
        Fail(NameOf("timeUnit"), ": the limits are 1ns and 1d");
    }
    return result;
}

RateTrace
ReadTraceFile(const std::string& path, const TraceRequest& request)
{
    GetInputLog().insert(path);
    ParseDateOrder(request.dates, request.NameOf("dates"));
    RateTrace trace = ReadAnyFormat(path, request);
    if (request.rows != TraceRequest().rows && trace.samples + trace.missing < request.rows)
    {
        Fail(request.NameOf("rows"),
             ": ",
             path,
             " has only ",
             trace.samples + trace.missing,
             " rows");
    }
    if (!request.timed || (request.time == "none" && request.timeUnit.empty()))
    {
        trace.seconds.clear();
    }
    if (trace.GetPeak() > 1e18)
    {
        Fail(path, " has a rate above the limit of 1e18 bit/s");
    }
    return trace;
}

} // namespace ns3::sew
