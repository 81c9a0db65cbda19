// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-moments.h"

#include "ns3/sew-trained-model.h"

namespace ns3::sew
{

/// Saved centres, or a saved mixture.
class ClusterModel : public TrainedModel
{
  public:
    ClusterModel(const nlohmann::json& document, bool mixture);

    // Each is a LearnerFamily::Loader.
    static std::unique_ptr<TrainedModel> LoadCentres(const nlohmann::json& document,
                                                     std::string_view rest);
    static std::unique_ptr<TrainedModel> LoadMixture(const nlohmann::json& document,
                                                     std::string_view rest);

    double Predict(const DataSet& data, uint32_t threads, const LabelSink& sink) const override;

  private:
    Eigen::VectorXd ReadVector(const nlohmann::json& values) const;

    bool m_mixture;
    bool m_full = false;
    Clusters m_clusters;
};

} // namespace ns3::sew
