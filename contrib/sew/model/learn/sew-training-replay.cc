// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-training-replay.h"

#include <numeric>

namespace ns3::sew
{

namespace
{

/// Unwinds a learner that has gone far enough.
struct FarEnough
{
};

// The simulation may end long before the training would, so a learner runs ahead only to this many
// operations, about a second's, or to this multiple of those that it took to catch up.
constexpr double LEAST_HORIZON = 1e9;
constexpr double HORIZON_FACTOR = 8;

double
CountOperations(const Work& work)
{
    return std::accumulate(work.operations.begin(), work.operations.end(), 0.0);
}

} // namespace

TrainingReplay::TrainingReplay(Factory make, Learner& shown)
    : m_make(std::move(make)),
      m_shown(shown)
{
}

bool
TrainingReplay::Step(bool stopping)
{
    if (stopping && m_taken < m_stopFrom)
    {
        m_stopFrom = m_taken;
        m_notes.clear();
    }
    const auto holds = [this](const auto& guess) { return Ask(guess.first) == guess.second; };
    if (m_notes.empty() ||
        !std::all_of(m_notes[0].guesses.begin(), m_notes[0].guesses.end(), holds))
    {
        RunAhead();
    }
    const Note note = std::move(m_notes.front());
    m_notes.pop_front();
    ++m_taken;
    m_shown.work = note.work;
    m_shown.progress = note.progress;
    m_peakBytes = note.peakBytes;
    m_hasModel = note.hasModel;
    if (note.facts)
    {
        m_shown.facts = *note.facts;
    }
    if (m_notes.empty() && m_error)
    {
        std::rethrow_exception(m_error);
    }
    return !m_notes.empty() || !m_ends;
}

uint64_t
TrainingReplay::Ask(const RemainingWork& remaining)
{
    const uint64_t units = m_answers.emplace_back(m_shown.pacer(remaining));
    m_outOfTime = units == 0 && remaining.units > 0;
    return units;
}

bool
TrainingReplay::Repeat(Learner& learner,
                       const Pacer& pacer,
                       const std::function<bool(size_t)>& afterStep) const
{
    if (m_shown.pacer)
    {
        learner.pacer = [&, asked = size_t{0}](const RemainingWork& remaining) mutable {
            return asked++ < m_answers.size() ? m_answers[asked - 1] : pacer(remaining);
        };
    }
    size_t step = 0;
    try
    {
        learner.Run([&] {
            if (!afterStep(step))
            {
                throw FarEnough();
            }
            return ++step >= m_stopFrom;
        });
    }
    catch (const FarEnough&)
    {
        return false;
    }
    return true;
}

void
TrainingReplay::RunAhead()
{
    m_notes.clear();
    m_model.clear();
    m_error = nullptr;
    const auto learner = m_make();
    decltype(Note::guesses) guesses;
    const Facts* facts = &m_shown.facts;
    const auto takeNote = [&] {
        const Note& note = m_notes.emplace_back(
            Note{std::exchange(guesses, {}),
                 learner->work,
                 learner->progress,
                 learner->ledger.GetPeak(),
                 learner->HasModel(),
                 learner->facts == *facts ? nullptr : std::make_unique<Facts>(learner->facts)});
        facts = note.facts ? note.facts.get() : facts;
    };
    const auto pacer = [&](const RemainingWork& remaining) {
        return m_notes.empty()
                   ? Ask(remaining) // this is the step that is being taken
                   : guesses.emplace_back(remaining, m_outOfTime ? 0 : remaining.units).second;
    };
    try
    {
        m_ends = Repeat(*learner, pacer, [&](size_t step) {
            if (step < m_taken)
            {
                return true;
            }
            takeNote();
            return CountOperations(learner->work) <
                   std::max(LEAST_HORIZON, HORIZON_FACTOR * CountOperations(m_notes[0].work));
        });
        if (!m_ends)
        {
            return;
        }
        learner->WriteModel([this](std::string_view bytes) { m_model += bytes; });
    }
    catch (...)
    {
        m_error = std::current_exception();
    }
    takeNote();
}

void
TrainingReplay::WriteModel(const ByteSink& sink) const
{
    if (m_ends && m_notes.empty() && !m_error)
    {
        sink(m_model);
        return;
    }
    const auto learner = m_make();
    Repeat(*learner, nullptr, [this](size_t step) { return step + 1 < m_taken; });
    learner->WriteModel(sink);
}

} // namespace ns3::sew
