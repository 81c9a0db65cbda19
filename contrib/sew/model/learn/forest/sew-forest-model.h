// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-learner.h"
#include "ns3/sew-trained-model.h"

namespace ns3::sew
{

/// A saved forest. A row gets the class with the largest mean share of its leaves; the first among
/// equals.
class ForestModel : public TrainedModel
{
  public:
    ForestModel(const nlohmann::json& document, std::string_view trees);

    /// A LearnerFamily::Loader.
    static std::unique_ptr<TrainedModel> Load(const nlohmann::json& document,
                                              std::string_view trees);

    double Predict(const DataSet& data, uint32_t threads, const LabelSink& sink) const override;

  private:
    /// A split's left child is the next node.
    struct Node
    {
        double threshold = 0;
        int32_t code = 0;   ///< as it is stored
        uint32_t right = 0; ///< in a shared leaf, the place of its first share
    };

    struct Share
    {
        double share = 0;
        uint8_t label = 0;
    };

    struct Tree
    {
        std::vector<Node> nodes;
        std::vector<Share> shares;

        void AddShares(const Node& leaf, double* votes) const;
    };

    Tree ReadTree(std::string_view& bytes, int version) const;
    void ReadShares(std::string_view& bytes, int32_t count, std::vector<Share>& shares) const;
    void Vote(const double* rows, size_t count, size_t width, uint32_t* labels) const;

    std::vector<Tree> m_trees;
};

} // namespace ns3::sew
