// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-run-limit.h"

#include "ns3/log.h"
#include "ns3/sew-control-loop.h"
#include "ns3/simulator.h"

#include <algorithm>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewRunLimit");

namespace
{
/// Simulated seconds. ns-3's clock overflows at nine times this.
constexpr double LONGEST_RUN = 1e9;
} // namespace

RunLimit::RunLimit(Options& options,
                   const Preset& preset,
                   const Population& population,
                   const std::vector<Wearer>& wearers,
                   const Time& origin)
    : m_wearers(wearers),
      m_origin(origin)
{
    const double length = Read(options, preset, population);
    if (length < 1e-6 || length > LONGEST_RUN)
    {
        Fail("--duration and --steps must give a run of 1 us to ", LONGEST_RUN, " s");
    }
    const double warmup = *options.GetQuantity("warmup", Dimension::TIME, "0s");
    if (warmup >= length)
    {
        Fail("--warmup would leave nothing of a run of ", length, " s");
    }
    m_warmup = FromSeconds(warmup);

    for (uint32_t user = 0; user < wearers.size(); ++user)
    {
        const Population::Member& member = population.GetMembers()[user];
        if (member.start >= length)
        {
            Fail(member.place, ": the wearer would start after the run's ", length, " s");
        }
        wearers[user].loop->SetLimit(m_steps, [this, user] { Done(user); });
        if (m_endsWithTraining && wearers[user].training)
        {
            m_awaited.insert(user);
            wearers[user].training->TraceConnectWithoutContext(
                "Ended",
                MakeBoundCallback(&RunLimit::TrainingEnded, this, user));
        }
        else if (m_steps != UINT64_MAX)
        {
            m_awaited.insert(user);
            if (member.stop <= length)
            {
                Simulator::Schedule(origin + FromSeconds(member.stop), &RunLimit::Done, this, user);
            }
        }
    }
    if (m_duration != Time::Max())
    {
        Simulator::Schedule(origin + m_duration, &RunLimit::End, this);
    }
}

double
RunLimit::Read(Options& options, const Preset& preset, const Population& population)
{
    // A limit that the user gives lifts the one that the preset or the script would have set.
    const bool given = options.IsGiven("steps") || options.IsGiven("duration");
    const bool usual =
        !given && options.GetText("steps").empty() && options.GetText("duration").empty();
    m_endsWithTraining =
        usual && std::any_of(m_wearers.begin(), m_wearers.end(), [](const Wearer& wearer) {
            return static_cast<bool>(wearer.training);
        });
    const auto fallback = [&](const char* option, const char* withTraining) {
        return !usual ? "" : m_endsWithTraining ? withTraining : preset.Get(option);
    };
    double seconds = INFINITY;
    if (!given || options.IsGiven("steps"))
    {
        m_steps = options.GetCount("steps", 1, 1e12, fallback("steps", "")).value_or(m_steps);
    }
    if (!given || options.IsGiven("duration"))
    {
        seconds = options.GetQuantity("duration", Dimension::TIME, fallback("duration", "10d"))
                      .value_or(seconds);
    }
    m_duration = seconds <= LONGEST_RUN ? FromSeconds(seconds) : m_duration;

    double stepsTake = 0;
    for (uint32_t user = 0; m_steps != UINT64_MAX && user < m_wearers.size(); ++user)
    {
        const Wearer& wearer = m_wearers[user];
        if (!wearer.glasses->Captures())
        {
            Fail("--steps would have no effect: at --fps=0 nothing is decided");
        }
        const Time step = wearer.loop->GetPeriod().IsZero() ? wearer.glasses->GetFrameInterval()
                                                            : wearer.loop->GetPeriod();
        const Population::Member& member = population.GetMembers()[user];
        stepsTake = std::max(
            stepsTake,
            std::min(member.stop, member.start + static_cast<double>(m_steps) * step.GetSeconds()));
    }
    return m_steps == UINT64_MAX ? seconds : std::min(seconds, stepsTake);
}

void
RunLimit::TrainingEnded(RunLimit* self,
                        uint32_t user,
                        const TrainingApplication::Account& /* account */)
{
    self->Done(user);
}

void
RunLimit::Done(uint32_t user)
{
    if (m_awaited.erase(user) > 0 && m_awaited.empty() && !m_end)
    {
        End();
    }
}

void
RunLimit::NoteEnd()
{
    NS_LOG_INFO("the run ends");
    m_end = Simulator::Now();
}

void
RunLimit::End()
{
    NoteEnd();
    for (const Wearer& wearer : m_wearers)
    {
        wearer.loop->Stop();
        wearer.glasses->StopCapturing();
    }
    Simulator::Stop(Time()); // after all else that ends at this very instant
}

double
RunLimit::GetProgress() const
{
    const auto decisions = static_cast<double>(m_wearers[0].controller->GetDecisions());
    return std::min(1.0,
                    std::max(decisions / static_cast<double>(m_steps),
                             ToSeconds(Simulator::Now() - m_origin) / ToSeconds(m_duration)));
}

} // namespace ns3::sew
