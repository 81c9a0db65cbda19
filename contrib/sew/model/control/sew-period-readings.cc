// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-period-readings.h"

#include "ns3/log.h"

#include <algorithm>
#include <utility>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewPeriodReadings");

void
PeriodReadings::SetDeployment(const Deployment& deployment)
{
    m_interval = deployment.frameInterval.GetDouble();
    m_periodFrames = std::max(1.0, deployment.controlPeriod.GetDouble() / m_interval);
    NS_LOG_INFO("a period has " << m_periodFrames << " frames");
    m_sureFrames = deployment.violationPeriod.IsZero()
                       ? INFINITY
                       : deployment.violationPeriod.GetDouble() / m_interval;
    // A frame on a dead link is found out when the queue is full, or when it times out.
    m_tailFrames = 1 + std::min<double>(deployment.places[Frame::WIFI] + 1,
                                        deployment.timeout.GetDouble() / m_interval);
}

void
PeriodReadings::Take(const Observation& observation, const QueueForecaster& queues)
{
    m_capacities.clear();
    for (const Rates& rates : observation.earlier)
    {
        m_capacities.push_back(queues.GetCapacities(observation.config, rates));
    }
    m_capacities.push_back(
        queues.GetCapacities(observation.config, {observation.wifi.bps, observation.cell.bps}));
    const Time passed = observation.time - std::exchange(m_last, observation.time);
    m_readingFrames = std::clamp(passed.GetDouble() / m_interval, 1.0, m_periodFrames) /
                      static_cast<double>(m_capacities.size());
    m_replay.resize(m_capacities.size());
    m_streak =
        GetLength() * m_periodFrames <= m_sureFrames + m_tailFrames ? m_streak + GetLength() : 0;
}

double
PeriodReadings::ExpectLength(double risk) const
{
    if (m_sureFrames >= m_periodFrames || risk < 1e-9)
    {
        return 1;
    }
    const double frames = m_sureFrames - std::expm1(-risk * (m_periodFrames - m_sureFrames)) / risk;
    return std::min(1.0, m_streak + frames / m_periodFrames);
}

const std::vector<OutlookTable::Reading>&
PeriodReadings::Replay(uint32_t config, const QueueForecaster& queues)
{
    double survival = 1; // the chance that no violation has ended the period yet
    for (size_t i = 0; i < m_capacities.size(); ++i)
    {
        auto& [forecast, share] = m_replay[i];
        forecast = queues.Predict(config, m_capacities[i]);
        double frames = m_readingFrames;
        if (m_sureFrames != INFINITY)
        {
            const double risk = std::clamp(forecast.risk, 1e-9, 1.0);
            const double calm = std::pow(1 - risk, m_readingFrames);
            if (static_cast<double>(i) * m_readingFrames > std::max(0.0, m_sureFrames - 0.5))
            {
                frames =
                    survival * (std::min(frames, (1 - calm) / risk) + (1 - calm) * m_tailFrames);
            }
            survival *= calm;
        }
        share = frames / m_periodFrames;
    }
    return m_replay;
}

} // namespace ns3::sew
