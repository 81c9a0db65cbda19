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
    explicit ClusterModel(const nlohmann::json& document);

    double Predict(const DataSet& data, uint32_t threads, const LabelSink& sink) const override;

  private:
    Eigen::VectorXd ReadVector(const nlohmann::json& values) const;

    bool m_full = false;
    Clusters m_clusters;
};

} // namespace ns3::sew
