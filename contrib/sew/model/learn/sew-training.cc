// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-training.h"

#include "sew-training-replay.h"

#include "ns3/sew-learner-registry.h"

#include <utility>

namespace ns3::sew
{

namespace
{
/// Unwinds a learner whose Training is being destroyed.
struct Abandonment
{
};

std::atomic<size_t> g_residentTrainings = 0;

/// Takes one of the places, if one is free.
bool
TakeResidence()
{
    size_t count = g_residentTrainings;
    while (count < Training::MOST_RESIDENT &&
           !g_residentTrainings.compare_exchange_weak(count, count + 1))
    {
    }
    return count < Training::MOST_RESIDENT;
}

/// A learner that has planned its memory.
std::unique_ptr<Learner>
PrepareLearner(const DataSet& data, const TrainingSettings& settings)
{
    const LearnerMethod& method = settings.GetMethod();
    if (settings.swap && !method.Supports(LearnerMethod::SWAP))
    {
        Fail(settings.NameOf("swap"), " is not for ", method.name, ", which keeps to its budget");
    }
    if (settings.chunks == 0)
    {
        Fail(settings.NameOf("chunks"), " must be at least 1");
    }
    if (settings.chunks > 1 && !method.Supports(LearnerMethod::CHUNKS))
    {
        Fail(settings.NameOf("chunks"), " is not for ", method.name, ", which cuts no chunks");
    }
    auto learner = method.make(data, settings);
    learner->FitMemory();
    return learner;
}
} // namespace

const LearnerFamily&
TrainingSettings::GetFamily() const
{
    return LearnerRegistry::GetFamily(family, NameOf("family") + ": ");
}

const LearnerMethod&
TrainingSettings::GetMethod() const
{
    const LearnerMethod* found = GetFamily().FindMethod(method);
    if (found == nullptr)
    {
        Fail(NameOf("method"),
             ": ",
             Quote(method),
             " is not one of ",
             ListOf(GetFamily().ListMethods()));
    }
    return *found;
}

Training::Training(const DataSet& data, const TrainingSettings& settings)
    : m_settings(settings),
      m_learner(PrepareLearner(data, settings))
{
}

Training::~Training()
{
    if (m_thread.joinable())
    {
        m_abandoned = true;
        HandOver(true);
        EndThread();
    }
}

void
Training::SetPacer(Pacer pacer)
{
    m_learner->pacer = std::move(pacer);
}

bool
Training::Step()
{
    if (m_finished)
    {
        return false;
    }
    if (m_thread.joinable() || (!m_replay && TakeResidence()))
    {
        return StepOnThread();
    }
    if (!m_replay)
    {
        m_replay = std::make_unique<TrainingReplay>(
            [this] { return PrepareLearner(m_learner->data, m_settings); },
            *m_learner);
    }
    m_finished = true; // should it throw
    m_finished = !m_replay->Step(m_stopping);
    return !m_finished;
}

bool
Training::StepOnThread()
{
    if (m_thread.joinable())
    {
        HandOver(true);
    }
    else
    {
        std::unique_lock lock(m_mutex);
        m_learnersTurn = true;
        m_thread = std::thread([this] {
            try
            {
                m_learner->Run([this] {
                    HandOver(false);
                    if (m_abandoned)
                    {
                        throw Abandonment();
                    }
                    return m_stopping;
                });
            }
            catch (...)
            {
                m_error = std::current_exception();
            }
            const std::lock_guard finishing(m_mutex);
            m_finished = true;
            m_learnersTurn = false;
            m_handedOver.notify_one();
        });
        m_handedOver.wait(lock, [this] { return !m_learnersTurn; });
    }
    if (m_finished)
    {
        EndThread();
    }
    if (m_error)
    {
        std::rethrow_exception(m_error);
    }
    return !m_finished;
}

void
Training::EndThread()
{
    m_thread.join();
    --g_residentTrainings;
}

void
Training::HandOver(bool toLearner)
{
    std::unique_lock lock(m_mutex);
    m_learnersTurn = toLearner;
    m_handedOver.notify_one();
    m_handedOver.wait(lock, [this, toLearner] { return m_learnersTurn != toLearner; });
}

void
Training::Run(const std::function<void()>& afterStep)
{
    if (m_thread.joinable() || m_replay || m_finished)
    {
        Fail("Run cannot follow Step or Run");
    }
    m_learner->Run([&] {
        if (afterStep)
        {
            afterStep();
        }
        return m_stopping;
    });
    m_finished = true;
}

void
Training::Stop()
{
    m_stopping = true;
}

bool
Training::HasModel() const
{
    return m_replay ? m_replay->HasModel() : m_learner->HasModel();
}

Work
Training::TakeWork()
{
    return m_learner->work - std::exchange(m_taken, m_learner->work);
}

double
Training::GetProgress() const
{
    return m_finished ? 1 : m_learner->progress;
}

uint64_t
Training::GetPeakBytes() const
{
    return m_replay ? m_replay->GetPeakBytes() : m_learner->ledger.GetPeak();
}

const std::map<std::string, double>&
Training::GetFacts() const
{
    return m_learner->facts;
}

void
Training::WriteModel(const ByteSink& sink) const
{
    if (!HasModel())
    {
        Fail("the training has no model yet");
    }
    m_replay ? m_replay->WriteModel(sink) : m_learner->WriteModel(sink);
}

} // namespace ns3::sew
