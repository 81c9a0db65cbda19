// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-data-set.h"
#include "ns3/sew-remaining-work.h"

#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>

namespace ns3::sew
{

class Learner;
class TrainingReplay;
struct LearnerFamily;
struct LearnerMethod;

/// Takes the bytes of a model, piece by piece.
using ByteSink = std::function<void(std::string_view)>;

/// What to train, and within which budget. The defaults are usable as they are.
struct TrainingSettings
{
    static constexpr const char* KMEANS = "kmeans"; ///< a built-in family
    static constexpr const char* GMM = "gmm";       ///< the same: Gaussian mixtures
    static constexpr const char* FOREST = "forest"; ///< the same: random forests

    std::string family = KMEANS;   ///< any in the LearnerRegistry
    std::string method = "stream"; ///< one of the family's
    uint32_t k = 10;               ///< clusters
    uint32_t trees = 100;
    bool fullCovariance = true;    ///< or else diagonal
    uint64_t memory = 256'000'000; ///< bytes; half of what the built-in glasses have
    uint32_t threads = 1;          ///< changes neither the model nor the work
    uint64_t seed = 1;

    /// The fewest chunks to cut the data into, whatever the memory. See LearnerMethod::CHUNKS.
    uint64_t chunks = 1;

    /// Lets the learner exceed the memory, and counts the swapping that it would cause as work. See
    /// LearnerMethod::SWAP.
    bool swap = false;

    SettingNames names{}; ///< for messages

    /// What messages call one of these fields.
    std::string NameOf(const std::string& field) const
    {
        return names.Of(field, "TrainingSettings");
    }

    /// The registry's entry for `family`, or an Error.
    const LearnerFamily& GetFamily() const;

    /// The family's entry for `method`, or an Error.
    const LearnerMethod& GetMethod() const;
};

/**
 * One run of a learner, which advances in bounded steps: a load of at most one memory's worth, an
 * iteration over as much, or a tree. The data must outlive it.
 */
class Training
{
  public:
    /// So many trainings at a time keep a thread and their workspace between steps. Any others keep
    /// neither, and repeat some of their work instead. The results are the same.
    static constexpr size_t MOST_RESIDENT = 8;

    /// Plans the memory. An Error names the least budget that would do.
    Training(const DataSet& data, const TrainingSettings& settings);
    ~Training();
    Training(const Training&) = delete;
    Training& operator=(const Training&) = delete;

    /// With a pacer, the learner drops work that would not fit, and says how fast to run the rest.
    /// Set it before the first step.
    void SetPacer(Pacer pacer);

    /// Runs one step. Returns false when that was the last.
    bool Step();

    /// Runs all steps in place of Step, and calls `afterStep` between them.
    void Run(const std::function<void()>& afterStep = nullptr);

    /// Makes it finish with the best model so far, as soon as there is one.
    void Stop();

    /// Whether WriteModel can be called yet.
    bool HasModel() const;

    /// Returns the work since the last call.
    Work TakeWork();

    /// From 0 to 1.
    double GetProgress() const;

    /// The most that the learner has counted against its budget.
    uint64_t GetPeakBytes() const;

    /// Metrics of the method, such as "clusters" and "chunks".
    const std::map<std::string, double>& GetFacts() const;

    /// The best model so far, as a file holds it.
    void WriteModel(const ByteSink& sink) const;

  private:
    bool StepOnThread();
    void HandOver(bool toLearner);
    void EndThread();

    TrainingSettings m_settings;
    std::unique_ptr<Learner> m_learner;
    std::unique_ptr<TrainingReplay> m_replay; ///< null if it is resident
    bool m_stopping = false;
    Work m_taken;

    // A resident learner runs on a thread of its own, so that algorithms can be plain loops. Only
    // one of the two threads runs at a time.
    std::thread m_thread;
    std::mutex m_mutex;
    std::condition_variable m_handedOver;
    bool m_learnersTurn = false;
    bool m_abandoned = false;
    bool m_finished = false;
    std::exception_ptr m_error;
};

} // namespace ns3::sew
