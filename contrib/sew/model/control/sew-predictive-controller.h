// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-indexed-random.h"
#include "ns3/sew-learning-controller.h"
#include "ns3/sew-outlook-table.h"
#include "ns3/sew-surprise-table.h"

#include <optional>
#include <vector>

namespace ns3::sew
{

/**
 * Scores every configuration at each observed pair of rates, so that no period is spent exploring,
 * and learns what tends to follow. It switches once another configuration's expected savings have
 * added up to the penalty.
 */
class PredictiveController : public LearningController
{
  public:
    static TypeId GetTypeId();

    bool IsRandom() const override;
    int64_t AssignStreams(int64_t stream) override;
    void Save(nlohmann::json& knowledge) const override;
    void Load(const nlohmann::json& knowledge) override;

  private:
    struct Candidate
    {
        uint32_t config = 0;
        uint32_t hops = 0;
        std::optional<size_t> table{}; ///< none if the rates cannot change its risk
        // Of the period to come.
        size_t surpriseClass = 0;
        double risk = 0;
        double cost = 0;
        double savings = 0; ///< expected, had it been in use since it last looked worse
    };

    void DoSetup() override;
    Action DoDecide(const Observation& observation) override;
    void LearnSurprise(const Observation& observation);
    double WeighViolations(const Observation& observation);
    Action Choose();

    double m_budget = 1;

    std::vector<Candidate> m_candidates;
    size_t m_current = 0;
    std::vector<OutlookTable> m_tables;
    SurpriseTable m_surprises;
    uint64_t m_periods = 0;          ///< those of a loaded policy included
    double m_patience = 1;           ///< scales how long a surprise is remembered
    std::optional<size_t> m_culprit; ///< the class whose last frames may spoil this period
    double m_allowance = 0;          ///< the budget so far, in periods of nothing but violations
    double m_credit = 0;             ///< what is left of it
    IndexedRandom m_random;
};

} // namespace ns3::sew
