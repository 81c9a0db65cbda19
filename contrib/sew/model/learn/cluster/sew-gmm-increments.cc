// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-gmm-learner.h"
#include "sew-seeding.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
/// PIGMMaLION and its two variants: fits one increment of the data at a time, and merges the fits.
class IncrementalGmm : public GmmLearner
{
  public:
    /// How many increments to learn from, once the first is fitted. See CountIncrements.
    using Rule = uint64_t (*)(uint64_t available, double alpha, double beta);

    IncrementalGmm(const DataSet& dataSet, const TrainingSettings& trainingSettings, Rule rule)
        : GmmLearner(dataSet, trainingSettings, Holding::CHUNK),
          m_rule(rule)
    {
    }

  private:
    uint64_t GetExtraBytes(uint64_t chunks) const override
    {
        const uint64_t matching = chunks > 1 ? 3 * uint64_t{settings.k} * settings.k : 0;
        return GmmLearner::GetExtraBytes(chunks) + sizeof(double) * matching;
    }

    void TrainIn(Workspace& space) override
    {
        CountChunks() > 1 ? TrainIncrements(space) : FitAllRows(space);
    }

    void TrainIncrements(Workspace& space);

    /// Pools each component with the running model's most similar one, one to one.
    void MergeInto(Clusters& model, const Clusters& increment);

    Rule m_rule;
};

void
IncrementalGmm::TrainIncrements(Workspace& space)
{
    // Dealing small blocks mixes a sorted file as well as rewriting it would, and writes nothing.
    const BlockOrder order(data.GetRows(),
                           std::clamp<size_t>(m_chunkRows / 256, 1, space.loader.GetBlockRows()),
                           random);
    const uint64_t perIncrement = m_chunkRows / order.GetBlockRows();
    const uint64_t available = (order.GetCount() + perIncrement - 1) / perIncrement;
    uint64_t wanted = available;
    Clusters model;
    // The worst case of a fit. Factoring and matching count as some more rows.
    const auto rows = static_cast<double>(m_chunkRows + data.GetFeatures() + 1);
    RemainingWork remaining{
        RemainingWork::BOTTOM,
        0,
        GetLloydWork() * (rows * static_cast<double>(11 + UsualTrials(settings.k))) +
            GetEmWork() * (rows * (EM_ITERATIONS + 1) +
                           2.0 * settings.k * static_cast<double>(data.GetFeatures()))};
    for (uint64_t increment = 0; increment < wanted; ++increment)
    {
        remaining.pace = RemainingWork::BOTTOM;
        remaining.units = wanted - increment;
        if (increment > 0 && (wanted = increment + Pace(remaining)) == increment)
        {
            break;
        }
        const Work start = work;
        space.loader.Load(space.rows,
                          order,
                          order.GetCount() * increment / available,
                          order.GetCount() * (increment + 1) / available);
        EndStep();
        remaining.eachLoad =
            (work - start) * (static_cast<double>(m_chunkRows + order.GetBlockRows()) /
                              static_cast<double>(space.rows.GetCount()));
        if (increment > 0)
        {
            RemainingWork ahead{RemainingWork::SLOWEST_THAT_FITS,
                                wanted - increment - 1,
                                remaining.each,
                                remaining.each};
            ahead.eachLoad = remaining.eachLoad;
            Pace(ahead);
        }
        const Clusters fitted = Fit(space);
        if (increment > 0)
        {
            MergeInto(model, fitted);
        }
        else
        {
            model = fitted;
            m_em->improved = nullptr;
            const auto [small, large] = std::minmax_element(
                model.begin(),
                model.end(),
                [](const Cluster& a, const Cluster& b) { return a.weight < b.weight; });
            facts["alpha"] = m_em->CountUnsure() / static_cast<double>(space.rows.GetCount());
            facts["beta"] = small->weight / large->weight;
            wanted = m_rule(available, facts["alpha"], facts["beta"]);
        }
        Publish(model);
        facts["chunks"] = static_cast<double>(increment + 1);
        progress = facts["chunks"] / static_cast<double>(wanted);
    }
}

void
IncrementalGmm::MergeInto(Clusters& model, const Clusters& increment)
{
    std::vector<std::tuple<double, size_t, size_t>> pairs;
    for (size_t a = 0; a < model.size(); ++a)
    {
        for (size_t b = 0; b < increment.size(); ++b)
        {
            const double divergence = m_em->GetDivergence(increment[b], model[a]);
            pairs.emplace_back(std::isnan(divergence) ? HUGE_VAL : divergence, a, b);
        }
    }
    std::sort(pairs.begin(), pairs.end());
    std::vector<bool> matched(model.size());
    std::vector<bool> merged(increment.size());
    for (const auto& [divergence, a, b] : pairs)
    {
        if (!matched[a] && !merged[b])
        {
            matched[a] = merged[b] = true;
            model[a].Add(increment[b]);
        }
    }
}

uint64_t
TakeFirstIncrement(uint64_t /* available */, double /* alpha */, double /* beta */)
{
    return 1;
}

uint64_t
TakeAllIncrements(uint64_t available, double /* alpha */, double /* beta */)
{
    return available;
}
} // namespace

uint64_t
GmmLearner::CountIncrements(uint64_t available, double alpha, double beta)
{
    return static_cast<uint64_t>(1 + static_cast<double>(available - 1) * (alpha + 1 - beta) / 2 +
                                 1e-9);
}

std::unique_ptr<Learner>
MakePigmmalionGmm(const DataSet& data, const TrainingSettings& settings)
{
    return std::make_unique<IncrementalGmm>(data, settings, GmmLearner::CountIncrements);
}

std::unique_ptr<Learner>
MakePartialGmm(const DataSet& data, const TrainingSettings& settings)
{
    return std::make_unique<IncrementalGmm>(data, settings, TakeFirstIncrement);
}

std::unique_ptr<Learner>
MakeIncrementalGmm(const DataSet& data, const TrainingSettings& settings)
{
    return std::make_unique<IncrementalGmm>(data, settings, TakeAllIncrements);
}

} // namespace ns3::sew
