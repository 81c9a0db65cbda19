// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "../sew-learner.h"

#include "ns3/sew-trained-model.h"

namespace ns3::sew
{

/// A saved forest. A row gets the class that most trees give it; the first among equals.
class ForestModel : public TrainedModel
{
  public:
    ForestModel(const nlohmann::json& document, std::string_view trees);

    double Predict(const DataSet& data, uint32_t threads, const LabelSink& sink) const override;

  private:
    /// A split's left child is the next node.
    struct Node
    {
        double threshold = 0;
        int32_t feature = 0; ///< or -1 - class in a leaf
        uint32_t right = 0;
    };

    std::vector<Node> ReadTree(std::string_view& bytes) const;
    void Vote(const double* rows, size_t count, size_t width, uint32_t* labels) const;

    std::vector<std::vector<Node>> m_trees;
};

} // namespace ns3::sew
