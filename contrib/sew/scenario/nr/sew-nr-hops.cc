// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-nr-hops.h"

#include "ns3/boolean.h"
#include "ns3/cc-bwp-helper.h"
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
#include "ns3/nr-spectrum-phy.h"
#include "ns3/nr-ue-net-device.h"
#include "ns3/nr-ue-phy.h"
#include "ns3/nr-ue-rrc.h"
#include "ns3/object-map.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/pointer.h"
#include "ns3/sew-error.h"
#include "ns3/sew-held-channel.h"
#include "ns3/sew-ip-hops.h"
#include "ns3/sew-nr-guards.h"
#include "ns3/sew-tuning.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/three-gpp-channel-model.h"
#include "ns3/three-gpp-propagation-loss-model.h"
#include "ns3/three-gpp-spectrum-propagation-loss-model.h"
#include "ns3/uinteger.h"

#include <boost/algorithm/string/join.hpp>

namespace ns3::sew
{

namespace
{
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
MakeNrHelper(const CellLayout& layout, const Ptr<NrEpcHelper>& core)
{
    auto nr = CreateObject<NrHelper>();
    if (IsOursToTune(NrUePhy::GetTypeId(), "TxPower"))
    {
        nr->SetUePhyAttribute("TxPower", DoubleValue(NrKind::PHONE_DBM));
    }
    if (IsOursToTune(NrUePhy::GetTypeId(), "EnableUplinkPowerControl"))
    {
        nr->SetUePhyAttribute("EnableUplinkPowerControl", BooleanValue(false));
    }
    if (IsOursToTune(NrGnbPhy::GetTypeId(), "TxPower"))
    {
        nr->SetGnbPhyAttribute("TxPower", DoubleValue(NrKind::GNB_DBM));
    }
    if (IsOursToTune(NrMacSchedulerNs3::GetTypeId(), "EnableSrsInUlSlots"))
    {
        nr->SetSchedulerAttribute("EnableSrsInUlSlots", BooleanValue(false));
    }
    if (layout.varied && IsOursToTune(NrUePhy::GetTypeId(), "EnableRlfDetection"))
    {
        nr->SetUePhyAttribute("EnableRlfDetection",
                              BooleanValue(false)); // it stays through an outage
    }
    const auto beams = CreateObject<IdealBeamformingHelper>();
    Tune(*beams, "BeamformingMethod", TypeIdValue(DirectPathBeamforming::GetTypeId()));
    nr->SetBeamformingHelper(beams);
    nr->SetEpcHelper(core);
    nr->SetUlErrorModel("ns3::NrEesmIrT2"); // the tables with 256-QAM
    nr->SetGnbUlAmcAttribute("ErrorModelType", TypeIdValue(GetWholeSlotErrorModel()));
    nr->SetDlErrorModel("ns3::NrEesmIrT2");
    nr->SetGnbPhyAttribute("Numerology", UintegerValue(layout.kind.GetNumerology()));
    nr->SetGnbPhyAttribute("Pattern", StringValue(boost::join(layout.pattern, "|") + "|"));
    nr->SetGnbAntennaAttribute("NumRows", UintegerValue(NrKind::GNB_ROWS));
    nr->SetGnbAntennaAttribute("NumColumns", UintegerValue(layout.kind.GetGnbColumns()));
    nr->SetUeAntennaAttribute("NumRows", UintegerValue(1));
    nr->SetUeAntennaAttribute("NumColumns", UintegerValue(layout.kind.GetPhoneColumns()));
    return nr;
}

/// 5G-LENA broadcasts every 5 ms even in an uplink slot, and aborts if a phone then sends.
void
CheckBroadcasts(const CellLayout& layout)
{
    const size_t step = size_t{5} << layout.kind.GetNumerology();
    for (size_t i = 0; i < layout.pattern.size(); ++i)
    {
        if (layout.pattern[i * step % layout.pattern.size()] == "UL")
        {
            Fail("--cellPattern: 5G-LENA cannot run a pattern in which a UL slot starts at a "
                 "multiple of 5ms; take one of 5 or 10 slots that starts with DL, or "
                 "--cellLink=burst");
        }
    }
}

void
AddChannel(OperationBandInfo& band, const CellLayout& layout, int64_t stream)
{
    const auto helper = CreateObject<NrChannelHelper>();
    helper->ConfigureFactories("UMi", "LOS", "ThreeGpp");
    if (!layout.varied)
    {
        if (IsOursToTune(ThreeGppPropagationLossModel::GetTypeId(), "ShadowingEnabled"))
        {
            helper->SetPathlossAttribute("ShadowingEnabled", BooleanValue(false));
        }
        helper->AssignChannelsToBands({band});
        return;
    }
    helper->AssignChannelsToBands({band}, NrChannelHelper::INIT_FADING);
    const auto channel = band.GetBwpAt(0, 0)->GetChannel();
    const auto [loss, condition] = HoldChannel(layout);
    channel->AddPropagationLossModel(loss);
    channel->SetAttribute("MaxLossDb", DoubleValue(500)); // spares the fading between phones
    const auto fading =
        DynamicCast<ThreeGppChannelModel>(DynamicCast<ThreeGppSpectrumPropagationLossModel>(
                                              channel->GetPhasedArraySpectrumPropagationLossModel())
                                              ->GetChannelModel());
    fading->SetChannelConditionModel(condition);
    fading->AssignStreams(stream);
    if (layout.speed > 0) // or else the paths would keep the directions of the first position
    {
        Tune(*fading, "UpdatePeriod", TimeValue(FromSeconds(NrFading::METRES / layout.speed)));
    }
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
    const CellLayout layout(options, request);
    CheckBroadcasts(layout);
    NodeContainer nodes;
    for (const HopRequest::Ends& ends : request.ends)
    {
        NeedInternet(ends.near, request.stream + 16 * (1 + int64_t{ends.user}));
        nodes.Add(ends.near);
    }

    const auto core = CreateObject<NrPointToPointEpcHelper>();
    const auto nr = MakeNrHelper(layout, core);
    auto band = CcBwpCreator().CreateOperationBandContiguousCc(
        CcBwpCreator::SimpleOperationBandConf(layout.kind.band, layout.kind.bandwidth, 1));
    AddChannel(band, layout, request.stream + 60'000);
    const auto parts = CcBwpCreator::GetAllBwps({band});
    const auto gnb = nr->InstallGnbDevice(NodeContainer(layout.mast), parts);
    const auto phones = nr->InstallUeDevice(nodes, parts);
    for (uint32_t i = 0; i < phones.GetN(); ++i)
    {
        NrHelper::GetUePhy(phones.Get(i), 0)
            ->GetSpectrumPhy()
            ->SetMobility(layout.places.Get(i)->GetObject<MobilityModel>());
    }
    RepeatNrRequests(gnb.Get(0), phones);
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
            servers[ends.far] = JoinCloud(ends.far, number, core->GetPgwNode(), layout.delay);
        }
    }
    const auto addresses = core->AssignUeIpv4Address(phones);
    set.peak = layout.kind.GetPeak();
    const auto links = SocketLinkFactory(options, request, layout.kind.GetBuffer(layout.delay));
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
