// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-roster.h"

#include "ns3/log.h"
#include "ns3/sew-error.h"
#include "ns3/simulation-singleton.h"

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewRoster");

namespace
{
constexpr int64_t STREAM_BLOCK = 1'000'000;

enum StreamBlock
{
    FIRST_HOP_STREAMS,
    SECOND_HOP_STREAMS,
    SERVER_STREAMS,
    PHASE_STREAMS,
    WEARER_STREAMS,
    TRAINING_STREAMS,
    FURTHER_HOP_STREAMS, ///< two blocks for each wearer
};
} // namespace

Roster::Roster()
{
    static uint64_t simulations = 0;
    m_simulation = ++simulations;
}

Roster&
Roster::Get()
{
    return *SimulationSingleton<Roster>::Get();
}

int64_t
Roster::AssignStreams(int64_t stream)
{
    m_stream = stream;
    return GetHopStream(2 + 2 * MAX_WEARERS) - stream;
}

uint32_t
Roster::AddWearer()
{
    if (m_wearers == MAX_WEARERS)
    {
        Fail("a simulation has at most ", MAX_WEARERS, " wearers");
    }
    NS_LOG_INFO("wearer " << m_wearers);
    return m_wearers++;
}

int64_t
Roster::AddServer()
{
    return m_stream + SERVER_STREAMS * STREAM_BLOCK + 16 * int64_t{m_servers++};
}

int64_t
Roster::AddRateSource()
{
    return GetHopStream(m_sources++);
}

bool
Roster::AddStart(const Time& time)
{
    return m_starts.insert(time).second;
}

int64_t
Roster::GetHopStream(uint32_t number) const
{
    return m_stream + (number < 2 ? number : number - 2 + FURTHER_HOP_STREAMS) * STREAM_BLOCK;
}

int64_t
Roster::GetWearerStream(uint32_t user) const
{
    return m_stream + WEARER_STREAMS * STREAM_BLOCK + 64 * int64_t{user};
}

int64_t
Roster::GetPhaseStream() const
{
    return m_stream + PHASE_STREAMS * STREAM_BLOCK;
}

int64_t
Roster::GetTrainingStream() const
{
    return m_stream + TRAINING_STREAMS * STREAM_BLOCK;
}

} // namespace ns3::sew
