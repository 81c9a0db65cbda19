// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-wifi-backoff.h"
#include "ns3/sew-wifi-flow.h"

namespace ns3::sew
{

struct WifiStation;

/// A flow, with what its sender's MAC knows of the receiver.
struct WifiPeer : WifiFlow
{
    using WifiFlow::WifiFlow;

    /// Whether it has packets to send, or an acknowledgment to ask for.
    bool HasWork() const
    {
        return IsReady() || unansweredSince != NEVER;
    }

    WifiStation* from = nullptr;
    WifiStation* to = nullptr;
    const WifiRate* rate = nullptr; ///< for data; null until it is first needed
    const WifiRate* rtsRate = nullptr;
    double snr = 0;                  ///< that those were chosen by
    int64_t unansweredSince = NEVER; ///< from when a block acknowledgment has been missing
    bool listed = false;             ///< among its station's ready flows
    int64_t since = 0;               ///< when it became one of them
    int64_t alarm = NEVER;           ///< the first time for which the channel has a timer
};

/// One queue of a radio: that of its data, or of its beacons.
struct WifiStation
{
    enum State : uint8_t
    {
        ASLEEP, ///< it has nothing to send and no slots to count, so it need not follow the air
        WAITING,
        SENDING,
    };

    WifiStation(uint32_t number, bool beacons)
        : backoff(number, beacons),
          radio(number)
    {
    }

    WifiBackoff backoff;
    uint32_t radio;
    State state = ASLEEP;
    bool beaconDue = false;
    int failures = 0;      ///< in a row
    Ring<WifiPeer*> ready; ///< the oldest first
};

/**
 * The stations of a Wi-Fi channel, and their exchanges: RTS, CTS, data and acknowledgment. It takes
 * a step when a station's turn comes, and when a transmission ends. An exchange that nothing can
 * disturb is one transmission. Times are in nanoseconds.
 */
class WifiContention
{
  public:
    /// Hears of what happens to the flows.
    class Owner
    {
      public:
        virtual ~Owner() = default;

        /// The receiver has the flow up to this place.
        virtual void Received(WifiPeer& flow, uint64_t place, int64_t now) = 0;

        /// The flow's alarm may have changed.
        virtual void SetTimer(WifiPeer& flow) = 0;

        /// A uniform number.
        virtual double DrawUniform() = 0;
    };

    /// The threshold for an RTS is ns-3's default.
    WifiContention(Owner& owner, const WifiKind& kind, WifiReach& reach, IndexedRandom& random);

    /// Has the flow's station contend, if the flow has something to send. It takes its place
    /// among the station's flows as if that had come so much earlier.
    void Offer(WifiPeer& flow, int64_t now, int64_t earlier = 0);

    /// The same for a beacon.
    void OfferBeacon(WifiStation& station, int64_t now);

    /// When it next takes a step; NEVER if no station is awake.
    int64_t GetNextStep() const
    {
        return m_next;
    }

    /// Takes that step.
    void Step();

    /// A time before which the flow completes no message. If that is not before `bound`, any time
    /// from `bound` on will do. `next` is the earliest that anything happens on the channel.
    int64_t GetEarliestDelivery(WifiPeer& flow, int64_t next, int64_t bound);

  private:
    struct Exchange
    {
        enum Phase : uint8_t
        {
            RTS,
            CTS,
            DATA,
            REQUEST, ///< for a block acknowledgment that did not come
            ANSWER,
            SILENCE, ///< where an answer should be
        };

        explicit Exchange(WifiStation& sender)
            : station(&sender)
        {
        }

        WifiStation* station;
        WifiPeer* flow = nullptr;
        Phase phase = RTS;
        Phase asked = RTS; ///< what the answer is for
        int64_t next = 0;  ///< of its steps
        int64_t start = 0; ///< of the transmission
        uint64_t ppdu = 0;
        uint64_t aloneUntil = 0; ///< the count of all transmissions, unless it has had company
        WifiBurst burst{};
        uint32_t passed = 0; ///< MPDUs
        uint32_t until = 0;  ///< those that have passed at the next step
        bool clear = false;
        bool heard = false; ///< whether any has arrived
        double snr = 0;     ///< that the answer reports
        double rtsSnr = 0;  ///< that the CTS has reported
        const WifiRate* snrRate = nullptr;
    };

    void Wake(WifiStation& station, int64_t now);
    void Forget(int64_t now);
    void FindNext();
    void Access(WifiStation& station, int64_t now);
    bool IsClear(const WifiPeer& flow, bool rts, int64_t now);
    bool Continue(Exchange& exchange, int64_t now);
    void Announce(WifiPpdu& ppdu, int64_t reserve);
    void Transmit(Exchange& exchange, Exchange::Phase phase, WifiPpdu& ppdu, int64_t reserve);
    void SendData(Exchange& exchange, int64_t start, int64_t opened);
    bool ReceiveData(Exchange& exchange, int64_t now);
    void Answer(Exchange& exchange, bool received, int64_t now);
    void Succeed(Exchange& exchange);
    void Fail(Exchange& exchange, int64_t now);
    void Finish(const Exchange& exchange, int64_t now);
    void ChooseRates(WifiPeer& flow, double snr, const WifiRate& last);
    void NeedRates(WifiPeer& flow, int64_t now);
    int64_t GetProtection(const WifiPeer& flow, const WifiBurst& burst) const;
    uint32_t GetAnswerBytes(uint32_t mpdus) const;

    Owner& m_owner;
    WifiKind m_kind;
    double m_leastByteTime;
    WifiRates m_rates;
    WifiReach& m_reach;
    IndexedRandom& m_random;
    WifiAir m_air;
    uint32_t m_rtsThreshold;
    std::vector<WifiStation*> m_waiting;
    std::vector<Exchange> m_exchanges;
    int64_t m_next = NEVER;
};

} // namespace ns3::sew
