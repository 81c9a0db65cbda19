// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-hash-random.h"
#include "ns3/sew-lane-pool.h"
#include "ns3/sew-memory-ledger.h"
#include "ns3/sew-page-cache.h"
#include "ns3/sew-training.h"

namespace ns3::sew
{

/// What every part of a learning algorithm shares: the data, the threads, and the counts of work
/// and memory.
struct LearningContext
{
    /// Work is divided into at most this many lanes, by the data and the budget alone. Threads only
    /// take lanes, so their number changes no sum.
    static constexpr size_t MAX_LANES = 16;

    /// The data must outlive it. The settings are copied.
    LearningContext(const DataSet& dataSet, const TrainingSettings& trainingSettings);

    /// Calls the task for each lane, in parallel, and adds up their work.
    void ForLanes(size_t lanes, const std::function<void(size_t lane, Work& work)>& task);

    /// One pass over the data: deals its blocks to the lanes, and ends a step after every 16 each.
    void ForBlocks(
        size_t lanes,
        size_t blockRows,
        const std::function<void(size_t lane, uint64_t first, size_t count, Work& work)>& task);

    /// The learner may be paused here, or unwound if it is to stop.
    void EndStep() const
    {
        if (stepEnded)
        {
            stepEnded();
        }
    }

    /// The units of the remaining that there is time for: all, without a deadline. Call it after
    /// EndStep.
    uint64_t Pace(const RemainingWork& remaining) const
    {
        return pacer ? pacer(remaining) : remaining.units;
    }

    /// For methods that can stop after any step: the worst case of all that is left, and of one
    /// step.
    void Expect(const Work& total, const Work& step);

    /// Sets the pace for such a method. False if its next step might not fit.
    bool PaceNextStep() const;

    /// Notes an access to a large array, if swapping is being counted.
    template <typename Item>
    void Touch(const Item* array, uint64_t first, uint64_t count, bool write, Work& counted)
    {
        if (pages)
        {
            pages->Touch(array, first * sizeof(Item), count * sizeof(Item), write, counted);
        }
    }

    const DataSet& data;
    const TrainingSettings settings;
    std::shared_ptr<LanePool> pool;
    MemoryLedger ledger;                 ///< of `settings.memory`
    RandomSequence random;               ///< from `settings.seed`
    Work work;                           ///< so far; a device turns it into time and energy
    double progress = 0;                 ///< from 0 to 1
    std::map<std::string, double> facts; ///< what Training::GetFacts reports
    std::function<void()> stepEnded;     ///< what EndStep calls
    Pacer pacer;                         ///< empty without a deadline
    std::optional<PageCache> pages;      ///< only if swapping is being counted
    std::optional<std::pair<Work, Work>> expected; ///< the work at the end, and in a step
};

/**
 * The base of every method. A subclass plans its memory in Plan. In Train it counts what it does in
 * `work`, keeps its arrays in Storage against `ledger`, draws from `random`, and calls EndStep
 * after each bounded piece. The data and the settings alone must fix what it does, since a Training
 * may repeat it. LearnerRegistry gives it a name.
 */
class Learner : public LearningContext
{
  public:
    using LearningContext::LearningContext;
    virtual ~Learner() = default;

    /// Plans for the budget, or names the least that would do.
    void FitMemory();

    /// Trains, and calls `afterStep` between the steps. Once that returns true, or the pacer has no
    /// time for a step, it ends with the best model so far, as soon as there is one.
    void Run(const std::function<bool()>& afterStep);

    /// Whether WriteModel has anything to write. A learner cannot be stopped until it has.
    virtual bool HasModel() const = 0;

    /// Writes the best model so far: DescribeModel with its own keys through Dump, then any bytes.
    virtual void WriteModel(const ByteSink& sink) const = 0;

  protected:
    /// What every model file starts with.
    nlohmann::json DescribeModel() const;

    /// The document as the first line of a model file.
    static std::string Dump(const nlohmann::json& document);

  private:
    /// The whole algorithm. EndStep may unwind it.
    virtual void Train() = 0;

    /// Chooses sizes that fit in so many bytes, without allocating. False if there are none.
    virtual bool Plan(uint64_t bytes) = 0;

    /// Finds out all that Plan has so far put at its least, since a refusal is to name a budget.
    virtual void PrepareRefusal()
    {
    }

    MemoryLedger::Claim m_schemaClaim;
};

/// A LearnerMethod::Factory for a learner that is constructed from the data and the settings.
template <typename Method>
std::unique_ptr<Learner>
MakeLearner(const DataSet& data, const TrainingSettings& settings)
{
    return std::make_unique<Method>(data, settings);
}

} // namespace ns3::sew
