// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-predictive-controller.h"

#include "ns3/double.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

NS_OBJECT_ENSURE_REGISTERED(PredictiveController);

TypeId
PredictiveController::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::PredictiveController")
                            .SetParent<LearningController>()
                            .SetGroupName("Sew")
                            .AddConstructor<PredictiveController>()
                            .AddAttribute("ViolationBudget",
                                          "The share of frames that may violate. The weight of a "
                                          "violation then follows what is left of it. 1 is off.",
                                          DoubleValue(1),
                                          MakeDoubleAccessor(&PredictiveController::m_budget),
                                          MakeDoubleChecker<double>(0, 1));
    return tid;
}

bool
PredictiveController::IsRandom() const
{
    return m_random.WasUsed();
}

int64_t
PredictiveController::AssignStreams(int64_t stream)
{
    return m_random.AssignStreams(stream);
}

void
PredictiveController::Save(nlohmann::json& knowledge) const
{
    knowledge["periods"] = m_periods;
    m_surprises.Save(knowledge["surprises"]);
    auto& outlooks = knowledge["outlooks"] = nlohmann::json::object();
    for (const Candidate& candidate : m_candidates)
    {
        if (candidate.table)
        {
            m_tables[*candidate.table].Save(outlooks[std::to_string(candidate.config)]);
        }
    }
}

void
PredictiveController::Load(const nlohmann::json& knowledge)
{
    m_periods = knowledge.at("periods");
    m_surprises.Load(knowledge.at("surprises"));
    for (const Candidate& candidate : m_candidates)
    {
        const auto& outlooks = knowledge.at("outlooks");
        if (const auto saved = outlooks.find(std::to_string(candidate.config));
            candidate.table && saved != outlooks.end())
        {
            m_tables[*candidate.table].Load(*saved);
        }
    }
}

void
PredictiveController::DoSetup()
{
    const SplitProfile& profile = GetContext().model->GetProfile();
    for (uint32_t config = 1; config <= profile.GetCount(); ++config)
    {
        const Split& split = profile.At(config);
        Candidate& candidate = m_candidates.emplace_back();
        candidate.config = config;
        candidate.hops = split.toCloudBytes > 0 ? 2 : split.toPhoneBytes > 0 ? 1 : 0;
        if (candidate.hops > 0 &&
            GetContext().forecaster->Predict(config, INFINITY, INFINITY).risk < 1)
        {
            candidate.table = m_tables.size();
            m_tables.emplace_back();
        }
    }
}

Action
PredictiveController::DoDecide(const Observation& observation)
{
    if (observation.wifi.age == INFINITY)
    {
        return Action::Keep();
    }
    if (!IsFrozen())
    {
        LearnSurprise(observation);
    }
    const size_t usedClass = m_candidates[m_current].surpriseClass;
    const double weight = WeighViolations(observation);
    const auto excess = m_surprises.GetExcess();
    const double deadline = ToSeconds(GetContext().model->GetDeadline());
    for (Candidate& candidate : m_candidates)
    {
        const Forecast now = Predict(candidate.config, observation);
        const auto next = candidate.table ? m_tables[*candidate.table].Advance(now, !IsFrozen())
                                          : OutlookTable::Outlook{now.risk, now.cost};
        candidate.surpriseClass = SurpriseTable::GetClass(candidate.hops, now.latency / deadline);
        candidate.risk = next.risk;
        candidate.cost =
            next.cost + weight * std::clamp(next.risk + excess[candidate.surpriseClass], 0.0, 1.0);
    }
    const Candidate& before = m_candidates[m_current];
    const Action action = Choose();
    const bool inherits = !action.IsKeep() && before.hops > 0 &&
                          (observation.violations > 0 || m_candidates[m_current].hops == 0);
    m_culprit = inherits ? std::optional(usedClass) : std::nullopt;
    return action;
}

void
PredictiveController::LearnSurprise(const Observation& observation)
{
    const bool react = GetContext().forecaster->GetDeployment().ratesReact;
    const Candidate& used = m_candidates[m_current];
    if (observation.frames > 0)
    {
        // Where our traffic lowers the rates, the forecast at the new ones would explain the harm
        // away, and the idle link would look inviting again.
        const double expected = react ? used.risk : Predict(used.config, observation).risk;
        const double surprise =
            static_cast<double>(observation.violations) / observation.frames - expected;
        if (m_culprit)
        {
            m_surprises.AddAftermath(*m_culprit, surprise);
        }
        else
        {
            m_surprises.Add(used.surpriseClass,
                            surprise,
                            expected * (1 - expected) / (react ? 1 : observation.frames));
        }
        if (react && surprise > 0.5) // users who failed together must not all come back together
        {
            m_patience = 0.5 + m_random.Uniform(m_periods);
        }
    }
    // As the memory grows, the tries of a route that keeps failing get ever further apart.
    ++m_periods;
    m_surprises.Fade(m_patience * std::min(100 + 2.0 * static_cast<double>(m_periods), 5000.0));
}

double
PredictiveController::WeighViolations(const Observation& observation)
{
    const double usual = GetContext().model->GetViolationCost();
    if (m_budget == 1)
    {
        return usual;
    }
    // Without credit a violation weighs e^3 times the usual. Each `unit` of credit takes off a
    // factor of e. Credit is capped, so that a long calm does not pay for a long storm.
    const double unit = std::min(1 + m_allowance / 100, 10.0);
    if (observation.frames > 0)
    {
        m_allowance += m_budget;
        m_credit += m_budget - static_cast<double>(observation.violations) / observation.frames;
        m_credit = std::min(m_credit, 12 * unit);
    }
    return usual * std::exp(std::min(3 - m_credit / unit, 10.0));
}

Action
PredictiveController::Choose()
{
    const double staying = m_candidates[m_current].cost;
    const double penalty = GetContext().model->GetReconfigurationCost();
    size_t best = m_current;
    bool worthIt = false;
    for (size_t i = 0; i < m_candidates.size(); ++i)
    {
        Candidate& candidate = m_candidates[i];
        candidate.savings = std::max(0.0, candidate.savings + staying - candidate.cost);
        if (candidate.savings > penalty && (!worthIt || candidate.cost < m_candidates[best].cost))
        {
            best = i;
            worthIt = true;
        }
    }
    if (!worthIt)
    {
        return Action::Keep();
    }
    for (Candidate& candidate : m_candidates)
    {
        candidate.savings = 0;
    }
    m_current = best;
    return Action::Select(m_candidates[best].config);
}

} // namespace ns3::sew
