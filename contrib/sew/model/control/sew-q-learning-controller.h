// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-indexed-random.h"
#include "ns3/sew-learning-controller.h"
#include "ns3/sew-q-table.h"

#include <optional>

namespace ns3::sew
{

/// The paper's agent: tabular, epsilon-greedy Q-learning on costs.
class QLearningController : public LearningController
{
  public:
    enum Schedule
    {
        VISITS,      ///< 1 / visits of the state and action
        EXPONENTIAL, ///< exp(-step / DecaySteps), down to MinRate
    };

    static TypeId GetTypeId();
    bool IsRandom() const override;
    int64_t AssignStreams(int64_t stream) override;
    void Save(nlohmann::json& knowledge) const override;
    void Load(const nlohmann::json& knowledge) override;

  protected:
    double GetValue(size_t entry)
    {
        return m_table[entry].q;
    }

    /// Moves an entry towards the cost that it led to, plus the discounted value of what follows.
    void Learn(size_t entry, double cost, double next);
    /// An epsilon-greedy action in the state whose entries start at `row`.
    uint32_t Choose(size_t row);

  private:
    void DoUpdate() override;
    Action DoDecide(const Observation& observation) override;
    /// The entry `last` has led to this cost and this state.
    virtual uint32_t LearnAndChoose(size_t last, double cost, size_t row);
    /// Fills a new state from the cost formula, at the rates that led to it.
    void Estimate(size_t row, const Observation& observation);
    double LeastCost(size_t row);
    Action ChooseFrozen(size_t row);

    double m_epsilon = 0;
    double m_gamma = 0;
    Schedule m_schedule = VISITS;
    double m_decaySteps = 1;
    double m_minRate = 0;
    bool m_warmStart = false;

    QTable m_table;
    std::vector<uint32_t> m_actions; ///< "do nothing", and the configurations that are allowed
    uint64_t m_steps = 0;            ///< updates, those of a loaded table included
    double m_decayed = 1;            ///< exp(-m_steps / m_decaySteps)
    double m_decayFactor = 1;
    std::optional<size_t> m_last; ///< the entry of the last state and action
    IndexedRandom m_random;
};

} // namespace ns3::sew
