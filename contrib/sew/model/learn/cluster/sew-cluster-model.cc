// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-cluster-model.h"

#include "sew-em-fitter.h"
#include "sew-lloyd-fitter.h"

#include <nlohmann/json.hpp>

namespace ns3::sew
{

std::unique_ptr<TrainedModel>
ClusterModel::LoadCentres(const nlohmann::json& document, std::string_view /* rest */)
{
    return std::make_unique<ClusterModel>(document, false);
}

std::unique_ptr<TrainedModel>
ClusterModel::LoadMixture(const nlohmann::json& document, std::string_view /* rest */)
{
    return std::make_unique<ClusterModel>(document, true);
}

ClusterModel::ClusterModel(const nlohmann::json& document, bool mixture)
    : TrainedModel(document),
      m_mixture(mixture)
{
    for (const auto& mean : document.at(m_mixture ? "means" : "centers"))
    {
        m_labels.push_back(std::to_string(m_clusters.size()));
        m_clusters.push_back({1, ReadVector(mean), Eigen::MatrixXd::Zero(1, 1)});
    }
    m_full = m_mixture && document.at("covariance") == "full";
    for (size_t i = 0; m_mixture && i < m_clusters.size(); ++i)
    {
        Cluster& cluster = m_clusters[i];
        const auto& covariance = document.at("covariances").at(i);
        cluster.weight = document.at("weights").at(i);
        cluster.scatter.resize(cluster.mean.size(), m_full ? cluster.mean.size() : 1);
        for (Eigen::Index j = 0; j < cluster.scatter.cols(); ++j)
        {
            cluster.scatter.col(j) =
                cluster.weight * ReadVector(m_full ? covariance.at(j) : covariance);
        }
    }
    if (!(TotalWeight(m_clusters) > 0))
    {
        Fail("it has no clusters");
    }
}

Eigen::VectorXd
ClusterModel::ReadVector(const nlohmann::json& values) const
{
    const auto list = values.get<std::vector<double>>();
    if (list.size() != m_schema.features)
    {
        Fail("a list has ", list.size(), " values for ", m_schema.features, " features");
    }
    return Eigen::Map<const Eigen::VectorXd>(list.data(), static_cast<Eigen::Index>(list.size()));
}

double
ClusterModel::Predict(const DataSet& data, uint32_t threads, const LabelSink& sink) const
{
    TrainingSettings settings;
    settings.memory = UINT64_MAX;
    settings.threads = threads;
    LearningContext context(data, settings);
    constexpr size_t LANES = 8;
    const size_t blockRows = TiledRows::RoundUp(1 + 16384 / data.GetWidth());
    RowLoader loader(context, LANES, blockRows);
    const std::unique_ptr<Fitter> fitter =
        m_mixture ? std::unique_ptr<Fitter>(
                        std::make_unique<EmFitter>(context, LANES, m_clusters.size(), m_full))
                  : std::make_unique<LloydFitter>(context, LANES, m_clusters.size());
    fitter->Prepare(m_clusters);
    std::vector<uint32_t> labels(LANES * blockRows);
    for (uint64_t done = 0; done < data.GetRows(); done += labels.size())
    {
        const auto countOf = [&](size_t lane) {
            return std::min<uint64_t>(blockRows, data.GetRows() - done - lane * blockRows);
        };
        const size_t lanes =
            std::min<uint64_t>(LANES, (data.GetRows() - done + blockRows - 1) / blockRows);
        context.ForLanes(lanes, [&](size_t lane, Work& work) {
            fitter->Add(lane,
                        loader.ReadBlock(lane, done + lane * blockRows, countOf(lane), work),
                        0,
                        countOf(lane),
                        work,
                        &labels[lane * blockRows]);
        });
        for (size_t lane = 0; lane < lanes; ++lane)
        {
            sink(&labels[lane * blockRows], loader.GetRaw(lane), countOf(lane));
        }
    }
    Clusters unused;
    return fitter->Collect(unused);
}

} // namespace ns3::sew
