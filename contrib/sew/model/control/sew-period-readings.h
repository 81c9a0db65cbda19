// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-outlook-table.h"
#include "ns3/sew-queue-forecaster.h"

namespace ns3::sew
{

/// The hops' capacities through the period that has ended, to be replayed for any configuration.
class PeriodReadings
{
  public:
    /// At first, and whenever it has changed.
    void SetDeployment(const Deployment& deployment);

    /// Starts on the period that has just ended.
    void Take(const Observation& observation, const QueueForecaster& queues);

    /// In order; there is at least one.
    const std::vector<Rates>& GetCapacities() const
    {
        return m_capacities;
    }

    /// The frames of a period that runs its full length.
    double GetPeriodFrames() const
    {
        return m_periodFrames;
    }

    /// The frames between two readings.
    double GetReadingFrames() const
    {
        return m_readingFrames;
    }

    /// The period's share of a full one.
    double GetLength() const
    {
        return m_readingFrames * static_cast<double>(m_capacities.size()) / m_periodFrames;
    }

    /// The share of a full period that is to be expected where frames have this risk. Short
    /// periods that have just passed count too, so that waiting for a link does not go on for ever.
    double ExpectLength(double risk) const;

    /// What the period would have been in a configuration. It is valid until the next call.
    const std::vector<OutlookTable::Reading>& Replay(uint32_t config,
                                                     const QueueForecaster& queues);

  private:
    double m_interval = 1; ///< between frames, in steps of ns-3's clock
    double m_periodFrames = 1;
    double m_sureFrames = INFINITY; ///< after so many, a violation ends the period
    double m_tailFrames = 0;        ///< that are captured before that takes effect
    double m_streak = 0;       ///< the length of the periods that it has ended at once, in a row
    Time m_last = Time::Max(); ///< the end of the period before
    double m_readingFrames = 1;
    std::vector<Rates> m_capacities;
    std::vector<OutlookTable::Reading> m_replay;
};

} // namespace ns3::sew
