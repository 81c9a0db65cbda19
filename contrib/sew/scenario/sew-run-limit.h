// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-population.h"
#include "ns3/sew-preset.h"
#include "ns3/sew-training-application.h"

namespace ns3::sew
{

/// Ends a scenario: after --duration, after each wearer's --steps, or once all training is done.
class RunLimit
{
  public:
    /// Reads the options and schedules the end. The run starts at `origin`. The wearers must
    /// outlive it.
    RunLimit(Options& options,
             const Preset& preset,
             const Population& population,
             const std::vector<Wearer>& wearers,
             const Time& origin);

    /// Time::Max() if there is no such limit.
    const Time& GetDuration() const
    {
        return m_duration;
    }

    /// UINT64_MAX if there is no such limit.
    uint64_t GetSteps() const
    {
        return m_steps;
    }

    /// The time that the summary leaves out.
    const Time& GetWarmup() const
    {
        return m_warmup;
    }

    /// Whether the duration only bounds a run that ends with its training.
    bool EndsWithTraining() const
    {
        return m_endsWithTraining;
    }

    /// Known once it has come.
    const std::optional<Time>& GetEnd() const
    {
        return m_end;
    }

    /// For a script that has stopped the simulator itself.
    void NoteEnd();

    /// How much of the run is done, from 0 to 1.
    double GetProgress() const;

  private:
    /// Returns the run's length in seconds.
    double Read(Options& options, const Preset& preset, const Population& population);
    static void TrainingEnded(RunLimit* self,
                              uint32_t user,
                              const TrainingApplication::Account& account);
    void Done(uint32_t user);
    void End();

    const std::vector<Wearer>& m_wearers;
    Time m_origin;
    Time m_duration = Time::Max();
    uint64_t m_steps = UINT64_MAX;
    Time m_warmup;
    bool m_endsWithTraining = false;
    std::set<uint32_t> m_awaited; ///< the wearers who have steps or training left
    std::optional<Time> m_end;
};

} // namespace ns3::sew
