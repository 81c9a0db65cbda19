// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/nstime.h"

#include <set>

namespace ns3::sew
{

/**
 * Numbers the wearers, servers and traces of one simulation in the order in which they are made,
 * and gives each its own fixed random streams. So no choice in one part moves the draws of another,
 * and neither do a script's own random variables.
 */
class Roster
{
  public:
    static constexpr uint32_t MAX_WEARERS = 10'000;

    Roster();

    /// The present simulation's. Simulator::Destroy ends it.
    static Roster& Get();

    /// Tells this simulation from the others of the process.
    uint64_t GetSimulation() const
    {
        return m_simulation;
    }

    /// Moves the streams of all that is made from now on to start at this number, in place of
    /// 1,000,000. Returns their span.
    int64_t AssignStreams(int64_t stream);

    /// Returns the next wearer's number, from 0.
    uint32_t AddWearer();

    /// Returns the first stream of the next server.
    int64_t AddServer();

    /// Returns the first stream of the next rate or trace.
    int64_t AddRateSource();

    /// Notes that a camera starts at this time. Returns whether it is the first to do so.
    bool AddStart(const Time& time);

    /// The first of a million streams for the rate, trace or radio with this number.
    int64_t GetHopStream(uint32_t number) const;

    /// The first of a wearer's 64 streams.
    int64_t GetWearerStream(uint32_t user) const;

    /// The one stream of all cameras' phases.
    int64_t GetPhaseStream() const;

    /// The one stream of all learners' seeds.
    int64_t GetTrainingStream() const;

  private:
    uint64_t m_simulation;
    int64_t m_stream = 1'000'000;
    uint32_t m_wearers = 0;
    uint32_t m_servers = 0;
    uint32_t m_sources = 0;
    std::set<Time> m_starts;
};

} // namespace ns3::sew
