// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-burst-hops.h"

#include "ns3/sew-burst-nr-helper.h"
#include "ns3/sew-burst-wifi-helper.h"
#include "ns3/sew-cell-layout.h"
#include "ns3/sew-error.h"
#include "ns3/sew-tuning.h"
#include "ns3/sew-wifi-layout.h"

#include <boost/algorithm/string/join.hpp>

namespace ns3::sew
{

namespace
{
/// An attribute of a medium, which this option has decided.
struct Decided
{
    std::string attribute;
    std::string option;
    std::string value{}; ///< empty for an object, which the caller sets
};

/// Sets these, and records all attributes of the medium and its links.
void
ConfigureRadio(Options& options,
               const HopRequest& request,
               TypeId medium,
               const std::vector<Decided>& settings,
               const Options::Setter& set)
{
    std::vector<Options::Binding> bindings;
    for (const auto& [attribute, option, value] : settings)
    {
        TypeId::AttributeInformation found;
        if (medium.LookupAttributeByName(attribute, &found) && HasUserDefault(found))
        {
            Fail(medium.GetName(), "::", attribute, " follows --", option, " in a Scenario");
        }
        bindings.push_back({attribute, "", value});
    }
    options.Configure(request.name + "_radio", medium, bindings, set);
    options.Configure(request.name + "_link", BurstLink::GetTypeId(), {});
}
} // namespace

void
AddBurstWifiHops(HopSet& set, Options& options, const HopRequest& request)
{
    const WifiKind kind = ReadWifiKind(options, false);
    BurstWifiHelper helper;
    helper.AssignStreams(request.stream);
    ConfigureRadio(
        options,
        request,
        BurstWifiChannel::GetTypeId(),
        {{"Standard", "wifi", options.GetText("wifi")},
         {"Width", "wifiWidth", Concat(kind.widthMhz)},
         {"Streams", "wifiStreams", Concat(kind.streams)}},
        [&](const auto& name, const auto& value) { helper.SetChannelAttribute(name, value); });
    set.peak = kind.GetPeak();
    PlaceWifiWearers(request);
    for (const HopRequest::Ends& ends : request.ends)
    {
        set.hops.push_back(helper.Install(ends.near, ends.far));
    }
    for (const WifiNeighbour& neighbour : PlaceWifiNeighbours(options, kind))
    {
        helper.AddNetwork(neighbour.accessPoint,
                          neighbour.stations,
                          DataRate(std::llround(neighbour.bitsPerSecond)));
    }
}

void
AddBurstNrHops(HopSet& set, Options& options, const HopRequest& request)
{
    const CellLayout layout(options, request);
    BurstNrHelper helper;
    helper.AssignStreams(request.stream);
    ConfigureRadio(
        options,
        request,
        BurstNrCell::GetTypeId(),
        {{"Band", "cellBand", ToText(layout.kind.band)},
         {"Bandwidth", "cellBandwidth", ToText(layout.kind.bandwidth)},
         {"Pattern", "cellPattern", boost::join(layout.pattern, ",")},
         {"UpdatePeriod", "cellWalk", ToText(ToSeconds(layout.period)) + "s"},
         {"Gnb", "cellDistance"},
         {"Loss", "cellSight"}},
        [&](const auto& name, const auto& value) { helper.SetCellAttribute(name, value); });
    helper.SetCellAttribute("UpdatePeriod", TimeValue(layout.period)); // to the last step
    helper.SetGnb(layout.mast);
    helper.SetPropagationLossModel(layout.loss);
    helper.SetDelay(FromSeconds(layout.delay));
    set.peak = layout.kind.GetPeak();
    for (uint32_t i = 0; i < request.ends.size(); ++i)
    {
        const HopRequest::Ends& ends = request.ends[i];
        const Hop& hop = set.hops.emplace_back(helper.Install(layout.places.Get(i), ends.far));
        hop.up->SetNodes(ends.near, ends.far);
        hop.down->SetNodes(ends.far, ends.near);
    }
}

bool
IsFollowedAtBurstLevel(const std::string& attribute, const std::set<HopSet::Kind>& kinds)
{
    const auto& wifi = BurstWifiChannel::FOLLOWED_DEFAULTS;
    return kinds.count(HopSet::BURST_WIFI) > 0 &&
           (std::count(wifi.begin(), wifi.end(), attribute) > 0 ||
            attribute.rfind("ns3::LogDistancePropagationLossModel::", 0) == 0);
}

} // namespace ns3::sew
