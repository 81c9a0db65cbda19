// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-trace-options.h"

#include "ns3/sew-error.h"
#include "ns3/sew-option-names.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace ns3::sew
{

namespace
{
struct TraceOption
{
    const char* word;
    std::string TraceRequest::*field;
    const char* help;
};

constexpr std::array<TraceOption, 7> TRACE_OPTIONS{{
    {"column", &TraceRequest::column, "the trace's column of rates, by name or number from 1"},
    {"unit",
     &TraceRequest::unit,
     "its unit: bps, kbps, Mbps, Gbps, MB/s, or B for bytes in each row"},
    {"time", &TraceRequest::time, "the column of time stamps, or none for one row a second"},
    {"timeUnit",
     &TraceRequest::timeUnit,
     "their unit, such as ms; without stamps, a row's length, such as 100ms"},
    {"dates", &TraceRequest::dates, "mdy, dmy or ymd, if dates such as 01/05/2025 do not show it"},
    {"where", &TraceRequest::where, "use only the rows with these cells, such as IMSI=1,LCID=3"},
    {"format", &TraceRequest::format, TraceRequest::FORMATS},
}};
} // namespace

std::vector<OptionSpec>
ListTraceOptions(const std::string& hop, const std::string& needs)
{
    std::vector<OptionSpec> specs;
    specs.reserve(TRACE_OPTIONS.size());
    for (const TraceOption& option : TRACE_OPTIONS)
    {
        specs.push_back({OptionNames{hop}.Of(option.word), option.help, needs});
    }
    return specs;
}

TraceRequest
ReadTraceRequest(Options& options, const std::string& hop)
{
    const OptionNames names{hop};
    TraceRequest request;
    request.names = names.ForMessages();
    for (const TraceOption& option : TRACE_OPTIONS)
    {
        request.*option.field = options.GetText(names.Of(option.word));
    }
    return request;
}

InputRecord
DescribeTrace(const RateTrace& trace)
{
    const auto rows = static_cast<double>(trace.rates.size());
    const double samples = trace.samples > 0 ? static_cast<double>(trace.samples) : rows;
    const double mean = trace.GetMean();
    return {
        trace.file,
        {{"format", trace.format},
         {"column", trace.column},
         {"unit", trace.unit},
         {"time_column", trace.timeColumn},
         {"note",
          trace.unitAssumed ? "the file states no unit"
          : trace.tests > 1 ? Concat(trace.tests, " tests, one after another")
                            : ""}},
        {{"samples", samples},
         {"missing", trace.missing},
         {"negative", trace.negative},
         {"duration_s",
          trace.seconds.empty() ? rows
                                : std::accumulate(trace.seconds.begin(), trace.seconds.end(), 0.0)},
         {"mean_mbps", (trace.samples > 0 ? trace.sampleSum / samples : mean) / 1e6},
         {"time_mean_mbps", mean / 1e6},
         {"min_mbps", *std::min_element(trace.rates.begin(), trace.rates.end()) / 1e6},
         {"max_mbps", trace.GetPeak() / 1e6}}};
}

} // namespace ns3::sew
