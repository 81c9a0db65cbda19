// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-gmm-learner.h"

#include "sew-centre-search.h"
#include "sew-mixture-search.h"
#include "sew-seeding.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

namespace
{
constexpr size_t EM_ITERATIONS = 100;
constexpr double EM_TOLERANCE = 1e-4;  ///< in the mean log-likelihood
constexpr double FAR_FROM_START = 0.2; ///< the same
} // namespace

uint64_t
GmmLearner::CountIncrements(uint64_t available, double alpha, double beta)
{
    return static_cast<uint64_t>(1 + static_cast<double>(available - 1) * (alpha + 1 - beta) / 2 +
                                 1e-9);
}

uint64_t
GmmLearner::GetExtraLaneBytes() const
{
    return EmFitter::GetLaneBytes(settings.k, data.GetFeatures(), settings.fullCovariance);
}

uint64_t
GmmLearner::GetExtraBytes(uint64_t chunks) const
{
    const uint64_t d = data.GetFeatures();
    const uint64_t k = settings.k;
    const uint64_t matching = chunks > 1 && settings.method != "stream" ? 3 * k * k : 0;
    return sizeof(double) * ((6 * k + 4) * (settings.fullCovariance ? d * d : d) + matching);
}

uint64_t
GmmLearner::GetSampleRows() const
{
    return std::max<uint64_t>(20'000,
                              uint64_t{settings.k} *
                                  (settings.fullCovariance ? 100 + 20 * data.GetFeatures() : 250));
}

void
GmmLearner::Train()
{
    Workspace space(*this);
    m_em.emplace(*this, m_lanes, settings.k, settings.fullCovariance);
    m_em->improved = [this](const Clusters& clusters) { Publish(clusters); };
    if (settings.method == "stream")
    {
        TrainStream(space);
    }
    else if (CountChunks() > 1)
    {
        TrainIncrements(space);
    }
    else
    {
        space.loader.Load(space.rows, 0, data.GetRows());
        EndStep();
        Fit(space);
    }
}

Clusters
GmmLearner::Fit(Workspace& space)
{
    Clusters clusters = m_em->Start(space.rows, RunLloyd(space, 10));
    m_em->Converge(space.rows, clusters, EM_ITERATIONS, EM_TOLERANCE);
    return clusters;
}

Work
GmmLearner::GetEmWork() const
{
    const uint64_t d = data.GetFeatures();
    Work row;
    row.Count(Work::MULTIPLY_ADD, settings.k, settings.fullCovariance ? d * (d + 3) : 4 * d);
    row.Count(Work::EXPONENTIAL, settings.k);
    return row;
}

void
GmmLearner::TrainIncrements(Workspace& space)
{
    // Dealing small blocks mixes a sorted file as well as rewriting it would, and writes nothing.
    const BlockOrder order(data.GetRows(),
                           std::clamp<size_t>(m_chunkRows / 256, 1, space.loader.GetBlockRows()),
                           random);
    const uint64_t perIncrement = m_chunkRows / order.GetBlockRows();
    const uint64_t available = (order.GetCount() + perIncrement - 1) / perIncrement;
    uint64_t wanted = settings.method == "partial" ? 1 : available;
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
            wanted = settings.method == "pigmmalion"
                         ? CountIncrements(available, facts["alpha"], facts["beta"])
                         : wanted;
        }
        Publish(model);
        facts["chunks"] = static_cast<double>(increment + 1);
        progress = facts["chunks"] / static_cast<double>(wanted);
    }
}

void
GmmLearner::MergeInto(Clusters& model, const Clusters& increment)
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

Clusters
GmmLearner::FitSample(Workspace& space)
{
    const TiledRows& rows = space.rows;
    const double tolerance = m_chunkRows == data.GetRows() ? EM_TOLERANCE : 3 * EM_TOLERANCE;
    const auto converge = [&](Clusters& clusters, double goal) {
        return m_em->Converge(rows, clusters, EM_ITERATIONS, tolerance, goal);
    };
    Clusters clusters =
        m_em->Start(rows, SearchCentres(*this, space.lloyd, rows, settings.k, space.nearest));
    const double start = m_em->Converge(rows, clusters, 1, tolerance);
    const double loss = converge(clusters, HUGE_VAL);
    // Where EM goes far from K-means' clusters, their being the best says little of its result.
    if (start - loss > FAR_FROM_START * rows.GetTotalWeight())
    {
        ExpectAhead(3, 3);
        SearchMixtures(*this, *m_em, rows, clusters, loss, converge);
    }
    return clusters;
}

double
GmmLearner::GetSmallGain(const Clusters& /* clusters */) const
{
    return 3e-3 * static_cast<double>(data.GetRows());
}

double
GmmLearner::GetGain(const Clusters& before, const Clusters& after) const
{
    double gain = 0;
    for (size_t i = 0; i < after.size(); ++i)
    {
        gain += after[i].weight * m_em->GetDivergence(after[i], before[i]);
    }
    return gain;
}

void
GmmLearner::TrainStream(Workspace& space)
{
    const bool whole = LoadSample(space, GetEmWork());
    Clusters clusters = FitSample(space);
    if (!whole)
    {
        m_em->Broaden(clusters);
        // Some 9 and 45 deviations: no normal row is that far out.
        const auto d = static_cast<double>(data.GetFeatures());
        RefineOnFile(space, *m_em, clusters, {d / 2, 40 + 1.5 * d, 1000 + 10 * d});
    }
}

void
GmmLearner::WriteModel(const ByteSink& sink) const
{
    // Covariances are written one at a time, since as JSON they take several times their memory.
    nlohmann::json document = DescribeModel();
    document["covariance"] = settings.fullCovariance ? "full" : "diagonal";
    document["clusters"] = static_cast<uint64_t>(facts.at("clusters"));
    const auto list = [](const auto& values) {
        return std::vector<double>(values.begin(), values.end());
    };
    for (const Cluster& cluster : m_model)
    {
        document["weights"].push_back(cluster.weight / TotalWeight(m_model));
        document["means"].push_back(list(cluster.mean));
    }
    const std::string head = Dump(document);
    sink(head.substr(0, head.rfind('}')) + ",\"covariances\":[");
    for (const Cluster& cluster : m_model)
    {
        const Eigen::MatrixXd covariance = m_em->GetCovariance(cluster);
        nlohmann::json rows;
        for (Eigen::Index j = 0; j < covariance.cols(); ++j)
        {
            rows.push_back(list(covariance.col(j)));
        }
        sink((settings.fullCovariance ? rows : rows[0]).dump() +
             (&cluster == &m_model.back() ? "]}\n" : ","));
    }
}

} // namespace ns3::sew
