// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-trained-model.h"

namespace ns3::sew
{

/// One algorithm for a family's models, such as K-MLIO for K-means.
struct LearnerMethod
{
    /// The settings that not every method can honour.
    enum Feature : unsigned
    {
        SWAP = 1,   ///< TrainingSettings::swap: it holds all rows, and notes its accesses to them
        CHUNKS = 2, ///< TrainingSettings::chunks: it learns from one part of the data at a time
    };

    /// A training may make several learners, and needs each to take the same steps.
    using Factory =
        std::function<std::unique_ptr<Learner>(const DataSet&, const TrainingSettings&)>;

    std::string name;
    Factory make;          ///< such as MakeLearner<MyLearner>
    unsigned features = 0; ///< those that it supports, joined by |

    /// Whether `features` has this one.
    bool Supports(Feature feature) const
    {
        return (features & feature) != 0;
    }
};

/// A kind of model, with the methods that train it. They share its file format and its scores.
struct LearnerFamily
{
    /// What its methods take.
    enum Input : unsigned
    {
        LABELS = 1,     ///< it classifies: see DataRequest::classify, and score it on other rows
        K = 2,          ///< TrainingSettings::k
        COVARIANCE = 4, ///< TrainingSettings::fullCovariance
        TREES = 8,      ///< TrainingSettings::trees
    };

    /// Reads a model file from its first line, which is JSON, and the bytes after that.
    using Loader = std::function<std::unique_ptr<TrainedModel>(const nlohmann::json& document,
                                                               std::string_view rest)>;

    std::string name;
    unsigned inputs = 0;                ///< joined by |
    std::vector<Score::Field> scores{}; ///< those that TrainedModel::Evaluate fills in
    Loader load{};
    int modelVersion = 1;                 ///< that it writes; it reads all earlier ones too
    std::vector<LearnerMethod> methods{}; ///< the default first

    /// Whether `inputs` has this one.
    bool Takes(Input input) const
    {
        return (inputs & input) != 0;
    }

    /// The method of this name, or null.
    const LearnerMethod* FindMethod(const std::string& method) const;

    /// The default first.
    std::vector<std::string> ListMethods() const;

    /// This family's part of a score, by name.
    Score::List Report(const Score& score) const;
};

/**
 * The families and methods that Training and TrainedModel know by name. It starts with K-means,
 * Gaussian mixtures and forests. A script adds its own before it trains, and before it builds a
 * Scenario:
 *
 *     LearnerRegistry::AddMethod("kmeans", {"mine", MakeLearner<MyLearner>});
 *
 * A family stays where it is; adding a method may move that family's other methods.
 */
class LearnerRegistry
{
  public:
    /// It is an Error if the name is taken, or the family has no loader or no method.
    static void AddFamily(LearnerFamily family);

    /// It is an Error if the family is unknown, or has a method of that name.
    static void AddMethod(const std::string& family, LearnerMethod method);

    /// The family of this name. `place` starts the Error that lists the known ones.
    static const LearnerFamily& GetFamily(const std::string& name, const std::string& place = "");

    /// The families' names, in the order that they were added.
    static std::vector<std::string> ListFamilies();
};

} // namespace ns3::sew
