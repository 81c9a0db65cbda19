// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-burst-nr-cell.h"

#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/pointer.h"
#include "ns3/sew-decibels.h"
#include "ns3/sew-error.h"
#include "ns3/simulator.h"
#include "ns3/string.h"
#include "ns3/three-gpp-propagation-loss-model.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewBurstNrCell");
NS_OBJECT_ENSURE_REGISTERED(BurstNrCell);

TypeId
BurstNrCell::GetTypeId()
{
    constexpr auto AT_FIRST = TypeId::ATTR_GET | TypeId::ATTR_CONSTRUCT;
    static TypeId tid =
        TypeId("ns3::sew::BurstNrCell")
            .SetParent<BurstMedium>()
            .SetGroupName("Sew")
            .AddConstructor<BurstNrCell>()
            .AddAttribute("Band",
                          "The carrier frequency, in Hz.",
                          AT_FIRST,
                          DoubleValue(28e9),
                          MakeDoubleAccessor(&BurstNrCell::m_band),
                          MakeDoubleChecker<double>(0))
            .AddAttribute("Bandwidth",
                          "In Hz.",
                          AT_FIRST,
                          DoubleValue(100e6),
                          MakeDoubleAccessor(&BurstNrCell::m_bandwidth),
                          MakeDoubleChecker<double>(0))
            .AddAttribute("Pattern",
                          "The TDD slots, each DL, UL, F or S.",
                          AT_FIRST,
                          StringValue("DL,F,UL,UL,UL"),
                          MakeStringAccessor(&BurstNrCell::m_pattern),
                          MakeStringChecker())
            .AddAttribute("PhonePower",
                          "What a phone sends with, in dBm.",
                          AT_FIRST,
                          DoubleValue(NrKind::PHONE_DBM),
                          MakeDoubleAccessor(&BurstNrCell::m_phoneDbm),
                          MakeDoubleChecker<double>(-40, 60))
            .AddAttribute("GnbPower",
                          "What the gNB sends with, in dBm.",
                          AT_FIRST,
                          DoubleValue(NrKind::GNB_DBM),
                          MakeDoubleAccessor(&BurstNrCell::m_gnbDbm),
                          MakeDoubleChecker<double>(-40, 80))
            .AddAttribute("NoiseFigure",
                          "Of all receivers, in dB.",
                          AT_FIRST,
                          DoubleValue(5),
                          MakeDoubleAccessor(&BurstNrCell::m_noiseFigure),
                          MakeDoubleChecker<double>(0, 40))
            .AddAttribute("Gnb",
                          "The node at the mast, which needs a MobilityModel.",
                          AT_FIRST,
                          PointerValue(),
                          MakePointerAccessor(&BurstNrCell::m_gnbNode),
                          MakePointerChecker<Node>())
            .AddAttribute(
                "Loss",
                "Between the gNB and a phone; urban micro in line of sight if there is none. "
                "A 3GPP model's channel condition also says whether the beams have sight.",
                AT_FIRST,
                PointerValue(),
                MakePointerAccessor(&BurstNrCell::m_loss),
                MakePointerChecker<PropagationLossModel>())
            .AddAttribute("UpdatePeriod",
                          "How often each phone's loss is read. At 0, it is read once.",
                          AT_FIRST,
                          TimeValue(MilliSeconds(100)),
                          MakeTimeAccessor(&BurstNrCell::m_updatePeriod),
                          MakeTimeChecker(Time()));
    return tid;
}

BurstNrCell::BurstNrCell()
    : m_update([this](const Time& now) { Update(now); })
{
}

NrKind
BurstNrCell::GetKind() const
{
    return {m_band, m_bandwidth};
}

double
BurstNrCell::GetPeakRate()
{
    return GetKind().GetPeak();
}

void
BurstNrCell::Setup()
{
    if (!m_gnbNode)
    {
        Fail("a burst-level cell needs its gNB's node: call SetGnb");
    }
    GetKind().Check("a cell's Band", "a cell's Bandwidth");
    NrSlots slots(ParseNrPattern(m_pattern, "a cell's Pattern"), GetKind().GetNumerology());
    m_gnb = RequireMobility(m_gnbNode);
    m_loss = m_loss ? m_loss : Ptr<PropagationLossModel>(GetKind().MakeLoss());
    for (auto model = m_loss; model; model = model->GetNext())
    {
        if (DoubleValue hertz; model->GetAttributeFailSafe("Frequency", hertz) &&
                               std::abs(hertz.Get() / m_band - 1) > 0.1)
        {
            Fail("the loss model's Frequency is not the cell's Band of ", m_band / 1e9, " GHz");
        }
        if (const auto standard = DynamicCast<ThreeGppPropagationLossModel>(model))
        {
            m_condition = standard->GetChannelConditionModel();
        }
    }
    m_scheduler.emplace(
        std::move(slots),
        [this](NrFlow& flow, uint64_t place, int64_t when) { Deliver(flow, place, when); },
        [this] { return Draw(); });
    if (!m_updatePeriod.IsZero())
    {
        m_update.Set(Simulator::Now(), Simulator::Now() + m_updatePeriod);
    }
}

std::pair<BurstFlow*, BurstFlow*>
BurstNrCell::Connect(const Ptr<Node>& phone, const Time& delay)
{
    if (!m_scheduler)
    {
        Setup();
    }
    Advance(ToNanoseconds(Simulator::Now()));
    const Ptr<MobilityModel> mobility = RequireMobility(phone);
    Phone& added = m_phones.emplace_back();
    added.mobility = mobility;
    added.down.uplink = false;
    added.up.delay = added.down.delay = ToNanoseconds(delay);
    added.random.AssignStreams(GetStream(m_phones.size() - 1));
    Measure(added, ToNanoseconds(Simulator::Now()));
    return {&added.up, &added.down};
}

void
BurstNrCell::Measure(Phone& phone, int64_t now)
{
    const NrKind kind = GetKind();
    const double gainDb = m_loss->CalcRxPower(0, phone.mobility, m_gnb);
    const bool sight =
        !m_condition || m_condition->GetChannelCondition(phone.mobility, m_gnb)->IsLos();
    const Vector position = phone.mobility->GetPosition() - m_gnb->GetPosition();
    phone.moved += (position - std::exchange(phone.position, position)).GetLength();
    if (phone.fadings == 0 || sight != phone.sight || phone.moved >= NrFading::METRES)
    {
        phone.fading = NrFading(kind, sight, position, phone.random.Uniform(phone.fadings++));
        phone.sight = sight;
        phone.moved = 0;
    }
    const double snrDb = gainDb - 30 - ToDecibels(GetNoise(kind.GetUsedWidth(), m_noiseFigure));
    NrRate up = ChooseNrRate(kind, phone.fading.GetEffectiveSnr(m_phoneDbm + snrDb));
    NrRate down = ChooseNrRate(kind, phone.fading.GetEffectiveSnr(m_gnbDbm + snrDb));
    if (up.bytesPerSymbol == 0 || down.bytesPerSymbol == 0)
    {
        up = down = {}; // TCP needs both
    }
    NS_LOG_INFO(now << " ns: a phone has " << up.snrDb << " dB, and " << up.bytesPerSymbol
                    << " bytes a symbol");
    m_scheduler->SetRate(phone.up, up, now);
    m_scheduler->SetRate(phone.down, down, now);
}

void
BurstNrCell::Update(const Time& now)
{
    Advance(ToNanoseconds(now));
    for (Phone& phone : m_phones)
    {
        Measure(phone, ToNanoseconds(now));
    }
    CatchUp(now);
    m_update.Set(now, now + m_updatePeriod);
}

void
BurstNrCell::Advance(int64_t now)
{
    m_scheduler->Advance(now);
}

int64_t
BurstNrCell::GetEarliestDelivery()
{
    return m_scheduler->GetEarliestDelivery();
}

void
BurstNrCell::DoWrite(BurstFlow& flow, int64_t now)
{
    m_scheduler->Add(static_cast<NrFlow&>(flow), now);
}

void
BurstNrCell::DoReset(BurstFlow& flow, double pace, int64_t now)
{
    m_scheduler->Reset(static_cast<NrFlow&>(flow), pace, now);
}

} // namespace ns3::sew
