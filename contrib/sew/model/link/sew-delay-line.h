// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-link.h"

namespace ns3::sew
{

/// Holds messages that have left a link until they arrive. None overtakes another, even if the
/// delay has just been lowered.
class DelayLine
{
  public:
    /// The receiver gets each message when it arrives.
    explicit DelayLine(Link::Receiver receiver)
        : m_receiver(std::move(receiver)),
          m_alarm([this](const Time& now) { Arrive(now); })
    {
    }

    /// Without a delay or a message ahead, it arrives within this call.
    void Add(const Message& message, const Time& now, const Time& delay)
    {
        if (delay.IsZero() && m_travelling.empty())
        {
            m_receiver(message, now);
            return;
        }
        m_travelling.Push({now + delay, message});
        m_alarm.Set(now, std::max(now, m_travelling.front().first));
    }

    /// Nothing more arrives.
    void Stop()
    {
        m_alarm.Cancel();
    }

  private:
    void Arrive(const Time& now)
    {
        const Message message = m_travelling.front().second;
        m_travelling.pop_front();
        if (!m_travelling.empty())
        {
            m_alarm.Set(now, std::max(now, m_travelling.front().first));
        }
        m_receiver(message, now);
    }

    Link::Receiver m_receiver;
    Ring<std::pair<Time, Message>> m_travelling; ///< with their times of arrival
    Alarm m_alarm;
};

} // namespace ns3::sew
