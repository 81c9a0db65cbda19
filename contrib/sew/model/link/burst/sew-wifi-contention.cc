// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-wifi-contention.h"

#include "ns3/log.h"
#include "ns3/sew-tuning.h"
#include "ns3/uinteger.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewWifiContention");

namespace
{
constexpr int64_t SIFS = WifiBackoff::SIFS;
constexpr uint32_t RTS_BYTES = 20;
constexpr uint32_t ACK_BYTES = 14; ///< and a CTS's
constexpr uint32_t REQUEST_BYTES = 24;
constexpr uint32_t BEACON_BYTES = 196;

/// How long a sender waits for an answer's preamble.
constexpr int64_t ANSWER_WAIT = SIFS + WifiBackoff::SLOT + 20'000;
} // namespace

WifiContention::WifiContention(Owner& owner,
                               const WifiKind& kind,
                               WifiReach& reach,
                               IndexedRandom& random)
    : m_owner(owner),
      m_kind(kind),
      m_leastByteTime(8e9 / kind.GetPeak()),
      m_rates(kind),
      m_reach(reach),
      m_random(random),
      m_air(m_rates, reach, [&owner] { return owner.DrawUniform(); }),
      m_rtsThreshold(GetDefault<UintegerValue>("ns3::WifiRemoteStationManager::RtsCtsThreshold"))
{
}

void
WifiContention::Offer(WifiPeer& flow, int64_t now, int64_t earlier)
{
    if (!flow.listed && flow.HasWork())
    {
        flow.listed = true;
        flow.since = now - earlier;
        Ring<WifiPeer*>& ready = flow.from->ready;
        ready.Push(&flow);
        const size_t begun =
            flow.from->state == WifiStation::SENDING || flow.from->failures > 0 ? 1 : 0;
        for (size_t i = ready.size() - 1; i > begun && ready[i - 1]->since > flow.since; --i)
        {
            std::swap(ready[i - 1], ready[i]);
        }
        Wake(*flow.from, now);
    }
}

void
WifiContention::OfferBeacon(WifiStation& station, int64_t now)
{
    station.beaconDue = true;
    Wake(station, now);
}

void
WifiContention::Wake(WifiStation& station, int64_t now)
{
    if (station.state != WifiStation::ASLEEP)
    {
        return;
    }
    Forget(now);
    WifiBackoff& backoff = station.backoff;
    backoff.Listen(now, m_air);
    backoff.IsBusy(now) ? backoff.Draw(m_random, now) : backoff.SendSoon(now);
    backoff.HearComing(now, m_air);
    station.state = WifiStation::WAITING;
    m_waiting.push_back(&station);
    m_next = std::min(m_next, backoff.GetTurn());
}

void
WifiContention::Forget(int64_t now)
{
    int64_t before = now - WifiBackoff::ERROR_WAIT - WifiBackoff::AIFS;
    for (const Exchange& exchange : m_exchanges)
    {
        before = std::min(before, exchange.start);
    }
    m_air.Forget(before);
}

void
WifiContention::FindNext()
{
    m_next = NEVER;
    for (const Exchange& exchange : m_exchanges)
    {
        m_next = std::min(m_next, exchange.next);
    }
    for (const WifiStation* station : m_waiting)
    {
        m_next = std::min(m_next, station->backoff.GetTurn());
    }
}

void
WifiContention::Step()
{
    const int64_t now = m_next;
    const auto exchange = std::find_if(m_exchanges.begin(),
                                       m_exchanges.end(),
                                       [now](const Exchange& each) { return each.next == now; });
    if (exchange == m_exchanges.end())
    {
        const auto first = std::find_if(m_waiting.begin(), m_waiting.end(), [now](auto* each) {
            return each->backoff.GetTurn() == now;
        });
        WifiStation& station = **first;
        *first = m_waiting.back();
        m_waiting.pop_back();
        Access(station, now);
    }
    else if (!Continue(*exchange, now))
    {
        Finish(*exchange, exchange->next);
        m_exchanges.erase(exchange);
    }
    FindNext();
}

void
WifiContention::Access(WifiStation& station, int64_t now)
{
    while (!station.ready.empty() && !station.ready.front()->HasWork())
    {
        station.ready.front()->listed = false;
        station.ready.pop_front();
    }
    station.state = station.ready.empty() ? WifiStation::ASLEEP : WifiStation::SENDING;
    if (std::exchange(station.beaconDue, false))
    {
        Forget(now);
        Announce(m_air.Add(station.radio, WifiPpdu::ALL, m_rates.GetBasic(), BEACON_BYTES, now), 0);
    }
    if (station.ready.empty())
    {
        return;
    }
    Forget(now);
    const bool alone = m_exchanges.empty() && m_air.IsQuiet(now);
    Exchange& exchange = m_exchanges.emplace_back(station);
    exchange.aloneUntil = alone ? m_air.GetCount() : 0;
    WifiPeer& flow = *(exchange.flow = station.ready.front());
    NeedRates(flow, now);
    const WifiRate& answer = *flow.rate->answer;
    if (flow.unansweredSince != NEVER)
    {
        Transmit(exchange,
                 Exchange::REQUEST,
                 m_air.Add(station.radio, flow.to->radio, answer, REQUEST_BYTES, now),
                 SIFS + answer.GetDuration(GetAnswerBytes(2)));
        return;
    }
    const WifiBurst& burst = exchange.burst = flow.Compose(*flow.rate);
    const int64_t protection = GetProtection(flow, burst);
    exchange.clear = alone && IsClear(flow, protection > 0, now);
    if (protection > 0 && exchange.clear)
    {
        exchange.rtsSnr = flow.rtsRate->GetSnr(m_reach.Get(station.radio, flow.to->radio, now), 0);
        station.failures = 0;
    }
    if (protection == 0 || exchange.clear)
    {
        SendData(exchange, now + protection, now);
        return;
    }
    WifiPpdu& rts = m_air.Add(station.radio, flow.to->radio, *flow.rtsRate, RTS_BYTES, now);
    Transmit(exchange,
             Exchange::RTS,
             rts,
             protection - (rts.end - now) + flow.rate->GetDuration(burst.bytes) + SIFS +
                 answer.GetDuration(GetAnswerBytes(burst.mpdus)));
}

/// Whether, on a quiet channel, no other can start during this exchange, and no control frame fail.
bool
WifiContention::IsClear(const WifiPeer& flow, bool rts, int64_t now)
{
    const int64_t sensed = now + WifiAir::SENSING;
    const uint32_t from = flow.from->radio;
    const uint32_t to = flow.to->radio;
    return std::all_of(
               m_waiting.begin(),
               m_waiting.end(),
               [sensed](const WifiStation* other) { return other->backoff.GetTurn() >= sensed; }) &&
           m_air.ReachesAll(from, now) && m_air.IsSafe(to, from, *flow.rate->answer, now) &&
           (!rts || (m_air.IsSafe(from, to, *flow.rtsRate, now) &&
                     m_air.IsSafe(to, from, *flow.rtsRate, now)));
}

/// Lets the waiting stations hear the transmission that has just been added.
void
WifiContention::Announce(WifiPpdu& ppdu, int64_t reserve)
{
    NS_LOG_INFO(ppdu.start << " ns: " << ppdu.from << " sends " << ppdu.bytes << " bytes to "
                           << static_cast<int>(ppdu.to) << " for " << ppdu.end - ppdu.start
                           << " ns");
    m_air.Reserve(ppdu.end + reserve);
    for (WifiStation* station : m_waiting)
    {
        station->backoff.HearStart(ppdu, m_air);
    }
}

void
WifiContention::Transmit(Exchange& exchange, Exchange::Phase phase, WifiPpdu& ppdu, int64_t reserve)
{
    ppdu.rts = phase == Exchange::RTS;
    exchange.phase = phase;
    exchange.start = ppdu.start;
    exchange.next = ppdu.end;
    exchange.ppdu = m_air.GetCount() - 1;
    ++exchange.aloneUntil;
    Announce(ppdu, reserve);
}

void
WifiContention::SendData(Exchange& exchange, int64_t start, int64_t opened)
{
    WifiPeer& flow = *exchange.flow;
    const WifiBurst& burst = exchange.burst;
    flow.Take(burst, start);
    WifiPpdu& ppdu = m_air.Add(flow.from->radio, flow.to->radio, *flow.rate, burst.bytes, start);
    ppdu.opened = opened;
    ppdu.mpdus = burst.mpdus;
    ppdu.clear = exchange.clear;
    Transmit(exchange,
             Exchange::DATA,
             ppdu,
             SIFS + flow.rate->answer->GetDuration(GetAnswerBytes(burst.mpdus)));
    exchange.until = flow.CountToMessage(burst, true, 0);
    exchange.next = ppdu.GetEndOf(exchange.until);
}

/// Returns whether the exchange goes on. If not, its `next` is when it is over.
bool
WifiContention::Continue(Exchange& exchange, int64_t now)
{
    if (exchange.phase == Exchange::SILENCE)
    {
        Fail(exchange, now);
        return false;
    }
    if (exchange.phase == Exchange::DATA && !ReceiveData(exchange, now))
    {
        return true;
    }
    const WifiPpdu& ppdu = m_air.Get(exchange.ppdu);
    if (exchange.clear && exchange.heard)
    {
        exchange.asked = Exchange::DATA;
        exchange.snr = m_air.GetLastSnr(ppdu);
        exchange.snrRate = ppdu.rate;
        exchange.next = ppdu.reserved;
        Succeed(exchange);
        return false;
    }
    for (WifiStation* station : m_waiting)
    {
        station->backoff.HearEnd(ppdu, m_air);
    }
    if (exchange.phase != Exchange::CTS && exchange.phase != Exchange::ANSWER)
    {
        Answer(exchange,
               exchange.phase == Exchange::DATA ? exchange.heard : m_air.Decodes(ppdu, ppdu.to),
               now);
        return true;
    }
    if (!m_air.Decodes(ppdu, ppdu.to))
    {
        Fail(exchange, now);
        return false;
    }
    if (exchange.phase == Exchange::ANSWER)
    {
        Succeed(exchange);
        return false;
    }
    exchange.station->failures = 0;
    exchange.rtsSnr = exchange.snr;
    exchange.burst = exchange.flow->Compose(*exchange.flow->rate); // a timer may have changed it
    SendData(exchange, now + SIFS, now + SIFS);
    return true;
}

void
WifiContention::Succeed(Exchange& exchange)
{
    WifiPeer& flow = *exchange.flow;
    exchange.station->failures = 0;
    ChooseRates(flow, exchange.snr, *exchange.snrRate);
    flow.unansweredSince = NEVER;
    flow.inRange = true;
    exchange.station->backoff.Widen(false);
}

/// Takes the MPDUs up to the next message's end. Returns whether that was the last of them.
bool
WifiContention::ReceiveData(Exchange& exchange, int64_t now)
{
    WifiPeer& flow = *exchange.flow;
    const WifiPpdu& ppdu = m_air.Get(exchange.ppdu);
    const uint32_t last = exchange.until;
    if (!m_air.LocksOn(ppdu, ppdu.to))
    {
        flow.Miss(std::exchange(exchange.passed, last), last);
    }
    while (exchange.passed < last)
    {
        const uint32_t wrong = m_air.FindError(ppdu, ppdu.to, exchange.passed, last);
        exchange.heard = exchange.heard || wrong > exchange.passed;
        if (wrong < last)
        {
            flow.Miss(wrong, wrong + 1);
        }
        exchange.passed = std::min(wrong + 1, last);
    }
    const uint64_t place = flow.Pass(last, now);
    flow.Acknowledge(place, now);
    m_owner.Received(flow, place, now);
    if (auto* back = static_cast<WifiPeer*>(flow.GetOpposite()))
    {
        m_owner.SetTimer(*back);
        // The first acknowledgment comes with the first MPDU, while the channel is still busy.
        Offer(*back, now - 1, std::max<int64_t>(0, now - ppdu.GetEndOf(1)));
    }
    if (last < exchange.burst.mpdus)
    {
        exchange.until = flow.CountToMessage(exchange.burst, true, last);
        exchange.next = m_air.Get(exchange.ppdu).GetEndOf(exchange.until);
    }
    return last == exchange.burst.mpdus;
}

void
WifiContention::Answer(Exchange& exchange, bool received, int64_t now)
{
    const WifiPpdu& ppdu = m_air.Get(exchange.ppdu);
    exchange.asked = exchange.phase;
    exchange.flow->inRange = received || m_air.Senses(ppdu, ppdu.to);
    if (WifiStation& peer = *exchange.flow->to; received && ppdu.rts && m_air.GetLog().size() > 1)
    {
        if (peer.state == WifiStation::ASLEEP)
        {
            peer.backoff.Listen(now, m_air);
        }
        received = !peer.backoff.IsSilenced(now);
    }
    if (!received)
    {
        exchange.phase = Exchange::SILENCE;
        exchange.next = now + ANSWER_WAIT;
        return;
    }
    exchange.snr = m_air.GetLastSnr(ppdu);
    exchange.snrRate = ppdu.rate;
    const bool rts = ppdu.rts;
    const int64_t reserved = ppdu.reserved;
    const uint32_t bytes = GetAnswerBytes(exchange.asked == Exchange::REQUEST ? 2 : ppdu.mpdus);
    WifiPpdu& answer = m_air.Add(ppdu.to, ppdu.from, *ppdu.rate->answer, bytes, now + SIFS);
    Transmit(exchange, rts ? Exchange::CTS : Exchange::ANSWER, answer, reserved - answer.end);
}

void
WifiContention::Fail(Exchange& exchange, int64_t now)
{
    constexpr int RETRY_LIMIT = 7;
    WifiPeer& flow = *exchange.flow;
    WifiStation& station = *exchange.station;
    NS_LOG_LOGIC(now << " ns: " << station.radio << " gets no answer");
    if (exchange.asked == Exchange::DATA && exchange.rtsSnr > 0)
    {
        ChooseRates(flow, exchange.rtsSnr, *flow.rtsRate); // the last that it has heard of
    }
    // After an aggregate it asks for the acknowledgment for as long as the packets live.
    if (exchange.asked == Exchange::DATA && exchange.burst.mpdus > 1)
    {
        flow.unansweredSince = now;
    }
    ++station.failures;
    const bool hopeless = flow.unansweredSince == NEVER
                              ? station.failures >= RETRY_LIMIT
                              : now - flow.unansweredSince > WifiFlow::LIFETIME;
    station.backoff.Widen(!hopeless);
    if (hopeless)
    {
        station.failures = 0;
        flow.unansweredSince = NEVER;
        flow.Drop(exchange.asked == Exchange::RTS ? flow.Compose(*flow.rate) : WifiBurst(), now);
        m_owner.SetTimer(flow);
        ChooseRates(flow, 0, *flow.rate);
    }
}

void
WifiContention::Finish(const Exchange& exchange, int64_t now)
{
    WifiStation& station = *exchange.station;
    if (station.failures == 0)
    {
        station.ready.pop_front();
        exchange.flow->listed = false;
        Offer(*exchange.flow, now);
    }
    const bool alone = exchange.aloneUntil == m_air.GetCount();
    if (!alone)
    {
        station.backoff.Listen(now, m_air);
    }
    station.backoff.Draw(m_random, now);
    if (!alone)
    {
        station.backoff.HearComing(now, m_air);
    }
    station.state = WifiStation::WAITING;
    m_waiting.push_back(&station);
}

void
WifiContention::ChooseRates(WifiPeer& flow, double snr, const WifiRate& last)
{
    if (snr != flow.snr || &last != flow.rate)
    {
        flow.snr = snr;
        flow.rate = &m_rates.ChooseForData(snr, last);
        flow.rtsRate = &m_rates.ChooseForControl(snr);
    }
}

/// The two have been paired for long, so the first choice already suits their distance.
void
WifiContention::NeedRates(WifiPeer& flow, int64_t now)
{
    if (flow.rate == nullptr)
    {
        const double watts = m_reach.Get(flow.from->radio, flow.to->radio, now);
        const WifiRate& slowest = m_rates.ChooseForData(0, m_rates.GetBasic());
        ChooseRates(flow, slowest.GetSnr(watts, 0), slowest);
    }
}

int64_t
WifiContention::GetProtection(const WifiPeer& flow, const WifiBurst& burst) const
{
    return burst.bytes <= m_rtsThreshold ? 0
                                         : 2 * SIFS + flow.rtsRate->GetDuration(RTS_BYTES) +
                                               flow.rtsRate->GetDuration(ACK_BYTES);
}

uint32_t
WifiContention::GetAnswerBytes(uint32_t mpdus) const
{
    return mpdus > 1 ? REQUEST_BYTES + m_kind.GetBlockAckWindow() / 8 : ACK_BYTES;
}

int64_t
WifiContention::GetEarliestDelivery(WifiPeer& flow, int64_t next, int64_t bound)
{
    // What is left of the message goes no faster than the top rate.
    const auto timeFor = [this](uint64_t bytes) {
        return static_cast<int64_t>(static_cast<double>(bytes) * m_leastByteTime);
    };
    const uint64_t unsent = flow.GetUnsent();
    const WifiStation& station = *flow.from;
    int64_t start = station.state == WifiStation::WAITING ? station.backoff.GetTurn() : next;
    bool sure = station.state == WifiStation::WAITING && flow.listed &&
                station.ready.front() == &flow && flow.IsReady() && flow.unansweredSince == NEVER;
    if (station.state == WifiStation::SENDING)
    {
        const Exchange& exchange =
            *std::find_if(m_exchanges.begin(), m_exchanges.end(), [&](const Exchange& each) {
                return each.station == &station;
            });
        if (exchange.phase == Exchange::DATA && exchange.flow == &flow)
        {
            return exchange.next + timeFor(unsent);
        }
        start = exchange.next;
        if (exchange.flow == &flow && exchange.phase <= Exchange::CTS)
        {
            // If the RTS fails, the same burst comes later.
            start =
                exchange.start -
                (exchange.phase == Exchange::CTS ? SIFS + flow.rtsRate->GetDuration(RTS_BYTES) : 0);
            sure = true;
        }
    }
    const int64_t rough = std::max(start, next) + 2 * SIFS + timeFor(unsent);
    if (!sure || rough >= bound)
    {
        return rough;
    }
    NeedRates(flow, start);
    const WifiBurst burst = flow.Compose(*flow.rate);
    WifiPpdu ppdu;
    ppdu.rate = flow.rate;
    ppdu.mpdus = burst.mpdus;
    ppdu.start = start + GetProtection(flow, burst);
    ppdu.end = ppdu.start + flow.rate->GetDuration(burst.bytes);
    // If later messages add a short MPDU to the burst, the earlier ones are taken to end sooner.
    const uint32_t spare = flow.ends.size() > 1 ? 1 : 0;
    return ppdu.GetEndOf(flow.CountToMessage(burst, false, 0) - spare) +
           timeFor(unsent - std::min<uint64_t>(unsent, burst.data));
}

} // namespace ns3::sew
