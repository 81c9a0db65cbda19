// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-burst-medium.h"
#include "ns3/sew-nr-radio.h"
#include "ns3/sew-nr-slots.h"

namespace ns3::sew
{

/// One direction of one phone. It is sent in rounds, each of at most TCP's window.
struct NrFlow : BurstFlow
{
    bool uplink = true;
    int64_t delay = 0; ///< from the core to the server, in nanoseconds
    NrRate rate{};
    bool scheduled = false;
    bool hurt = false;  ///< the channel has worsened by more than HARQ can mend
    int64_t from = 0;   ///< the round's first slot
    double sent = 0;    ///< a place in the flow, with the part of a byte
    uint64_t known = 0; ///< the end of the messages that the gNB can schedule
    Ring<std::pair<uint64_t, int64_t>> coming; ///< the ends of the others, and their first slots
    uint64_t roundStart = 0;
    uint64_t roundEnd = 0; ///< UINT64_MAX if the window is no limit
    uint64_t stale = 0;    ///< the end of the bytes of a connection that has been reset
    int64_t connected = 0; ///< when the handshake after that is over
    int64_t lastArrival = 0;
};

/// Shares a cell's symbols equally among the flows that have data. Times are in nanoseconds.
class NrScheduler
{
  public:
    using Receiver = std::function<void(NrFlow& flow, uint64_t place, int64_t when)>;

    /// The receiver hears how far a flow has come. `draw` gives uniform numbers.
    NrScheduler(NrSlots slots, Receiver receiver, std::function<double()> draw);

    /// Serves all slots up to and including that of `now`.
    void Advance(int64_t now);

    /// A time before which no flow completes a message.
    int64_t GetEarliestDelivery() const;

    /// The flow has been given a message.
    void Add(NrFlow& flow, int64_t now);

    /// See BurstMedium.
    void Reset(NrFlow& flow, double pace, int64_t now);

    /// The flow's channel has changed.
    void SetRate(NrFlow& flow, const NrRate& rate, int64_t now);

  private:
    /// Grants that the gNB goes on giving to a phone, until it hears that its buffer is empty.
    struct Surplus
    {
        int64_t until; ///< a slot
        double symbols;
    };

    /// The flows that share one direction in the present slot.
    struct Crowding
    {
        int flows = 0;
        double least = INFINITY; ///< the symbols that the first needs to end a message or a round
    };

    static void Learn(NrFlow& flow, int64_t slot);
    static double GetNeed(const NrFlow& flow);
    std::array<Crowding, 2> Survey() const;
    int64_t GetArrival(NrSlots::Lane lane, int64_t from, double symbols) const;
    void Step(int64_t until);
    int64_t Repair(NrFlow& flow, int64_t now);
    void Schedule(NrFlow& flow, int64_t from);
    void Serve(NrFlow& flow, double symbols) const;
    bool Arrive(NrFlow& flow, int64_t arrival);
    void StartRound(NrFlow& flow, int64_t from) const;
    int64_t GetRoundTrip(const NrFlow& flow) const;
    int64_t GetFirstSlot(const NrFlow& flow, int64_t now) const;

    NrSlots m_slots;
    Receiver m_receiver;
    std::function<double()> m_draw;
    int64_t m_slot = 0;           ///< the next to be served
    std::vector<NrFlow*> m_flows; ///< those that are scheduled
    std::vector<Surplus> m_surplus;
};

} // namespace ns3::sew
