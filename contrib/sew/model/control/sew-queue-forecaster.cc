// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-queue-forecaster.h"

#include "ns3/log.h"
#include "ns3/sew-time.h"

#include <algorithm>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewQueueForecaster");

namespace
{
/// Frames enough for any queue to settle.
constexpr double FOR_EVER = 1e12;

/// The first two moments of a sum of delays, each of which is exponential with some chance.
struct Delays
{
    void Add(double chance, double scale)
    {
        square += 2 * chance * scale * (scale + mean);
        mean += chance * scale;
    }

    double mean = 0;
    double square = 0;
};
} // namespace

QueueForecaster::QueueForecaster(const Controller::Context& context)
{
    SetContext(context);
}

void
QueueForecaster::SetContext(const Controller::Context& context)
{
    m_model = context.model;
    m_frames = context.forecaster;
    const Deployment& deployment = m_frames->GetDeployment();
    NS_LOG_INFO(this << (m_idle ? " has empty queues" : " keeps its backlog"));
    m_plans.resize(m_model->GetProfile().GetCount());
    m_others = {deployment.wifiWearers - 1.0, deployment.cellWearers - 1.0};
    m_interval = deployment.frameInterval.GetDouble();
    m_deadline = m_model->GetDeadline().GetDouble();
    SetLoads({}, {});
}

void
QueueForecaster::SetLoads(const Load& phone, const Load& cloud)
{
    const Deployment& deployment = m_frames->GetDeployment();
    const double wearers = deployment.cloudWearers;
    const double workers = deployment.cloudWorkers;
    for (uint32_t config = 1; config <= m_plans.size(); ++config)
    {
        const Split& split = m_model->GetProfile().At(config);
        const Passage passage = m_frames->GetPassage(config, INFINITY, INFINITY);
        const double onPhone = passage.phone / std::max(1e-3, 1 - phone.share);
        const double inCloud = passage.cloud * wearers / workers / std::max(1e-3, 1 - cloud.share);
        const Rates bits{8.0 * split.toPhoneBytes, 8.0 * split.toCloudBytes};
        // A slow device drops frames, which spares the stages after it.
        const double wifiGap = std::max(m_interval, passage.glasses);
        const double cellGap = std::max(wifiGap, onPhone);
        Plan plan{{StepsPerSecond() * bits.wifi / wifiGap, StepsPerSecond() * bits.cell / cellGap},
                  {passage.glasses, bits.wifi, onPhone, bits.cell, inCloud}};
        const double spare = std::max(1.0, m_deadline - passage.fixed) / StepsPerSecond();
        plan.least = {bits.wifi / spare, bits.cell / spare};
        plan.slowestDevice = std::max({passage.glasses, onPhone, inCloud});
        Delays delays;
        if (passage.phone > 0 && phone.share > 0)
        {
            // As in M/M/1, in the time that our own frames leave.
            const double load =
                std::min(0.99, phone.share / std::max(1e-3, 1 - passage.phone / wifiGap));
            const double wait = phone.jobSeconds * StepsPerSecond() / (1 - load);
            delays.Add(load, wait);
            plan.crowdedOut = load * std::exp(-wifiGap * deployment.places[Frame::PHONE] / wait);
        }
        if (passage.cloud > 0)
        {
            // After Allen and Cunneen. A camera's frames come evenly, and many cameras' less so.
            const double own = passage.cloud * wearers / workers / cellGap;
            const double load = std::min(0.99, own + cloud.share);
            const double crowding = (wearers - 1) / wearers;
            const double met = std::min(
                load,
                cloud.share +
                    own * (crowding + (deployment.cloudVaries ? std::pow(load, 2) / wearers : 0)));
            const double spread =
                deployment.cloudVaries ? 1 - load / 2 : crowding * (1 - load) * 0.5;
            const double work =
                cloud.share * cloud.jobSeconds * StepsPerSecond() + own * passage.cloud * spread;
            delays.Add(std::pow(met, std::sqrt(2 * workers + 2) - 1),
                       work / (load * workers * (1 - load)));
            delays.Add(deployment.cloudVaries ? 1 : 0, passage.cloud);
            plan.certain = deployment.cloudVaries ? 0 : passage.cloud;
        }
        plan.scale = delays.mean > 0 ? delays.square / (2 * delays.mean) : 0;
        plan.chance = delays.mean > 0 ? delays.mean / plan.scale : 0;
        plan.shared = (split.toPhoneBytes > 0 && m_others.wifi > 0) ||
                      (split.toCloudBytes > 0 && m_others.cell > 0) ||
                      (passage.phone > 0 && phone.share > 0) ||
                      (passage.cloud > 0 && (cloud.share > 0 || wearers > 1));
        m_plans[config - 1] = plan;
    }
}

Rates
QueueForecaster::GetCapacities(uint32_t config, const Rates& measured) const
{
    const Rates others = m_frames->GetDeployment().trueRates ? Rates() : m_others;
    const Rates& traffic = m_plans[config - 1].traffic;
    return {measured.wifi + others.wifi * std::min(measured.wifi, traffic.wifi),
            measured.cell + others.cell * std::min(measured.cell, traffic.cell)};
}

Forecast
QueueForecaster::Predict(uint32_t config, const Rates& capacities) const
{
    const Plan& plan = m_plans[config - 1];
    const Rates shares = GetShares(plan, capacities);
    const Passage passage = m_frames->GetPassage(config, shares.wifi, shares.cell);
    Forecast forecast = m_frames->GetCosts(config, passage);
    const double slack = GetSlack(plan, passage);
    forecast.overloaded = std::max({plan.slowestDevice, passage.wifi, passage.cell}) > m_interval;
    forecast.risk =
        forecast.overloaded && slack >= 0
            ? Follow(config, capacities, {}, FOR_EVER).risk
            : m_frames->AddSizeRisk(config, passage, slack, plan.GetLateShare(slack, slack));
    return forecast;
}

Forecast
QueueForecaster::Advance(uint32_t config, const Rates& capacities, double frames)
{
    Forecast forecast = Predict(config, capacities);
    if (!m_idle || forecast.overloaded)
    {
        const Course course = Follow(config, capacities, m_backlog, frames);
        m_backlog = course.backlog;
        m_idle = m_backlog == Work{};
        forecast.risk = course.risk;
    }
    return forecast;
}

double
QueueForecaster::GetToll(uint32_t config,
                         uint32_t then,
                         const Rates& capacities,
                         double periodFrames) const
{
    constexpr double LATER_PERIODS = 20;
    const Course first = Follow(config, capacities, m_backlog, periodFrames);
    const Course later = Follow(then, capacities, first.backlog, LATER_PERIODS * periodFrames);
    return first.risk - Predict(config, capacities).risk +
           LATER_PERIODS * (later.risk - Predict(then, capacities).risk);
}

double
QueueForecaster::Plan::GetLateShare(double slack, double lastSlack) const
{
    const auto tail = [this](double time) {
        return chance == 0 ? 0 : chance * std::exp(-time / scale);
    };
    const auto integral = [&](double time) {
        return scale * tail(std::max(0.0, time)) + std::max(0.0, -time);
    };
    const double late = std::abs(slack - lastSlack) >= 1
                            ? (integral(lastSlack) - integral(slack)) / (slack - lastSlack)
                        : slack < 0 ? 1
                                    : tail(slack);
    return std::clamp(late + (1 - late) * crowdedOut, 0.0, 1.0);
}

Rates
QueueForecaster::GetShares(const Plan& plan, const Rates& capacities) const
{
    const auto share = [](double capacity, double others, double traffic) {
        return others == 0 ? capacity
                           : std::max(capacity - others * traffic, capacity / (others + 1));
    };
    return {share(capacities.wifi, m_others.wifi, plan.traffic.wifi),
            share(capacities.cell, m_others.cell, plan.traffic.cell)};
}

double
QueueForecaster::GetSlack(const Plan& plan, const Passage& passage) const
{
    return m_deadline - passage.fixed - passage.transfers - plan.certain;
}

QueueForecaster::Course
QueueForecaster::Follow(uint32_t config,
                        const Rates& capacities,
                        const Work& backlog,
                        double frames) const
{
    // Each queue is a fluid. It gains the work of the frames that get so far, and loses what its
    // stage does between two captures.
    const Plan& plan = m_plans[config - 1];
    const Rates shares = GetShares(plan, capacities);
    const auto speedOf = [](double rate) { return std::clamp(rate, 1.0, 1e18) / StepsPerSecond(); };
    const Work speeds{1, speedOf(shares.wifi), 1, speedOf(shares.cell), 1};
    const Deployment& deployment = m_frames->GetDeployment();
    const double timeout = deployment.timeout.GetDouble();
    Course course;
    double firstWait = 0; // in all queues together
    double lastWait = 0;
    double moving = 0;  // frames until the wait stops changing
    double passing = 1; // frames that reach a stage, for each that is captured
    double kept = 1;    // the share that finds room once the wait has stopped changing
    for (size_t stage = 0; stage < Frame::STAGE_COUNT; ++stage)
    {
        const double work = plan.work[stage];
        const double speed = speeds[stage];
        const double done = speed * m_interval;
        const double first = std::min(backlog[stage], speed * timeout);
        const double full =
            std::clamp(deployment.places[stage] * work - done / 2, 0.0, speed * timeout);
        const double growth = passing * work - done;
        const double last = growth > 0 ? std::min(first + frames * growth, full)
                                       : std::max(first + frames * growth, 0.0);
        course.backlog[stage] = last;
        if (work > 0)
        {
            firstWait += first / speed;
            lastWait += last / speed;
            moving = last == first ? moving : std::max(moving, (last - first) / growth);
            // Without a queue, a stage is idle from the end of one frame until the next arrives.
            const double most = deployment.places[stage] == 0 && growth > 0
                                    ? passing / std::ceil(passing * work / done)
                                    : done / work;
            passing = std::min(passing + std::max(0.0, first - last) / (work * frames), most);
            kept = growth > 0 && last == full ? std::min(kept, passing) : kept;
        }
    }
    const Passage passage = m_frames->GetPassage(config, shares.wifi, shares.cell);
    const double slack = GetSlack(plan, passage);
    const double settled = 1 - kept * (1 - plan.GetLateShare(slack - lastWait, slack - lastWait));
    const double early = frames == FOR_EVER ? 0 : std::min(1.0, moving / frames);
    course.risk =
        slack < 0
            ? 1
            : settled + early * (plan.GetLateShare(slack - firstWait, slack - lastWait) - settled);
    course.risk = m_frames->AddSizeRisk(config, passage, slack, course.risk);
    return course;
}

} // namespace ns3::sew
