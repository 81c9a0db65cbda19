// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-burst-wifi-channel.h"

#include "ns3/double.h"
#include "ns3/integer.h"
#include "ns3/log.h"
#include "ns3/pointer.h"
#include "ns3/sew-compat.h"
#include "ns3/sew-error.h"
#include "ns3/sew-tuning.h"
#include "ns3/simulator.h"
#include "ns3/uinteger.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewBurstWifiChannel");
NS_OBJECT_ENSURE_REGISTERED(BurstWifiChannel);

const std::vector<std::string> BurstWifiChannel::FOLLOWED_DEFAULTS{
    "ns3::ApWifiMac::BeaconInterval",
    "ns3::IdealWifiManager::BerThreshold",
    "ns3::ThresholdPreambleDetectionModel::MinimumRssi",
    "ns3::ThresholdPreambleDetectionModel::Threshold",
    "ns3::WifiPhy::CcaSensitivity",
    "ns3::WifiPhy::RxGain",
    "ns3::WifiPhy::RxNoiseFigure",
    "ns3::WifiPhy::TxGain",
    "ns3::WifiPhy::TxPowerEnd",
    "ns3::WifiPhy::TxPowerStart",
    "ns3::WifiRemoteStationManager::RtsCtsThreshold"};

TypeId
BurstWifiChannel::GetTypeId()
{
    constexpr auto AT_FIRST = TypeId::ATTR_GET | TypeId::ATTR_CONSTRUCT;
    static TypeId tid =
        TypeId("ns3::sew::BurstWifiChannel")
            .SetParent<BurstMedium>()
            .SetGroupName("Sew")
            .AddConstructor<BurstWifiChannel>()
            .AddAttribute("Standard",
                          "That of all its radios.",
                          AT_FIRST,
                          EnumValue(AX),
                          EnumAccessor(&BurstWifiChannel::m_standard),
                          MakeEnumChecker(AX, "80211ax", BE, "80211be"))
            .AddAttribute("Width",
                          "In MHz: 20, 40, 80, 160, or 320 with 80211be.",
                          AT_FIRST,
                          UintegerValue(160),
                          MakeUintegerAccessor(&BurstWifiChannel::m_widthMhz),
                          MakeUintegerChecker<uint32_t>(20, 320))
            .AddAttribute("Streams",
                          "Each radio's antennas, and so its most spatial streams.",
                          AT_FIRST,
                          UintegerValue(2),
                          MakeUintegerAccessor(&BurstWifiChannel::m_streams),
                          MakeUintegerChecker<uint32_t>(1, 4))
            .AddAttribute(
                "Mcs",
                "That of all data, on all streams. At -1, ideal rate control chooses both.",
                AT_FIRST,
                IntegerValue(-1),
                MakeIntegerAccessor(&BurstWifiChannel::m_mcs),
                MakeIntegerChecker<int>(-1, 13))
            .AddAttribute("MaxPackets",
                          "The most packets in one access. 1 turns aggregation off.",
                          AT_FIRST,
                          UintegerValue(10'000),
                          MakeUintegerAccessor(&BurstWifiChannel::m_mostPackets),
                          MakeUintegerChecker<uint32_t>(1, 10'000))
            .AddAttribute("UpdatePeriod",
                          "How long a loss is kept at most, if its model may change by itself.",
                          AT_FIRST,
                          TimeValue(MilliSeconds(10)),
                          MakeTimeAccessor(&BurstWifiChannel::m_updatePeriod),
                          MakeTimeChecker(Time()))
            .AddAttribute("Loss",
                          "The propagation loss between radios; log-distance if there is none.",
                          AT_FIRST,
                          PointerValue(),
                          MakePointerAccessor(&BurstWifiChannel::m_loss),
                          MakePointerChecker<PropagationLossModel>());
    return tid;
}

WifiKind
BurstWifiChannel::GetKind() const
{
    const uint32_t units = m_widthMhz / 20;
    if (m_widthMhz % 20 != 0 || (units & (units - 1)) != 0 || (units == 16 && m_standard == AX))
    {
        Fail("a Wi-Fi channel's Width is 20, 40, 80 or 160 MHz, or 320 with 80211be");
    }
    if (m_mcs > 11 && m_standard == AX)
    {
        Fail("a Wi-Fi channel's Mcs of 12 or 13 needs 80211be");
    }
    return {m_standard == BE, m_widthMhz, m_streams, m_mcs};
}

double
BurstWifiChannel::GetPeakRate()
{
    return GetKind().GetPeak();
}

BurstWifiChannel::Radio&
BurstWifiChannel::GetRadio(const Ptr<Node>& node)
{
    if (!m_contention)
    {
        m_loss = m_loss ? m_loss : GetKind().MakeLoss();
        m_reach.emplace(m_loss, m_updatePeriod);
        m_contention.emplace(static_cast<WifiContention::Owner&>(*this),
                             GetKind(),
                             *m_reach,
                             GetRandom());
        m_beaconInterval = ToNanoseconds(GetDefault<TimeValue>("ns3::ApWifiMac::BeaconInterval"));
        if (m_beaconInterval < 1'024'000)
        {
            Fail("ns3::ApWifiMac::BeaconInterval must be at least 1024us");
        }
    }
    if (const auto found = m_radios.find(node->GetId()); found != m_radios.end())
    {
        return found->second;
    }
    if (m_radios.size() == MAX_RADIOS)
    {
        Fail("a burst-level Wi-Fi channel has at most ", MAX_RADIOS, " radios");
    }
    Advance(ToNanoseconds(Simulator::Now()));
    const uint32_t number = m_reach->Add(RequireMobility(node));
    NS_LOG_INFO("node " << node->GetId() << " is radio " << number);
    return m_radios.emplace(node->GetId(), Radio{{number, false}, {number, true}}).first->second;
}

void
BurstWifiChannel::AddAccessPoint(const Ptr<Node>& node)
{
    if (Radio& radio = GetRadio(node); !std::exchange(radio.accessPoint, true))
    {
        const auto phase = static_cast<int64_t>(Draw() * static_cast<double>(m_beaconInterval));
        m_timers.push({ToNanoseconds(Simulator::Now()) + phase, nullptr, &radio.beacons});
    }
}

WifiPeer&
BurstWifiChannel::AddFlow(const Ptr<Node>& from, const Ptr<Node>& to)
{
    if (from == to)
    {
        Fail("node ", from->GetId(), " cannot send to itself over Wi-Fi");
    }
    WifiStation* sender = &GetRadio(from).data;
    WifiStation* receiver = &GetRadio(to).data;
    WifiPeer& flow = m_flows.emplace_back(GetKind().GetBlockAckWindow(), m_mostPackets);
    flow.from = sender;
    flow.to = receiver;
    return flow;
}

std::pair<BurstFlow*, BurstFlow*>
BurstWifiChannel::Connect(const Ptr<Node>& station, const Ptr<Node>& accessPoint)
{
    WifiPeer& up = AddFlow(station, accessPoint);
    WifiPeer& down = AddFlow(accessPoint, station);
    WifiFlow::Pair(up, down);
    AddAccessPoint(accessPoint);
    return {&up, &down};
}

void
BurstWifiChannel::AddTraffic(const std::vector<std::pair<Ptr<Node>, Ptr<Node>>>& pairs,
                             double bitsPerSecond)
{
    if (bitsPerSecond > GetPeakRate())
    {
        Fail("a Wi-Fi network's traffic is above the channel's top rate");
    }
    Traffic& traffic = m_traffic.emplace_back();
    for (const auto& [from, to] : pairs)
    {
        traffic.flows.push_back(&AddFlow(from, to));
    }
    if (bitsPerSecond > 0 && !pairs.empty())
    {
        traffic.meanGap = 8e9 * TRAFFIC_PACKETS * TRAFFIC_PACKET_BYTES / bitsPerSecond;
        traffic.random.AssignStreams(GetStream(m_traffic.size() - 1));
        PlanTraffic(traffic, ToNanoseconds(Simulator::Now()));
    }
}

uint64_t
BurstWifiChannel::GetTrafficBytes()
{
    m_counting = true;
    CatchUp(Simulator::Now());
    return m_trafficBytes / TcpWindow::SEGMENT_BYTES * TRAFFIC_PACKET_BYTES;
}

void
BurstWifiChannel::PlanTraffic(Traffic& traffic, int64_t now)
{
    const double gap = traffic.meanGap * traffic.random.Exponential(traffic.draws++);
    m_timers.push({now + RoundSteps(gap), nullptr, nullptr, &traffic});
}

void
BurstWifiChannel::Advance(int64_t now)
{
    // An idle channel has no memory. So while no message waits, what comes and goes long before
    // the next one is left out.
    constexpr int64_t MEMORY = 50'000'000;
    while (m_contention)
    {
        const int64_t step = m_contention->GetNextStep();
        const int64_t ring = GetNextTimer();
        if (std::min(step, ring) > now)
        {
            return;
        }
        if (step <= ring)
        {
            m_contention->Step();
            continue;
        }
        const Timer timer = m_timers.top();
        m_timers.pop();
        if (step == NEVER && ring < now - MEMORY && timer.flow == nullptr &&
            GetBusyFlows().empty() && !m_counting)
        {
            PutOff(timer, now - MEMORY);
        }
        else
        {
            Ring(timer);
        }
    }
}

void
BurstWifiChannel::PutOff(const Timer& timer, int64_t until)
{
    if (timer.traffic != nullptr)
    {
        PlanTraffic(*timer.traffic, until);
        return;
    }
    const int64_t intervals = (until - timer.when) / m_beaconInterval + 1;
    m_timers.push({timer.when + intervals * m_beaconInterval, nullptr, timer.beacons});
}

void
BurstWifiChannel::Ring(const Timer& timer)
{
    const int64_t now = timer.when;
    if (timer.beacons != nullptr)
    {
        m_timers.push({now + m_beaconInterval, nullptr, timer.beacons});
        m_contention->OfferBeacon(*timer.beacons, now);
    }
    else if (Traffic* traffic = timer.traffic)
    {
        WifiPeer& flow =
            *traffic->flows[traffic->random.Below(traffic->flows.size(), traffic->draws++)];
        PlanTraffic(*traffic, now);
        const double bursts =
            WifiFlow::LIFETIME / traffic->meanGap / static_cast<double>(traffic->flows.size());
        flow.AddPackets(TRAFFIC_PACKETS,
                        static_cast<uint32_t>(std::min(10'000.0, (4 + bursts) * TRAFFIC_PACKETS)));
        m_contention->Offer(flow, now);
    }
    else if (WifiPeer& flow = *timer.flow; flow.alarm == now)
    {
        flow.alarm = NEVER;
        flow.Ring(now);
        SetTimer(flow);
        m_contention->Offer(flow, now);
    }
}

int64_t
BurstWifiChannel::GetEarliestDelivery()
{
    const int64_t next = std::min(m_contention->GetNextStep(), GetNextTimer());
    int64_t earliest = NEVER;
    for (BurstFlow* flow : GetBusyFlows())
    {
        earliest = std::min(
            earliest,
            m_contention->GetEarliestDelivery(*static_cast<WifiPeer*>(flow), next, earliest));
    }
    return earliest;
}

void
BurstWifiChannel::DoWrite(BurstFlow& flow, int64_t now)
{
    auto& peer = static_cast<WifiPeer&>(flow);
    peer.NoteMessage();
    m_contention->Offer(peer, now);
}

void
BurstWifiChannel::DoReset(BurstFlow& flow, double pace, int64_t now)
{
    auto& peer = static_cast<WifiPeer&>(flow);
    peer.Reset(pace, now);
    SetTimer(peer);
    m_contention->Offer(peer, now);
}

void
BurstWifiChannel::Received(WifiPeer& flow, uint64_t place, int64_t now)
{
    m_trafficBytes += flow.GetOpposite() == nullptr ? place - flow.delivered : 0;
    Deliver(flow, place, now);
}

void
BurstWifiChannel::SetTimer(WifiPeer& flow)
{
    if (const int64_t due = flow.GetAlarm(); due < flow.alarm)
    {
        flow.alarm = due;
        m_timers.push({due, &flow});
    }
}

double
BurstWifiChannel::DrawUniform()
{
    return Draw();
}

} // namespace ns3::sew
