// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-frame-ledger.h"

#include "ns3/sew-error.h"

#include <utility>

namespace ns3::sew
{

NS_OBJECT_ENSURE_REGISTERED(FrameLedger);

TypeId
FrameLedger::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::sew::FrameLedger")
            .SetParent<Object>()
            .SetGroupName("Sew")
            .AddConstructor<FrameLedger>()
            .AddAttribute(
                "Timeout",
                "A frame that is unfinished after this long is dropped, and work on it stops.",
                TimeValue(Seconds(1)),
                MakeTimeAccessor(&FrameLedger::m_timeout),
                MakeTimeChecker(MicroSeconds(1)))
            .AddTraceSource("Frame",
                            "A frame has ended, and so have all before it.",
                            MakeTraceSourceAccessor(&FrameLedger::m_frameTrace),
                            "ns3::sew::FrameLedger::FrameCallback")
            .AddTraceSource("Overhead",
                            "Energy or 5G bytes have been spent on no frame, as on a probe.",
                            MakeTraceSourceAccessor(&FrameLedger::m_overheadTrace),
                            "ns3::sew::FrameLedger::OverheadCallback");
    return tid;
}

void
FrameLedger::Setup(uint32_t user, Ptr<const CostModel> model)
{
    if (model->GetDeadline() > m_timeout)
    {
        Fail("--deadline is longer than the ",
             m_timeout.GetSeconds(),
             " s after which a frame is dropped; raise --timeout too");
    }
    m_user = user;
    m_model = model;
}

OpenFrame&
FrameLedger::Open(uint32_t config, const Time& now)
{
    if (m_frames.full())
    {
        m_frames.set_capacity(std::max<size_t>(2, 2 * m_frames.capacity()));
    }
    m_frames.push_back();
    OpenFrame& frame = m_frames.back();
    frame.id = m_nextId++;
    frame.user = m_user;
    frame.config = config;
    frame.captured = now;
    frame.radioJoules = frame.overheadJoules = std::exchange(m_unbookedJoules, 0);
    return frame;
}

void
FrameLedger::Send(OpenFrame& frame,
                  Frame::Stage hop,
                  Link& link,
                  Message::Kind kind,
                  uint32_t bytes,
                  const Time& now)
{
    frame.Enter(hop, now);
    if (!link.Send({kind, bytes, frame.id, GetExpiry(frame)}))
    {
        Close(frame, hop == Frame::WIFI ? Frame::WIFI_QUEUE : Frame::CELL_QUEUE, now);
    }
}

void
FrameLedger::SendResult(OpenFrame& frame,
                        Frame::Stage hop,
                        Link& link,
                        uint32_t bytes,
                        const Time& now)
{
    if (bytes == 0)
    {
        Close(frame, Frame::COMPLETED, now);
    }
    else
    {
        Send(frame, hop, link, Message::RESULT, bytes, now);
    }
}

void
FrameLedger::Close(OpenFrame& frame, Frame::Outcome outcome, const Time& now)
{
    frame.Settle(now);
    frame.m_closed = true;
    frame.outcome = outcome;
    Judge(frame, Frame::Violates(outcome, frame.age, m_model->GetDeadline()));
    if (!frame.m_scored)
    {
        Score(frame);
        if (frame.violated && m_violationWatcher)
        {
            m_violationWatcher(now);
        }
    }
    while (!m_frames.empty() && m_frames.front().m_closed)
    {
        m_frameTrace(m_frames.front());
        m_frames.pop_front();
    }
}

void
FrameLedger::CloseAll(Frame::Outcome outcome, const Time& now)
{
    while (!m_frames.empty())
    {
        Close(m_frames.front(), outcome, now);
    }
}

void
FrameLedger::ChargeOverhead(const Time& start, double joules, uint32_t cellBytes)
{
    if (OpenFrame* newest = Find(m_nextId - 1))
    {
        newest->radioJoules += joules;
        newest->overheadJoules += joules;
    }
    else
    {
        m_unbookedJoules += joules;
    }
    const Overhead overhead{start, joules, m_model->GetOverheadCost(joules, cellBytes)};
    m_period.costSum += overhead.cost;
    m_overheadTrace(overhead);
}

FrameLedger::Period
FrameLedger::TakePeriod(const Time& now)
{
    // An overdue frame is scored now, so that the action which caused it gets the blame.
    for (OpenFrame& frame : m_frames)
    {
        if (!frame.m_scored &&
            Frame::Violates(Frame::IN_FLIGHT, now - frame.captured, m_model->GetDeadline()))
        {
            frame.Settle(now);
            Judge(frame, true);
            Score(frame);
        }
    }
    // Overhead waits for a period that has a frame to bear it.
    return m_period.frames == 0 ? Period() : std::exchange(m_period, {});
}

void
FrameLedger::SetViolationWatcher(std::function<void(const Time&)> watcher)
{
    m_violationWatcher = std::move(watcher);
}

void
FrameLedger::DoDispose()
{
    m_violationWatcher = nullptr;
    Object::DoDispose();
}

void
FrameLedger::Judge(OpenFrame& frame, bool violated) const
{
    frame.violated = violated;
    frame.cost =
        m_model->GetFrameCost(frame.config, frame.GetJoules() - frame.overheadJoules, violated);
}

void
FrameLedger::Score(OpenFrame& frame)
{
    frame.m_scored = true;
    ++m_period.frames;
    m_period.violations += frame.violated ? 1 : 0;
    if (frame.config != m_chosenConfig)
    {
        ++m_period.strayFrames;
        m_period.strayViolations += frame.violated ? 1 : 0;
    }
    m_period.costSum += frame.cost;
    m_period.lastStages = frame.stages;
}

} // namespace ns3::sew
