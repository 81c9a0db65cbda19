// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-network.h"

#include "ns3/sew-error.h"
#include "ns3/sew-fluid-link.h"
#include "ns3/sew-synthetic-trace.h"
#include "ns3/sew-trace-file.h"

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
ReadTrace(Options& options, const NetworkRequest& request, const std::string& path, bool scaled)
{
    const std::string& name = request.name;
    TraceRequest wanted;
    wanted.option = "--" + name;
    wanted.column = options.GetText(name + "Column");
    wanted.unit = options.GetText(name + "Unit");
    wanted.rows = options.GetCount(name + "Rows", 1, 1'000'000'000).value_or(wanted.rows);
    wanted.timed = !request.paper;
    wanted.time = wanted.timed ? options.GetText(name + "Time") : "";
    wanted.relative = scaled;
    return ReadTraceFile(path, wanted);
}

void
AddRateSource(Network& network,
              Options& options,
              const NetworkRequest& request,
              const std::string& value)
{
    const std::string& name = request.name;
    if (MeansRate(value))
    {
        network.source = CreateObject<RateSource>();
        network.source->SetConstant(ParseQuantity(value, Dimension::RATE, "--" + name));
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
    network.input = {trace.file,
                     {{"format", trace.format},
                      {"column", trace.column},
                      {"unit", trace.unit},
                      {"time_column", trace.timeColumn}},
                     {{"rows", trace.rates.size()},
                      {"mean_mbps", trace.GetMean() / 1e6},
                      {"peak_mbps", trace.GetPeak() / 1e6}}};
    network.source = options
                         .MakeFactory(name + "_trace",
                                      RateSource::GetTypeId(),
                                      {{"Replay", "replay", request.paper ? "perturb" : ""},
                                       {"RandomStart", "randomStart"},
                                       {"RowRate", "", request.paper ? ToText(request.fps) : ""}})
                         .Create<RateSource>();
    network.source->SetTrace(std::make_shared<RateTrace>(std::move(trace)));
    network.source->AssignStreams(request.stream + 1);
}

void
AddFluidHops(Network& network, Options& options, const NetworkRequest& request)
{
    const std::string usualDelay = request.name == "wifi" ? "0.5ms" : "5ms";
    const auto links =
        options.MakeFactory(request.name + "_link",
                            FluidLink::GetTypeId(),
                            {{"Delay", request.name + "Delay", request.paper ? "" : usualDelay}});
    const auto up = Create<FluidChannel>(network.source);
    const auto down = Create<FluidChannel>(network.source);
    const auto linkOn = [&links](const Ptr<FluidChannel>& channel) {
        auto link = links.Create<FluidLink>();
        link->SetChannel(channel);
        return link;
    };
    for (uint32_t user = 0; user < request.users; ++user)
    {
        network.hops.push_back({linkOn(up), linkOn(down)});
    }
}
} // namespace

Network
BuildNetwork(Options& options, const NetworkRequest& request)
{
    Network network;
    AddRateSource(network, options, request, options.GetText(request.name, "synthetic"));
    network.peak = network.source->GetPeak();
    AddFluidHops(network, options, request);
    return network;
}

} // namespace ns3::sew
