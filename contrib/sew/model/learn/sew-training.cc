// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-training.h"

#include "cluster/sew-gmm-learner.h"
#include "cluster/sew-kmeans-learner.h"
#include "forest/sew-forest-learner.h"
#include "sew-training-replay.h"

#include <algorithm>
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

std::unique_ptr<Learner>
MakeLearner(const DataSet& data, const TrainingSettings& settings)
{
    const auto& methods = TrainingSettings::GetMethods(settings.family);
    if (std::count(methods.begin(), methods.end(), settings.method) == 0)
    {
        Fail(settings.NameOf("method"),
             ": ",
             Quote(settings.method),
             " is not one of ",
             ListOf(methods));
    }
    std::unique_ptr<Learner> learner;
    if (settings.family == TrainingSettings::FOREST)
    {
        learner = std::make_unique<ForestLearner>(data, settings);
    }
    else if (settings.family == TrainingSettings::GMM)
    {
        learner = std::make_unique<GmmLearner>(data, settings);
    }
    else
    {
        learner = std::make_unique<KMeansLearner>(data, settings);
    }
    learner->FitMemory();
    return learner;
}
} // namespace

const std::vector<std::string>&
TrainingSettings::GetFamilyNames()
{
    static const std::vector<std::string> names{"kmeans", "gmm", "forest"};
    return names;
}

TrainingSettings::Family
TrainingSettings::FindFamily(const std::string& name)
{
    const auto& names = GetFamilyNames();
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end())
    {
        Fail(Quote(name), " is not one of ", ListOf(names));
    }
    return static_cast<Family>(found - names.begin());
}

const std::vector<std::string>&
TrainingSettings::GetMethods(Family family)
{
    static const std::vector<std::vector<std::string>> methods{
        {"stream", "classic", "k-mlio"},
        {"stream", "classic", "pigmmalion", "partial", "incremental"},
        {"stream", "classic", "rafio"}};
    return methods.at(family);
}

Training::Training(const DataSet& data, const TrainingSettings& settings)
    : m_settings(settings),
      m_learner(MakeLearner(data, settings))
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
            [this] { return MakeLearner(m_learner->data, m_settings); },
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
