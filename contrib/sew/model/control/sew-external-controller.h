// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-controller.h"

#include <optional>

namespace ns3::sew
{

/// Leaves each decision to an agent outside the simulation, which pauses until it has answered.
class ExternalController : public Controller
{
  public:
    static TypeId GetTypeId();

    /// The observation that awaits an answer, if any.
    const std::optional<Observation>& GetQuestion() const
    {
        return m_question;
    }

    /// Gives the action for the open question. The simulation can then be run on.
    void Answer(Action action);

  private:
    bool IsReady(const Observation& observation) override;
    Action DoDecide(const Observation& observation) override;

    std::optional<Observation> m_question;
    std::optional<Action> m_answer;
};

} // namespace ns3::sew
