// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-nr-scheduler.h"

#include "ns3/log.h"
#include "ns3/sew-tcp-settings.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewNrScheduler");

namespace
{
/// Of a byte or a symbol: what rounding may have left.
constexpr double CRUMB = 1e-3;

template <typename Item, typename Test>
void
EraseIf(std::vector<Item>& items, Test test)
{
    items.erase(std::remove_if(items.begin(), items.end(), test), items.end());
}
} // namespace

NrScheduler::NrScheduler(NrSlots slots, Receiver receiver, std::function<double()> draw)
    : m_slots(std::move(slots)),
      m_receiver(std::move(receiver)),
      m_draw(std::move(draw))
{
}

void
NrScheduler::Learn(NrFlow& flow, int64_t slot)
{
    for (; !flow.coming.empty() && flow.coming.front().second <= slot; flow.coming.pop_front())
    {
        flow.known = flow.coming.front().first;
    }
}

double
NrScheduler::GetNeed(const NrFlow& flow)
{
    const uint64_t mark =
        std::min({flow.ends.empty() ? flow.known : flow.ends.front(), flow.known, flow.roundEnd});
    return (static_cast<double>(mark) - flow.sent) / flow.rate.bytesPerSymbol;
}

std::array<NrScheduler::Crowding, 2>
NrScheduler::Survey() const
{
    std::array<Crowding, 2> sides;
    for (const NrFlow* flow : m_flows)
    {
        if (flow->from <= m_slot)
        {
            Crowding& side = sides[flow->uplink ? 0 : 1];
            ++side.flows;
            side.least = std::min(side.least, GetNeed(*flow));
        }
    }
    return sides;
}

/// When so many symbols from the slot `from` on have been decoded. Uplink blocks fill a slot from
/// its end, and downlink blocks from its start.
int64_t
NrScheduler::GetArrival(NrSlots::Lane lane, int64_t from, double symbols) const
{
    const int64_t last = m_slots.Count(lane, from) + static_cast<int64_t>(symbols);
    const int64_t slot = m_slots.Find(lane, last);
    const int64_t end =
        lane == NrSlots::UP ? NrSlots::SYMBOLS - 1 : 2 + last - m_slots.Count(lane, slot);
    return slot * m_slots.GetLength() + end * m_slots.GetLength() / NrSlots::SYMBOLS +
           NrSlots::DECODING;
}

void
NrScheduler::Advance(int64_t now)
{
    const int64_t until = now / m_slots.GetLength() + 1;
    while (m_slot < until && !m_flows.empty())
    {
        Step(until);
    }
    m_slot = std::max(m_slot, until);
}

/// Serves slots until a flow comes or goes, or ends a message.
void
NrScheduler::Step(int64_t until)
{
    EraseIf(m_surplus,
            [this](const Surplus& each) { return each.until <= m_slot || each.symbols < CRUMB; });
    auto [up, down] = Survey();
    for (const NrFlow* flow : m_flows)
    {
        until = flow->from > m_slot ? std::min(until, flow->from) : until;
    }
    if (up.flows + down.flows + m_surplus.size() == 0)
    {
        m_slot = until;
        return;
    }
    for (const Surplus& surplus : m_surplus)
    {
        until = std::min(until, surplus.until);
    }

    // How many symbols pass for each that a flow gets. In each downlink slot, every sending phone
    // takes one for TCP's acknowledgments.
    struct Share
    {
        NrSlots::Lane lane;
        double cost;
        double symbols = 0;
    };

    const double upCost = up.flows + static_cast<double>(m_surplus.size());
    const double ackShare =
        std::min(up.flows / 13.0, 1.0 * up.flows / std::max(1, up.flows + down.flows));
    std::array shares{Share{NrSlots::UP, upCost},
                      Share{upCost > 0 ? NrSlots::DOWN : NrSlots::DOWN_ALONE,
                            down.flows > 0 ? down.flows / (1 - ackShare) : 0}};
    for (const auto& [side, share] : {std::tie(up, shares[0]), std::tie(down, shares[1])})
    {
        if (side.flows > 0)
        {
            const int64_t last =
                m_slots.Count(share.lane, m_slot) + static_cast<int64_t>(side.least * share.cost);
            until = std::min(until, m_slots.Find(share.lane, last) + 1);
        }
    }
    const int64_t from = std::exchange(m_slot, until);
    for (Share& share : shares)
    {
        if (share.cost > 0)
        {
            share.symbols = static_cast<double>(m_slots.Count(share.lane, until) -
                                                m_slots.Count(share.lane, from)) /
                            share.cost;
        }
    }
    for (Surplus& surplus : m_surplus)
    {
        surplus.symbols -= shares[0].symbols;
    }
    EraseIf(m_flows, [&](NrFlow* flow) {
        if (flow->from > from)
        {
            return false;
        }
        const Share& share = shares[flow->uplink ? 0 : 1];
        const double need = GetNeed(*flow);
        Serve(*flow, share.symbols);
        if (need > share.symbols + CRUMB / flow->rate.bytesPerSymbol)
        {
            flow->delivered = std::max(flow->delivered, static_cast<uint64_t>(flow->sent));
            return false;
        }
        const double passing = std::min(need * share.cost, share.symbols * share.cost - CRUMB);
        return !Arrive(*flow, GetArrival(share.lane, from, passing));
    });
}

/// Gives a flow symbols in the slots before the present one.
void
NrScheduler::Serve(NrFlow& flow, double symbols) const
{
    Learn(flow, m_slot - 1);
    flow.sent = std::min(flow.sent + symbols * flow.rate.bytesPerSymbol,
                         static_cast<double>(std::min(flow.known, flow.roundEnd)));
}

/// Those have ended a message or a round, which is decoded at `arrival`. Returns whether the flow
/// has more.
bool
NrScheduler::Arrive(NrFlow& flow, int64_t arrival)
{
    const uint64_t end = std::min(flow.known, flow.roundEnd);
    const auto place = static_cast<uint64_t>(flow.sent + CRUMB);
    flow.lastArrival = std::max(flow.lastArrival, arrival + Repair(flow, arrival));
    m_receiver(flow, place, flow.lastArrival);
    if (place < end)
    {
        return true;
    }
    const uint64_t bytes = place - flow.roundStart;
    if (place > flow.stale)
    {
        flow.window.Grow(bytes, arrival);
        if (m_slot - flow.from > 2 * GetRoundTrip(flow))
        {
            flow.window.NoteQueue(arrival);
        }
    }
    else
    {
        flow.connected = arrival + GetRoundTrip(flow) * m_slots.GetLength();
    }
    flow.sent = static_cast<double>(place);
    if (place < flow.written)
    {
        const bool full = place == flow.roundEnd; // and waits for its acknowledgment
        StartRound(flow, std::max(m_slot, full ? flow.from + GetRoundTrip(flow) : 0));
        return true;
    }
    if (flow.uplink)
    {
        m_surplus.push_back({m_slots.GetNextGrant(m_slot - 1),
                             static_cast<double>(bytes) / flow.rate.bytesPerSymbol});
    }
    flow.scheduled = false;
    return false;
}

/// Draws whether the round that has just ended had errors. Returns the time that they add.
int64_t
NrScheduler::Repair(NrFlow& flow, int64_t now)
{
    constexpr int64_t REORDERING = 10'000'000; // after which RLC gives a block up
    const auto slots = static_cast<double>(m_slot - flow.from);
    if (std::exchange(flow.hurt, false))
    {
        NS_LOG_INFO(&flow << " loses a block");
        if (m_draw() * slots < 1) // the last, which no later segment shows to be missing
        {
            flow.window.TimeOut(now);
            return TcpWindow::TIMEOUT;
        }
        flow.window.Lose(now);
        return REORDERING + GetRoundTrip(flow) * m_slots.GetLength();
    }
    // HARQ takes as long as a grant, and holds the message up if it repeats one of the last blocks.
    const int64_t again = m_slots.GetNextGrant(m_slot - 1) - (m_slot - 1);
    const double last = std::min(static_cast<double>(again), slots) / 2;
    return flow.rate.errors > 0 && m_draw() > std::pow(1 - flow.rate.errors, last)
               ? again * m_slots.GetLength()
               : 0;
}

void
NrScheduler::StartRound(NrFlow& flow, int64_t from) const
{
    const double inRoundTrip =
        flow.rate.bytesPerSymbol * static_cast<double>(GetRoundTrip(flow)) *
        m_slots.GetMeanSymbols(flow.uplink ? NrSlots::UP : NrSlots::DOWN_ALONE);
    flow.from = flow.delivered < flow.known ? from : std::max(from, flow.coming.front().second);
    Learn(flow, flow.from);
    flow.roundStart = flow.delivered;
    flow.roundEnd = flow.delivered < flow.stale ? flow.stale
                    : static_cast<double>(flow.window.Get()) > inRoundTrip
                        ? UINT64_MAX
                        : flow.delivered + flow.window.Get();
}

/// In slots.
int64_t
NrScheduler::GetRoundTrip(const NrFlow& flow) const
{
    return static_cast<int64_t>(m_slots.GetRoundTrip()) + 2 * flow.delay / m_slots.GetLength();
}

int64_t
NrScheduler::GetFirstSlot(const NrFlow& flow, int64_t now) const
{
    if (!flow.uplink)
    {
        return NrSlots::GetFirstDown((now + flow.delay) / m_slots.GetLength());
    }
    // The first grant is for one symbol, which carries the buffer's status.
    const int64_t grant = m_slots.GetFirstGrant(now / m_slots.GetLength());
    return static_cast<double>(flow.written) - flow.sent < flow.rate.bytesPerSymbol
               ? grant
               : m_slots.GetNextGrant(grant);
}

void
NrScheduler::Add(NrFlow& flow, int64_t now)
{
    flow.coming.Push({flow.written, GetFirstSlot(flow, std::max(now, flow.connected))});
    if (!flow.scheduled && flow.inRange)
    {
        Schedule(flow, m_slot);
    }
}

void
NrScheduler::Schedule(NrFlow& flow, int64_t from)
{
    flow.scheduled = true;
    m_flows.push_back(&flow);
    StartRound(flow, from);
}

void
NrScheduler::Reset(NrFlow& flow, double pace, int64_t now)
{
    const uint64_t handedDown = std::min(flow.written, flow.delivered + flow.window.Get());
    flow.stale = (flow.scheduled ? handedDown : flow.delivered) + 1;
    flow.written = flow.known = flow.roundEnd = flow.stale;
    flow.coming.clear();
    flow.hurt = false;
    const double roundTrip = 1e-9 * static_cast<double>(GetRoundTrip(flow) * m_slots.GetLength());
    flow.window.Restart(pace * (roundTrip + RESTART_SECONDS));
    if (!flow.scheduled && flow.inRange)
    {
        Schedule(flow, GetFirstSlot(flow, now));
    }
}

void
NrScheduler::SetRate(NrFlow& flow, const NrRate& rate, int64_t now)
{
    const NrRate before = std::exchange(flow.rate, rate);
    // The gNB learns of a phone's channel only from its blocks, so the next ones have the old MCS.
    flow.inRange = rate.bytesPerSymbol > 0;
    flow.hurt = flow.uplink && flow.inRange && (flow.hurt || rate.snrDb < before.lostBelowDb);
    if (flow.scheduled && !flow.inRange)
    {
        flow.scheduled = false;
        flow.sent = static_cast<double>(flow.delivered);
        m_flows.erase(std::find(m_flows.begin(), m_flows.end(), &flow));
    }
    else if (before.bytesPerSymbol == 0 && flow.inRange && flow.delivered < flow.written)
    {
        // TCP finds out at its next timeout.
        flow.window.TimeOut(now);
        Schedule(flow,
                 GetFirstSlot(flow, now + static_cast<int64_t>(m_draw() * TcpWindow::TIMEOUT)));
    }
}

int64_t
NrScheduler::GetEarliestDelivery() const
{
    const auto [up, down] = Survey();
    int64_t earliest = NEVER;
    const auto consider = [&](bool uplink, int64_t from, double symbols) {
        const NrSlots::Lane lane = uplink ? NrSlots::UP : NrSlots::DOWN_ALONE;
        earliest = std::min(earliest, GetArrival(lane, from, std::max(0.0, symbols - CRUMB)));
    };
    if (up.flows > 0)
    {
        consider(true, m_slot, up.least * up.flows);
    }
    if (down.flows > 0)
    {
        consider(false, m_slot, down.least * down.flows);
    }
    for (const NrFlow* flow : m_flows)
    {
        if (flow->from > m_slot && flow->from * m_slots.GetLength() < earliest)
        {
            consider(flow->uplink, flow->from, GetNeed(*flow));
        }
    }
    return earliest;
}

} // namespace ns3::sew
