// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-q-learning-controller.h"

#include "ns3/boolean.h"
#include "ns3/double.h"
#include "ns3/log.h"
#include "ns3/sew-attributes.h"
#include "ns3/sew-compat.h"

#include <nlohmann/json.hpp>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewQLearningController");
NS_OBJECT_ENSURE_REGISTERED(QLearningController);

TypeId
QLearningController::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::sew::QLearningController")
            .SetParent<LearningController>()
            .SetGroupName("Sew")
            .AddConstructor<QLearningController>()
            .AddAttribute("Epsilon",
                          "The chance of a random action.",
                          DoubleValue(0.02),
                          MakeDoubleAccessor(&QLearningController::m_epsilon),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("Gamma",
                          "The discount factor.",
                          DoubleValue(0.99),
                          MakeDoubleAccessor(&QLearningController::m_gamma),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("LearningRate",
                          "1 / visits of the state and action, or exp(-step / DecaySteps).",
                          EnumValue(VISITS),
                          EnumAccessor(&QLearningController::m_schedule),
                          MakeEnumChecker(VISITS, "visits", EXPONENTIAL, "exponential"))
            .AddAttribute("DecaySteps",
                          "Steps in which the exponential rate falls by a factor of e.",
                          DoubleValue(50'000),
                          AnyTime(MakeDoubleAccessor(&QLearningController::m_decaySteps)),
                          MakeDoubleChecker<double>(1, 1e15))
            .AddAttribute("MinRate",
                          "The floor of the exponential rate.",
                          DoubleValue(0.001),
                          MakeDoubleAccessor(&QLearningController::m_minRate),
                          MakeDoubleChecker<double>(0, 1))
            .AddAttribute("WarmStart",
                          "Start a new state's values from the cost formula, and not from zero.",
                          BooleanValue(false),
                          BeforeRun(MakeBooleanAccessor(&QLearningController::m_warmStart)),
                          MakeBooleanChecker());
    return tid;
}

bool
QLearningController::IsRandom() const
{
    return !IsFrozen();
}

int64_t
QLearningController::AssignStreams(int64_t stream)
{
    return m_random.AssignStreams(stream);
}

void
QLearningController::Save(nlohmann::json& knowledge) const
{
    knowledge["steps"] = m_steps;
    if (m_warmStart)
    {
        knowledge["warm_start"] = true;
    }
    m_table.Save(knowledge);
}

void
QLearningController::Load(const nlohmann::json& knowledge)
{
    m_steps = knowledge.at("steps");
    m_decayed = std::exp(-static_cast<double>(m_steps) / m_decaySteps);
    // Beside its values, a new state at zero would lure the agent.
    m_warmStart = knowledge.value("warm_start", false) || m_warmStart;
    m_table.Load(knowledge);
}

void
QLearningController::DoUpdate()
{
    if (m_table.GetSize() == 0) // or else its values mean something only with its bins
    {
        m_table = QTable(GetContext());
    }
    m_actions = GetContext().model->GetChoices();
    m_actions.insert(m_actions.begin(), 0);
    m_decayed = std::exp(-static_cast<double>(m_steps) / m_decaySteps);
    m_decayFactor = std::exp(-1 / m_decaySteps);
}

Action
QLearningController::DoDecide(const Observation& observation)
{
    if (m_last && observation.frames == 0)
    {
        return Action::Keep(); // the last action has no score yet
    }
    const size_t fresh = m_table.GetSize();
    const size_t row = m_table.Find(observation);
    if (IsFrozen())
    {
        m_last.reset(); // in case it is thawed
        return ChooseFrozen(row);
    }
    if (m_warmStart && row == fresh)
    {
        Estimate(row, observation);
    }
    const uint32_t action = m_last ? LearnAndChoose(*m_last, observation.cost, row) : Choose(row);
    m_last = row + action;
    return Action::Select(action);
}

void
QLearningController::Estimate(size_t row, const Observation& observation)
{
    const CostModel& model = *GetContext().model;
    const auto costOf = [&](uint32_t config) {
        const Forecast forecast = Predict(config, observation);
        return forecast.cost + model.GetViolationCost() * forecast.risk;
    };
    // The future is priced alike in every state, as if it were spent in the fallback. That is
    // seldom too low, so an action that has not been tried does not lure the agent.
    const double future = m_gamma * costOf(model.GetFallback()) / std::max(1e-4, 1 - m_gamma);
    m_table[row].q = costOf(observation.config) + future;
    for (uint32_t config = 1; config < m_table.GetActionCount(); ++config)
    {
        m_table[row + config].q = costOf(config) + model.GetReconfigurationCost() + future;
    }
}

uint32_t
QLearningController::LearnAndChoose(size_t last, double cost, size_t row)
{
    Learn(last, cost, LeastCost(row));
    return Choose(row);
}

void
QLearningController::Learn(size_t entry, double cost, double next)
{
    auto& [q, visits] = m_table[entry];
    ++visits;
    const double worth = m_warmStart ? 10 : 0; // in visits, of the value that it started from
    const double rate = m_schedule == VISITS ? 1 / (static_cast<double>(visits) + worth)
                                             : std::max(m_minRate, m_decayed / (1 + worth));
    q += rate * (cost + m_gamma * next - q);
    ++m_steps;
    m_decayed = m_decayed > 1e-300 ? m_decayed * m_decayFactor : 0; // denormals are slow
}

double
QLearningController::LeastCost(size_t row)
{
    double least = INFINITY;
    for (const uint32_t action : m_actions)
    {
        least = std::min(least, m_table[row + action].q);
    }
    return least;
}

uint32_t
QLearningController::Choose(size_t row)
{
    const uint64_t draw = 2 * GetDecisions();
    const size_t actions = m_actions.size();
    if (m_random.Uniform(draw) < m_epsilon)
    {
        NS_LOG_LOGIC(this << " explores");
        return m_actions[m_random.Below(actions, draw + 1)];
    }
    double least = INFINITY;
    uint32_t ties = 0;
    uint32_t best = 0;
    for (uint32_t place = 0; place < actions; ++place)
    {
        const double q = m_table[row + m_actions[place]].q;
        ties = (q < least ? 0 : ties) + (q <= least ? 1 : 0);
        best = q <= least ? place : best;
        least = std::min(least, q);
    }
    for (uint64_t skip = ties > 1 ? m_random.Below(ties, draw + 1) : 0; skip > 0;)
    {
        skip -= m_table[row + m_actions[--best]].q == least ? 1 : 0;
    }
    return m_actions[best];
}

Action
QLearningController::ChooseFrozen(size_t row)
{
    // An action that was never tried still has its initial cost of zero. That lures a learner into
    // trying it, but a frozen agent would take it for ever.
    std::optional<uint32_t> best;
    for (const uint32_t action : m_actions)
    {
        const auto& entry = m_table[row + action];
        if (entry.visits > 0 && (!best || entry.q < m_table[row + *best].q))
        {
            best = action;
        }
    }
    return best ? Action::Select(*best) : Prefer(GetContext().model->GetFallback());
}

} // namespace ns3::sew
