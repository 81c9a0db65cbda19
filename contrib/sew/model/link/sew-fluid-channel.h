// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-alarm.h"
#include "ns3/sew-rate-source.h"

#include <boost/intrusive/set.hpp>

namespace ns3::sew
{

/**
 * Divides a rate in equal parts among the flows under way. It counts the bits that each flow has
 * been served since the channel was last idle, so a flow costs O(log flows) and one event.
 */
class FluidChannel : public SimpleRefCount<FluidChannel>
{
  public:
    /// One transfer's place on the channel. Its owner keeps it alive until it has ended.
    class Flow
    {
      public:
        /// Hears that the flow has left the channel, and what share of it was still to be sent.
        std::function<void(const Time& now, double left)> ended;

      private:
        friend class FluidChannel;
        using Hook = boost::intrusive::set_member_hook<
            boost::intrusive::link_mode<boost::intrusive::normal_link>>;

        double m_bits = 0;
        double m_finish = 0; ///< the service at which it is done
        int64_t m_expiry = 0;
        Hook m_finishHook;
        Hook m_expiryHook;
    };

    /// The channel towards the glasses is given the one `up`, whose traffic a recording lets it
    /// feel.
    explicit FluidChannel(Ptr<RateSource> source, Ptr<FluidChannel> up = nullptr);
    ~FluidChannel();

    /// Starts a flow, which leaves at `expiry` if it is not done by then.
    void Add(Flow& flow, uint32_t bytes, const Time& now, const Time& expiry);

    /// The share of a flow that is still to be sent.
    double GetLeft(const Flow& flow, const Time& now);

    /// Takes a flow off without telling it. Returns the share of it that was still to be sent.
    double Remove(Flow& flow, const Time& now);

    /// Forgets all flows, so that their owners can go.
    void Clear();

    const Ptr<RateSource>& GetSource() const
    {
        return m_source;
    }

  private:
    template <auto Key>
    struct Less
    {
        bool operator()(const Flow& a, const Flow& b) const
        {
            return a.*Key < b.*Key;
        }
    };

    template <auto Key, Flow::Hook Flow::*Hook>
    using Order = boost::intrusive::multiset<Flow,
                                             boost::intrusive::member_hook<Flow, Flow::Hook, Hook>,
                                             boost::intrusive::compare<Less<Key>>>;

    double GetBits(uint32_t bytes, int64_t now);
    void Serve(int64_t now);
    void Plan(const Time& now);
    void Wake(const Time& now);

    Ptr<RateSource> m_source;
    Ptr<FluidChannel> m_up;
    RateSource::Cursor m_cursor;
    Order<&Flow::m_finish, &Flow::m_finishHook> m_byFinish;
    Order<&Flow::m_expiry, &Flow::m_expiryHook> m_byExpiry;
    double m_service = 0;
    int64_t m_servedUntil = 0;
    bool m_finishing = false; ///< whether the alarm is for the first of m_byFinish
    Alarm m_alarm;
};

} // namespace ns3::sew
