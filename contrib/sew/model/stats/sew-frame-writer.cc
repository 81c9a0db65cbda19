// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-frame-writer.h"

#include "ns3/log.h"

#include <algorithm>
#include <charconv>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewFrameWriter");

namespace
{
constexpr size_t LONGEST_ROW = 400;

/// Writes units / 10^DECIMALS without trailing zeros, and a comma. Floating-point formatting would
/// take longer than simulating the frame.
template <int DECIMALS>
char*
PutFixed(char* at, uint64_t units)
{
    uint64_t scale = 1;
    for (int i = 0; i < DECIMALS; ++i)
    {
        scale *= 10;
    }
    at = std::to_chars(at, at + 20, units / scale).ptr;
    if (units % scale != 0)
    {
        char* const point = at;
        at = std::to_chars(at, at + 20, scale + units % scale).ptr;
        *point = '.';
        while (at[-1] == '0')
        {
            --at;
        }
    }
    *at = ',';
    return at + 1;
}

uint64_t
Nanoseconds(const Time& time)
{
    const double perStep = 1e9 / StepsPerSecond();
    return perStep == 1 ? time.GetTimeStep()
                        : RoundSteps(perStep * static_cast<double>(time.GetTimeStep()));
}
} // namespace

FrameWriter::FrameWriter(const std::filesystem::path& path, Time origin)
    : m_file(path),
      m_origin(std::move(origin)),
      m_buffer(64 << 10, '\0')
{
    NS_LOG_INFO("writing " << path);
    m_file.Write("frame,user,time_s,config,sew_ms,wifi_ms,phone_ms,cell_ms,cloud_ms,latency_ms,"
                 "energy_mj,outcome\n");
}

void
FrameWriter::Add(const Frame& frame)
{
    m_newest.resize(std::max<size_t>(m_newest.size(), frame.user + 1));
    AddLast(frame.user, 0);
    m_newest[frame.user] = frame;
}

void
FrameWriter::AddLast(uint32_t user, double overheadJoules)
{
    if (user < m_newest.size() && m_newest[user])
    {
        auto& frame = m_newest[user];
        frame->radioJoules += overheadJoules;
        Write(*frame);
        frame.reset();
    }
}

void
FrameWriter::Write(const Frame& frame)
{
    if (m_used + LONGEST_ROW > m_buffer.size())
    {
        Finish();
    }
    char* at = m_buffer.data() + m_used;
    at = PutFixed<0>(at, frame.id);
    at = PutFixed<0>(at, frame.user);
    at = PutFixed<9>(at, Nanoseconds(frame.captured - m_origin));
    at = PutFixed<0>(at, frame.config);
    for (const Time& stage : frame.stages)
    {
        at = PutFixed<6>(at, Nanoseconds(stage));
    }
    if (frame.outcome == Frame::COMPLETED)
    {
        at = PutFixed<6>(at, Nanoseconds(frame.age));
    }
    else
    {
        *at++ = ',';
    }
    at = PutFixed<9>(at, RoundSteps(frame.GetJoules() * 1e12));
    const std::string_view outcome = Frame::OUTCOME_NAMES[frame.outcome];
    at = std::copy(outcome.begin(), outcome.end(), at);
    *at++ = '\n';
    m_used = at - m_buffer.data();
}

AtomicFile&
FrameWriter::Finish()
{
    m_file.Write({m_buffer.data(), m_used});
    m_used = 0;
    return m_file;
}

} // namespace ns3::sew
