// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-learner.h"

#include <deque>

namespace ns3::sew
{

/**
 * Steps a training without keeping a thread or a workspace between the steps. It runs a learner
 * ahead, notes what each step did, and frees it. Running ahead guesses the pacer's answers, which
 * are checked as each step is taken. After a wrong guess, a stop or the last note, a new learner
 * starts from the beginning with the answers so far, and reaches the same state since the seed
 * fixes all else.
 */
class TrainingReplay
{
  public:
    using Factory = std::function<std::unique_ptr<Learner>()>;

    /// `shown` never trains. It gives the pacer, and gets the work, progress and facts of each
    /// step.
    TrainingReplay(Factory make, Learner& shown);

    /// Takes a step. Returns false when that was the last.
    bool Step(bool stopping);

    bool HasModel() const
    {
        return m_hasModel;
    }

    uint64_t GetPeakBytes() const
    {
        return m_peakBytes;
    }

    void WriteModel(const ByteSink& sink) const;

  private:
    using Facts = std::map<std::string, double>;

    /// A step's questions to the pacer with the guessed answers, and the state after it.
    struct Note
    {
        std::vector<std::pair<RemainingWork, uint64_t>> guesses;
        Work work;
        double progress = 0;
        uint64_t peakBytes = 0;
        bool hasModel = false;
        std::unique_ptr<Facts> facts; ///< null if they are as before
    };

    /// Trains from the beginning. `afterStep` gets the number of each step but the last, from 0,
    /// and returns whether to go on. `pacer` gets the questions that have no answer yet. Returns
    /// whether the training ended.
    bool Repeat(Learner& learner,
                const Pacer& pacer,
                const std::function<bool(size_t step)>& afterStep) const;

    /// Replaces the notes by those from the next step on.
    void RunAhead();

    uint64_t Ask(const RemainingWork& remaining);

    Factory m_make;
    Learner& m_shown;
    size_t m_taken = 0;
    size_t m_stopFrom = SIZE_MAX; ///< the first step that was asked to stop
    std::vector<uint64_t> m_answers;
    bool m_outOfTime = false; ///< the last answer dropped all units
    bool m_hasModel = false;
    uint64_t m_peakBytes = 0;

    std::deque<Note> m_notes;
    bool m_ends = false; ///< with the last note: in the model, or in the error
    std::string m_model;
    std::exception_ptr m_error;
};

} // namespace ns3::sew
