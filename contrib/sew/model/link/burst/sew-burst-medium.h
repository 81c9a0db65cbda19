// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/mobility-model.h"
#include "ns3/node.h"
#include "ns3/sew-alarm.h"
#include "ns3/sew-indexed-random.h"
#include "ns3/sew-ring.h"
#include "ns3/sew-tcp-window.h"

#include <vector>

namespace ns3::sew
{

/// The bytes of one TCP connection on a burst-level radio. Places in it count from its first byte.
struct BurstFlow
{
    std::function<void(const Time& now)> arrived; ///< hears of each message, in order
    TcpWindow window;
    Ring<uint64_t> ends;    ///< of the messages that are not wholly delivered
    uint64_t written = 0;   ///< the end of the last one
    uint64_t delivered = 0; ///< in order
    bool inRange = true;    ///< when that was last found out
};

/**
 * What burst-level Wi-Fi and NR share. A medium keeps its own clock, in nanoseconds, and catches up
 * only when it is given something or a message may have arrived. So what happens on the air between
 * those times costs no event.
 */
class BurstMedium : public Object
{
  public:
    /// Its own is the second, and those of its phones or sources of traffic follow from 100.
    static constexpr int64_t STREAMS = 20'000;

    static TypeId GetTypeId();
    BurstMedium();

    /// Appends a message to one of its flows.
    void Write(BurstFlow& flow, uint32_t bytes, const Time& now);

    /// Resets a flow's connection, which forgets all its messages. What TCP had handed down still
    /// takes its time on the air. Then comes a handshake, which arrives as a message does. The next
    /// connection's window suits this pace, in bytes a second.
    void Reset(BurstFlow& flow, double pace, const Time& now);

    /// Brings the flows' counts up to date, and changes nothing that follows.
    void CatchUp(const Time& now);

    /// The most that a link can carry, in bit/s.
    virtual double GetPeakRate() = 0;

    /// Takes STREAMS streams from this number on, before any flow is added.
    void AssignStreams(int64_t stream);

  protected:
    /// Simulates all that happens up to and including `now`.
    virtual void Advance(int64_t now) = 0;

    /// A time before which no further message is delivered, unless Write or Reset is called. It is
    /// asked only while some flow has a message.
    virtual int64_t GetEarliestDelivery() = 0;

    /// The flow has had a message appended.
    virtual void DoWrite(BurstFlow& flow, int64_t now) = 0;

    /// Sets `written` to the end of what still goes on the air, with a byte for the handshake, and
    /// restarts the window.
    virtual void DoReset(BurstFlow& flow, double pace, int64_t now) = 0;

    /// Moves a flow's `delivered` on. The messages that this completes arrive at `when`.
    void Deliver(BurstFlow& flow, uint64_t place, int64_t when);

    /// The flows that have a message.
    const std::vector<BurstFlow*>& GetBusyFlows() const
    {
        return m_busy;
    }

    /// Refuses a node that has none.
    static Ptr<MobilityModel> RequireMobility(const Ptr<Node>& node);

    /// That of the phone or the source of traffic with this number, from 0.
    int64_t GetStream(size_t number) const
    {
        return m_stream + 100 + static_cast<int64_t>(number);
    }

    /// The next number between 0 and 1, both excluded.
    double Draw()
    {
        return m_random.Uniform(m_draws++);
    }

    /// What Draw takes its numbers from, at indexes below 2^48.
    IndexedRandom& GetRandom()
    {
        return m_random;
    }

  private:
    struct Arrival
    {
        int64_t when;
        BurstFlow* flow;
    };

    void Plan(const Time& now);
    void Wake(const Time& now);

    std::vector<BurstFlow*> m_busy;
    std::vector<Arrival> m_arrivals; ///< the latest first
    bool m_waking = false;
    Alarm m_alarm;
    int64_t m_stream = 0;
    IndexedRandom m_random;
    uint64_t m_draws = 0;
};

} // namespace ns3::sew
