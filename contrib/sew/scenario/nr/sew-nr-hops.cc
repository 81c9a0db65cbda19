// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-nr-hops.h"

#include "ns3/boolean.h"
#include "ns3/cc-bwp-helper.h"
#include "ns3/constant-position-mobility-model.h"
#include "ns3/double.h"
#include "ns3/ideal-beamforming-algorithm.h"
#include "ns3/ideal-beamforming-helper.h"
#include "ns3/ipv4-address-helper.h"
#include "ns3/ipv4-static-routing-helper.h"
#include "ns3/nr-channel-helper.h"
#include "ns3/nr-eesm-ir-t2.h"
#include "ns3/nr-gnb-net-device.h"
#include "ns3/nr-gnb-phy.h"
#include "ns3/nr-gnb-rrc.h"
#include "ns3/nr-helper.h"
#include "ns3/nr-mac-scheduler-ns3.h"
#include "ns3/nr-point-to-point-epc-helper.h"
#include "ns3/nr-radio-bearer-info.h"
#include "ns3/nr-rlc-um.h"
#include "ns3/nr-ue-net-device.h"
#include "ns3/nr-ue-phy.h"
#include "ns3/nr-ue-rrc.h"
#include "ns3/object-map.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/sew-error.h"
#include "ns3/sew-ip-hops.h"
#include "ns3/sew-tuning.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/three-gpp-propagation-loss-model.h"
#include "ns3/uinteger.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>

namespace ns3::sew
{

namespace
{
struct NrSettings
{
    double band;      ///< Hz
    double bandwidth; ///< Hz
    double delay;     ///< s
    bool millimetre;
    std::string pattern;
};

double
ReadDistance(Options& options)
{
    const double distance = *options.GetQuantity("cellDistance", Dimension::LENGTH, "50m");
    if (distance < 10 || distance > 5000)
    {
        Fail("--cellDistance: the channel model covers 10m to 5km");
    }
    return distance;
}

NrSettings
ReadNrSettings(Options& options)
{
    NrSettings settings{*options.GetQuantity("cellBand", Dimension::FREQUENCY, "28GHz"),
                        *options.GetQuantity("cellBandwidth", Dimension::FREQUENCY, "100MHz"),

                        *options.GetQuantity("cellDelay", Dimension::TIME, "2ms"),
                        false,
                        ""};
    settings.millimetre = settings.band > 7.125e9;
    if (settings.band < 0.5e9 || settings.band > 100e9)
    {
        Fail("--cellBand: the channel model covers 500MHz to 100GHz");
    }
    if (settings.bandwidth < (settings.millimetre ? 50e6 : 10e6) ||
        settings.bandwidth > (settings.millimetre ? 400e6 : 100e6))
    {
        Fail("--cellBandwidth is 10MHz to 100MHz up to 7.125GHz, and 50MHz to 400MHz above");
    }
    if (settings.delay > 0.5)
    {
        Fail("--cellDelay: the limit at packet level is 500ms");
    }
    std::vector<std::string> slots;
    boost::split(slots, options.GetText("cellPattern", "DL,F,UL,UL,UL"), boost::is_any_of(",|"));
    const auto count = [&slots](const char* slot) {
        return static_cast<size_t>(std::count(slots.begin(), slots.end(), slot));
    };
    if (count("DL") + count("UL") + count("F") + count("S") != slots.size() ||
        count("F") + count("UL") == 0 || count("F") + count("DL") == 0)
    {
        Fail("--cellPattern is a list of DL, UL, F and S slots that carries both directions");
    }
    settings.pattern = boost::join(slots, "|") + "|";
    return settings;
}

void
Place(const Ptr<Node>& node, const Vector& position)
{
    if (!node->GetObject<MobilityModel>())
    {
        const auto mobility = CreateObject<ConstantPositionMobilityModel>();
        mobility->SetPosition(position);
        node->AggregateObject(mobility);
    }
}

/// Tunes the RLC of each bearer that a phone's RRC or a gNB's manager of a phone has made.
void
TuneBearers(Object* owner,
            uint64_t /* imsi */,
            uint16_t /* cell */,
            uint16_t /* rnti */,
            uint8_t /* id */)
{
    ObjectMapValue bearers;
    owner->GetAttribute("DataRadioBearerMap", bearers);
    for (auto bearer = bearers.Begin(); bearer != bearers.End(); ++bearer)
    {
        if (const auto rlc =
                DynamicCast<NrRlcUm>(DynamicCast<NrDataRadioBearerInfo>(bearer->second)->m_rlc))
        {
            Tune(*rlc, "MaxTxBufferSize", UintegerValue(16 << 20)); // 10 kB would hold no tensor
            Tune(*rlc, "EnablePdcpDiscarding", BooleanValue(false));
            Tune(*rlc, "ReorderingTimer", TimeValue(MilliSeconds(10)));
        }
    }
}

/// Bearers are made during the run. A global default would reach the script's own cells too.
void
WatchBearers(Object* owner)
{
    owner->TraceConnectWithoutContext("DrbCreated", MakeBoundCallback(&TuneBearers, owner));
}

void
WatchNewPhone(NrGnbRrc* rrc, uint16_t /* cell */, uint16_t rnti)
{
    WatchBearers(PeekPointer(rrc->GetUeManager(rnti)));
}

Ptr<NrHelper>
MakeNrHelper(const NrSettings& settings, const Ptr<NrEpcHelper>& core)
{
    auto nr = CreateObject<NrHelper>();
    if (IsOursToTune(NrUePhy::GetTypeId(), "TxPower"))
    {
        nr->SetUePhyAttribute("TxPower", DoubleValue(23));
    }
    if (IsOursToTune(NrUePhy::GetTypeId(), "EnableUplinkPowerControl"))
    {
        nr->SetUePhyAttribute("EnableUplinkPowerControl", BooleanValue(false));
    }
    if (IsOursToTune(NrGnbPhy::GetTypeId(), "TxPower"))
    {
        nr->SetGnbPhyAttribute("TxPower", DoubleValue(35));
    }
    if (IsOursToTune(NrMacSchedulerNs3::GetTypeId(), "EnableSrsInUlSlots"))
    {
        nr->SetSchedulerAttribute("EnableSrsInUlSlots", BooleanValue(false));
    }
    const auto beams = CreateObject<IdealBeamformingHelper>();
    Tune(*beams, "BeamformingMethod", TypeIdValue(DirectPathBeamforming::GetTypeId()));
    nr->SetBeamformingHelper(beams);
    nr->SetEpcHelper(core);
    nr->SetUlErrorModel("ns3::NrEesmIrT2"); // the tables with 256-QAM
    nr->SetDlErrorModel("ns3::NrEesmIrT2");
    nr->SetGnbPhyAttribute("Numerology", UintegerValue(settings.millimetre ? 3 : 1));
    nr->SetGnbPhyAttribute("Pattern", StringValue(settings.pattern));
    nr->SetGnbAntennaAttribute("NumRows", UintegerValue(4));
    nr->SetGnbAntennaAttribute("NumColumns", UintegerValue(settings.millimetre ? 8 : 4));
    nr->SetUeAntennaAttribute("NumRows", UintegerValue(1));
    nr->SetUeAntennaAttribute("NumColumns", UintegerValue(settings.millimetre ? 4 : 1));
    return nr;
}

/// Wires the server with this number to the core. Returns its address.
Ipv4Address
JoinCloud(const Ptr<Node>& server, uint32_t number, const Ptr<Node>& gateway, double delay)
{
    PointToPointHelper wire;
    wire.SetDeviceAttribute("DataRate", StringValue("100Gbps"));
    wire.SetChannelAttribute("Delay", TimeValue(FromSeconds(delay)));
    const Ipv4Address subnet(10U << 24 | 103U << 16 | number << 8);
    const auto interfaces =
        Ipv4AddressHelper(subnet, "255.255.255.0").Assign(wire.Install(gateway, server));
    const auto [stack, interface] = interfaces.Get(1);
    Ipv4StaticRoutingHelper().GetStaticRouting(stack)->AddNetworkRouteTo("7.0.0.0",
                                                                         "255.0.0.0",
                                                                         interface);
    return interfaces.GetAddress(1);
}
} // namespace

void
AddNrHops(HopSet& set, Options& options, const HopRequest& request)
{
    const NrSettings settings = ReadNrSettings(options);
    const auto mast = CreateObject<Node>();
    const double first = ReadDistance(*request.ends[0].options);
    Place(mast, Vector(-first, 0, 10));
    NodeContainer nodes;
    for (const HopRequest::Ends& ends : request.ends)
    {
        Place(ends.near,
              HopRequest::GetPhonePosition(ends.user) +
                  Vector(ReadDistance(*ends.options) - first, 0, 0));
        NeedInternet(ends.near, request.stream + 16 * (1 + int64_t{ends.user}));
        nodes.Add(ends.near);
    }
    const auto core = CreateObject<NrPointToPointEpcHelper>();
    const auto nr = MakeNrHelper(settings, core);
    auto band = CcBwpCreator().CreateOperationBandContiguousCc(
        CcBwpCreator::SimpleOperationBandConf(settings.band, settings.bandwidth, 1));
    const auto channel = CreateObject<NrChannelHelper>();
    channel->ConfigureFactories("UMi", "LOS", "ThreeGpp");
    if (IsOursToTune(ThreeGppPropagationLossModel::GetTypeId(), "ShadowingEnabled"))
    {
        channel->SetPathlossAttribute("ShadowingEnabled", BooleanValue(false));
    }
    channel->AssignChannelsToBands({band});
    const auto parts = CcBwpCreator::GetAllBwps({band});
    const auto gnb = nr->InstallGnbDevice(NodeContainer(mast), parts);
    const auto phones = nr->InstallUeDevice(nodes, parts);
    set.devices = NetDeviceContainer(gnb, phones);
    nr->AssignStreams(set.devices, request.stream + 100'000);
    NrGnbRrc* const rrc = PeekPointer(DynamicCast<NrGnbNetDevice>(gnb.Get(0))->GetRrc());
    rrc->TraceConnectWithoutContext("NewUeContext", MakeBoundCallback(&WatchNewPhone, rrc));
    for (auto phone = phones.Begin(); phone != phones.End(); ++phone)
    {
        WatchBearers(PeekPointer(DynamicCast<NrUeNetDevice>(*phone)->GetRrc()));
    }

    std::map<Ptr<Node>, Ipv4Address> servers;
    for (const HopRequest::Ends& ends : request.ends)
    {
        if (const uint32_t number = servers.size(); servers.count(ends.far) == 0)
        {
            NeedInternet(ends.far,
                         request.stream + (number == 0 ? 0 : 10'000 + 16 * int64_t{number}));
            servers[ends.far] = JoinCloud(ends.far, number, core->GetPgwNode(), settings.delay);
        }
    }
    const auto addresses = core->AssignUeIpv4Address(phones);
    set.peak = 7.4 * 0.96 * settings.bandwidth; // 256-QAM's top efficiency, less the guard bands
    const auto links = SocketLinkFactory(
        options,
        request,
        set.peak / 8 * (2 * settings.delay + (settings.millimetre ? 0.006 : 0.012)));
    for (uint32_t i = 0; i < request.ends.size(); ++i)
    {
        const HopRequest::Ends& ends = request.ends[i];
        const Ipv4Address cloud = servers.at(ends.far);
        // 5G-LENA routes through interface 1, which is Wi-Fi if the phone has that too.
        const auto [stack, interface] = addresses.Get(i);
        Ipv4StaticRoutingHelper().GetStaticRouting(stack)->AddHostRouteTo(
            cloud,
            core->GetUeDefaultGatewayAddress(),
            interface);
        set.hops.push_back(ConnectHop(ends.near, addresses.GetAddress(i), ends.far, cloud, links));
    }
    nr->AttachToClosestGnb(phones, gnb);
    Simulator::ScheduleDestroy([nr, core] {}); // the helpers run the beams and the core until then
}

} // namespace ns3::sew
