// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-controller.h"

#include <array>

namespace ns3::sew
{

/**
 * What frames would meet in a configuration, with the queues that they and others cause. It takes
 * every wearer to do the same, so that what it calls safe is safe for all at once.
 */
class QueueForecaster
{
  public:
    QueueForecaster() = default;

    /// With empty queues.
    explicit QueueForecaster(const Controller::Context& context);

    /// Takes a changed set-up, and keeps what the queues hold.
    void SetContext(const Controller::Context& context);

    /// Takes the background load on the phone and the cloud.
    void SetLoads(const Load& phone, const Load& cloud);

    /// The hops' capacities, from the rates that were measured while this configuration was in use.
    Rates GetCapacities(uint32_t config, const Rates& measured) const;

    /// A frame's lot once the queues have settled.
    Forecast Predict(uint32_t config, const Rates& capacities) const;

    /// Lets so many frames pass, and keeps what they leave in the queues. Returns their lot.
    Forecast Advance(uint32_t config, const Rates& capacities, double frames);

    /// Whether Advance has left anything in a queue.
    bool HasBacklog() const
    {
        return !m_idle;
    }

    /**
     * The violations, in periods, that the queues as they are now add to the settled risks, if the
     * next period is spent in one configuration and those after it in another. It is negative if
     * queues that are still empty put off an overload.
     */
    double GetToll(uint32_t config,
                   uint32_t then,
                   const Rates& capacities,
                   double periodFrames) const;

    /// A quick test for hops that would be too slow at twice their capacity.
    bool IsHopeless(uint32_t config, const Rates& capacities) const
    {
        const Rates& least = m_plans[config - 1].least;
        return 2 * capacities.wifi < least.wifi || 2 * capacities.cell < least.cell;
    }

    /// Whether the configuration meets other wearers or background load, which are approximated.
    bool IsShared(uint32_t config) const
    {
        return m_plans[config - 1].shared;
    }

  private:
    /// Work is in bits on a hop, and otherwise in steps of ns-3's clock, as all times are here.
    using Work = std::array<double, Frame::STAGE_COUNT>;

    /// What the rates do not change.
    struct Plan
    {
        Rates traffic;     ///< of one wearer, in bit/s
        Work work{};       ///< a frame's, with its share of the others'
        Rates least{};     ///< that meet the deadline, if the other hop takes no time
        double chance = 0; ///< that random delays exceed t is chance exp(-t / scale)
        double scale = 0;
        double certain = 0;    ///< the cloud's time, if it is constant
        double crowdedOut = 0; ///< the share that background load leaves no room for on the phone
        double slowestDevice = 0;
        bool shared = false;

        /// The share of frames that violate, while the time to spare moves evenly between these.
        double GetLateShare(double slack, double lastSlack) const;
    };

    /// What so many frames meet, and what they leave.
    struct Course
    {
        double risk = 0;
        Work backlog{};
    };

    Rates GetShares(const Plan& plan, const Rates& capacities) const;
    double GetSlack(const Plan& plan, const Passage& passage) const;
    Course Follow(uint32_t config,
                  const Rates& capacities,
                  const Work& backlog,
                  double frames) const;

    Ptr<const CostModel> m_model;
    std::shared_ptr<const FrameForecaster> m_frames;
    std::vector<Plan> m_plans;
    Work m_backlog{};
    bool m_idle = true; ///< there is no backlog
    Rates m_others;     ///< the other wearers on each hop
    double m_interval = 0;
    double m_deadline = 0;
};

} // namespace ns3::sew
