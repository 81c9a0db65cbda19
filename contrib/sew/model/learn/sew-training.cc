// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-training.h"

#include "cluster/sew-gmm-learner.h"
#include "cluster/sew-kmeans-learner.h"
#include "forest/sew-forest-learner.h"

#include <algorithm>
#include <utility>

namespace ns3::sew
{

namespace
{
/// Unwinds a learner from the end of a step.
struct Interruption
{
};

std::unique_ptr<Learner>
MakeLearner(const DataSet& data, const TrainingSettings& settings)
{
    const auto& methods = TrainingSettings::GetMethods(settings.family);
    if (std::count(methods.begin(), methods.end(), settings.method) == 0)
    {
        Fail("--method: ", Quote(settings.method), " is not one of ", ListOf(methods));
    }
    if (settings.family == TrainingSettings::FOREST)
    {
        return std::make_unique<ForestLearner>(data, settings);
    }
    if (settings.family == TrainingSettings::GMM)
    {
        return std::make_unique<GmmLearner>(data, settings);
    }
    return std::make_unique<KMeansLearner>(data, settings);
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
    : m_learner(MakeLearner(data, settings))
{
    m_learner->FitMemory();
}

Training::~Training()
{
    m_abandoned = true;
    if (m_thread.joinable())
    {
        if (!m_finished)
        {
            HandOver(true);
        }
        m_thread.join();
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
                Body([this] { HandOver(false); });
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
    if (m_error)
    {
        std::rethrow_exception(m_error);
    }
    return !m_finished;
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
    if (m_thread.joinable() || m_finished)
    {
        Fail("Run cannot follow Step or Run");
    }
    Body(afterStep);
    m_finished = true;
}

void
Training::Body(const std::function<void()>& afterStep)
{
    m_learner->stepEnded = [&] {
        if (afterStep)
        {
            afterStep();
        }
        if (m_abandoned || ((!m_learner->PaceNextStep() || m_stopping) && HasModel()))
        {
            throw Interruption();
        }
    };
    try
    {
        m_learner->Train();
    }
    catch (const Interruption&)
    {
        m_learner->facts["stopped_early"] = 1;
    }
}

void
Training::Stop()
{
    m_stopping = true;
}

bool
Training::HasModel() const
{
    return m_learner->HasModel();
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
    return m_learner->ledger.GetPeak();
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
    m_learner->WriteModel(sink);
}

} // namespace ns3::sew
