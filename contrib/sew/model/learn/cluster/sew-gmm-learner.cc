// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-gmm-learner.h"

#include "sew-centre-search.h"
#include "sew-mixture-search.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

namespace
{
constexpr double EM_TOLERANCE = 1e-4;  ///< in the mean log-likelihood
constexpr double FAR_FROM_START = 0.2; ///< the same
} // namespace

uint64_t
GmmLearner::GetExtraLaneBytes() const
{
    return EmFitter::GetLaneBytes(settings.k, data.GetFeatures(), settings.fullCovariance);
}

uint64_t
GmmLearner::GetExtraBytes(uint64_t /* chunks */) const
{
    const uint64_t d = data.GetFeatures();
    const uint64_t k = settings.k;
    return sizeof(double) * (6 * k + 4) * (settings.fullCovariance ? d * d : d);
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
    TrainIn(space);
}

void
GmmLearner::FitAllRows(Workspace& space)
{
    space.loader.Load(space.rows, 0, data.GetRows());
    EndStep();
    Fit(space);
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
