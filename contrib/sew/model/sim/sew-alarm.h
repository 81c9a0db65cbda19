// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/event-impl.h"
#include "ns3/ptr.h"
#include "ns3/sew-time.h"

#include <functional>

namespace ns3::sew
{

/**
 * A timer that is cheap to set again and again. It keeps one event object for life, and putting it
 * off costs the scheduler nothing until the earlier time comes.
 */
class Alarm
{
  public:
    using Handler = std::function<void(const Time& now)>;

    /// The handler gets the time at which it rings.
    explicit Alarm(Handler handler);
    ~Alarm();
    Alarm(const Alarm&) = delete;
    Alarm& operator=(const Alarm&) = delete;

    /// Rings at `when`, which is not before `now`, in place of any other time.
    void Set(const Time& now, const Time& when)
    {
        m_due = when.GetTimeStep();
        if (m_due < m_scheduled)
        {
            Schedule(now);
        }
    }

    /// It does not ring until it is set again.
    void Cancel()
    {
        m_due = NEVER;
    }

  private:
    class Event : public EventImpl
    {
      public:
        Alarm* alarm = nullptr;

      private:
        void Notify() override;
    };

    void Schedule(const Time& now);

    Handler m_handler;
    Ptr<EventImpl> m_event;
    int64_t m_due = NEVER;
    int64_t m_scheduled = NEVER; ///< the first time at which the event is known to run
};

} // namespace ns3::sew
