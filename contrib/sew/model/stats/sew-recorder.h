// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-controller.h"
#include "ns3/sew-frame-ledger.h"
#include "ns3/sew-histogram.h"
#include "ns3/sew-summary.h"

namespace ns3::sew
{

/// Adds up one user's frames, decisions and 5G bytes in constant memory.
class Recorder
{
  public:
    /// Leaves out what began before `from`.
    Recorder(Ptr<const CostModel> model, Time from);

    /// Listens to a user's objects. The recorder must stay where it is while they run.
    void Connect(FrameLedger& ledger, Controller& controller, Link& cellUplink);

    /// Adds another user's sums to these.
    void Merge(const Recorder& other);

    Metrics GetMetrics() const;

  private:
    enum Sum
    {
        FRAMES,
        POWERED,
        JUDGED, ///< frames that have ended or are overdue
        VIOLATIONS,
        COST,
        COMPUTE_JOULES,
        RADIO_JOULES,
        LATENCY_STEPS,
        CELL_BYTES,
        DECISIONS,
        RECONFIGURATIONS,
        OUTCOMES,                                       ///< the first of one sum for each outcome
        CONFIGS = OUTCOMES + int{Frame::OUTCOME_COUNT}, ///< and for each configuration
    };

    void AddFrame(const Frame& frame);
    void AddOverhead(const Overhead& overhead);
    void AddDecision(const Observation& observation, Action action);
    void AddTransfer(const Transfer& transfer);

    Ptr<const CostModel> m_model;
    Time m_from;
    std::vector<double> m_sums;
    Histogram m_latencySteps;
};

} // namespace ns3::sew
