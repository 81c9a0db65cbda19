// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-hop-set.h"

#include "ns3/sew-error.h"
#include "ns3/sew-fluid-link.h"
#include "ns3/sew-nr-hops.h"
#include "ns3/sew-point-to-point-hops.h"
#include "ns3/sew-socket-link.h"
#include "ns3/sew-synthetic-trace.h"
#include "ns3/sew-trace-options.h"
#include "ns3/sew-wifi-hops.h"

#include <algorithm>
#include <filesystem>

namespace ns3::sew
{

namespace
{
/// Whether the value of --wifi or --cell is meant as a rate. Trace files may start with digits too.
bool
MeansRate(const std::string& value)
{
    const size_t unit = value.find_first_not_of("0123456789+-.eE ");
    if (unit == std::string::npos || FindUnit(value.substr(unit), Dimension::RATE))
    {
        return unit != 0;
    }
    std::error_code ignored;
    return unit > 0 && value.find_first_of("._/", unit) == std::string::npos && value[0] != '.' &&
           !std::filesystem::exists(value, ignored);
}

RateTrace
ReadTrace(Options& options, const HopRequest& request, const std::string& path, bool scaled)
{
    const std::string& name = request.name;
    TraceRequest wanted = ReadTraceRequest(options, name);
    wanted.rows = options.GetCount(name + "Rows", 1, 1'000'000'000).value_or(wanted.rows);
    wanted.timed = !request.paper;
    wanted.relative = scaled;
    RateTrace trace = ReadTraceFile(path, wanted);
    // Only amounts need their times where each row is a step.
    if (request.paper && !(wanted.time + wanted.timeUnit + wanted.dates).empty() && !trace.amounts)
    {
        Fail(wanted.NameOf(!wanted.time.empty()   ? "time"
                           : wanted.dates.empty() ? "timeUnit"
                                                  : "dates"),
             " would have no effect: --preset=paper takes a row for each step");
    }
    return trace;
}

void
AddRateSource(HopSet& set, Options& options, const HopRequest& request, const std::string& value)
{
    const std::string& name = request.name;
    if (MeansRate(value))
    {
        set.source = CreateObject<RateSource>();
        set.source->SetConstant(ParseQuantity(value, Dimension::RATE, "--" + name));
        return;
    }
    const auto peak = options.GetQuantity(name + "Peak", Dimension::RATE);
    const auto draw = name == "wifi" ? SyntheticWifiTrace : SyntheticCellTrace;
    RateTrace trace = value == "synthetic" ? draw(request.stream)
                                           : ReadTrace(options, request, value, peak.has_value());
    if (peak)
    {
        trace.ScaleToPeak(*peak);
    }
    set.input = DescribeTrace(trace);
    set.source = options
                     .MakeFactory(name + "_trace",
                                  RateSource::GetTypeId(),
                                  {{"Replay", "replay", request.paper ? "perturb" : ""},
                                   {"RandomStart", "randomStart"},
                                   {"Origin", "", ToText(request.origin.GetSeconds()) + "s"},
                                   {"RowRate", "", request.paper ? ToText(request.fps) : ""}})
                     .Create<RateSource>();
    set.source->SetTrace(std::make_shared<RateTrace>(std::move(trace)));
    set.source->AssignStreams(request.stream + 1);
}

std::string
UsualDelay(const HopSet& set, const HopRequest& request)
{
    if (const RateTrace* recording = set.source->GetRecording())
    {
        return ToText(recording->delay) + "s";
    }
    if (request.paper)
    {
        return "0s";
    }
    return request.name == "wifi" ? "0.5ms" : "5ms";
}

void
AddFluidHops(HopSet& set, Options& options, const HopRequest& request)
{
    const auto links =
        options.MakeFactory(request.name + "_link",
                            FluidLink::GetTypeId(),
                            {{"Delay", request.name + "Delay", UsualDelay(set, request)}});
    const auto up = Create<FluidChannel>(set.source);
    const auto down = Create<FluidChannel>(set.source, up);
    const auto linkOn = [&links](const Ptr<FluidChannel>& channel) {
        auto link = links.Create<FluidLink>();
        link->SetChannel(channel);
        return link;
    };
    for (uint32_t user = 0; user < request.GetUsers(); ++user)
    {
        set.hops.push_back({linkOn(up), linkOn(down)});
    }
}
} // namespace

HopSet::Kind
ChooseHopKind(Options& options, const std::string& name)
{
    const std::string value = options.GetText(name, "synthetic");
    if (value.rfind("80211", 0) == 0 && value.size() <= 7 && std::isalpha(value.back()) != 0 &&
        name == "wifi")
    {
        return HopSet::WIFI;
    }
    if (value == "nr" && name == "cell")
    {
        return HopSet::NR;
    }
    const std::string option = options.GetText(name + "Link").empty() ? "links" : name + "Link";
    return options.GetChoice(option, {"fluid", "packet"}) == "fluid" ? HopSet::FLUID
                                                                     : HopSet::POINT_TO_POINT;
}

Time
GetSettlingTime(Options& options, const std::set<HopSet::Kind>& kinds)
{
    if (*kinds.rbegin() < HopSet::WIFI)
    {
        return {};
    }
    // A handshake crosses NR's core three times.
    const bool far =
        kinds.count(HopSet::NR) > 0 && options.GetQuantity("cellDelay", Dimension::TIME) > 0.2;
    const double seconds = *options.GetQuantity("settle", Dimension::TIME, far ? "2s" : "1s");
    if (seconds > 3600)
    {
        Fail("--settle: the limit is 1h");
    }
    return FromSeconds(seconds);
}

Options::Texts
ListDefaultsOutside(const Options& options, const std::set<HopSet::Kind>& kinds)
{
    Options::Texts unused;
    for (const auto& [name, value] : options.GetArgumentDefaults())
    {
        TypeId type;
        if (!TypeId::LookupByNameFailSafe(name.substr(0, name.rfind("::")), &type) ||
            type.GetGroupName() == "Sew")
        {
            continue;
        }
        const bool wifi = type.GetGroupName() == "Wifi";
        const bool nr = name.rfind("ns3::Nr", 0) == 0;
        if (*kinds.rbegin() == HopSet::FLUID || (wifi && kinds.count(HopSet::WIFI) == 0) ||
            (nr && kinds.count(HopSet::NR) == 0))
        {
            unused[name] =
                Concat("--", name, " would have no effect: the scenario has no ", type.GetName());
        }
    }
    return unused;
}

void
AdoptNetwork(const HopSet& set)
{
    for (const Hop& hop : set.hops)
    {
        for (const auto& link : {hop.up, hop.down})
        {
            if (const auto socket = DynamicCast<SocketLink>(link))
            {
                socket->SetPeak(set.peak);
                socket->SurveyRoute();
            }
        }
    }
}

HopSet
BuildHops(Options& options, const HopRequest& request)
{
    constexpr uint32_t MAX_PACKET_USERS = 200;
    HopSet set;
    set.kind = ChooseHopKind(options, request.name);
    if (set.kind != HopSet::FLUID && request.GetUsers() > MAX_PACKET_USERS)
    {
        Fail("--users: the limit at packet level is ", MAX_PACKET_USERS);
    }
    if (set.kind == HopSet::WIFI)
    {
        AddWifiHops(set, options, request);
    }
    else if (set.kind == HopSet::NR)
    {
        AddNrHops(set, options, request);
    }
    else
    {
        AddRateSource(set, options, request, options.GetText(request.name, "synthetic"));
        set.peak = set.source->GetPeak();
        if (set.kind == HopSet::FLUID)
        {
            AddFluidHops(set, options, request);
        }
        else
        {
            AddPointToPointHops(set, options, request, UsualDelay(set, request));
        }
    }
    return set;
}

} // namespace ns3::sew
