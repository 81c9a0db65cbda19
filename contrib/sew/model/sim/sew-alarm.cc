// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-alarm.h"

#include "ns3/simulator.h"

namespace ns3::sew
{

Alarm::Alarm(Handler handler)
    : m_handler(std::move(handler))
{
    const auto event = Create<Event>();
    event->alarm = this;
    m_event = event;
}

Alarm::~Alarm()
{
    m_event->Cancel();
}

void
Alarm::Schedule(const Time& now)
{
    m_scheduled = m_due;
    Simulator::Schedule(Time(m_due - now.GetTimeStep()), m_event);
}

void
Alarm::Event::Notify()
{
    const Time now = Simulator::Now();
    if (now.GetTimeStep() != alarm->m_scheduled)
    {
        return; // left behind when the alarm was brought forward
    }
    alarm->m_scheduled = NEVER;
    if (alarm->m_due == now.GetTimeStep())
    {
        alarm->m_due = NEVER;
        try
        {
            alarm->m_handler(now);
        }
        catch (...)
        {
            Unref(); // the scheduler's reference, which it will not live to release
            throw;
        }
    }
    else if (alarm->m_due != NEVER)
    {
        alarm->Schedule(now);
    }
}

} // namespace ns3::sew
