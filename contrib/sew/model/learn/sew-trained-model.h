// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-training.h"

#include <cmath>

namespace ns3::sew
{

/// How well a model fits some data. What does not apply is NaN.
struct Score
{
    /// One of the measures below, such as &Score::ari.
    using Field = double Score::*;

    /// Measures by their names in reports, such as "log_likelihood".
    using List = std::vector<std::pair<std::string, double>>;

    double error = NAN;         ///< K-means: the mean squared distance to the nearest centre
    double logLikelihood = NAN; ///< mixtures: the mean over rows
    double ari = NAN;           ///< clusters against the data's labels
    double accuracy = NAN;      ///< forests
    double macroF1 = NAN;       ///< forests: the mean over the classes that occur or are predicted

    /// All measures, in the order above.
    List ToList() const;

    /// Only these, in the same order.
    List ToList(const std::vector<Field>& fields) const;
};

/// A saved model, which labels rows.
class TrainedModel
{
  public:
    /// Takes the next rows' classes or clusters, and those rows as the data set gives them.
    using LabelSink = std::function<void(const uint32_t* labels, const double* rows, size_t count)>;

    /// From the bytes of a model file. `name` is for messages.
    static std::unique_ptr<TrainedModel> Parse(std::string_view bytes, const std::string& name);

    virtual ~TrainedModel() = default;

    /// Opens data for this model, which may still hold the label column.
    DataSet Open(const std::string& path, DataRequest request = {}) const;

    /// Labels all rows in order. Returns their loss: squared distances, or the negative
    /// log-likelihood.
    virtual double Predict(const DataSet& data, uint32_t threads, const LabelSink& sink) const = 0;

    /// A class's text, or a cluster's number from 0.
    const std::string& GetLabel(uint32_t label) const
    {
        return m_labels[label];
    }

    /// Fills in the family's scores. Those that compare labels need data that has them.
    Score Evaluate(const DataSet& data, uint32_t threads = 1) const;

  protected:
    /// Takes the family and the schema from what Learner::DescribeModel wrote.
    explicit TrainedModel(const nlohmann::json& document);

    const LearnerFamily& m_family;
    Schema m_schema;
    std::vector<std::string> m_labels; ///< the text of each label that Predict gives
};

/// Refuses data that cannot be scored: some rows lack their label, or no label is among `classes`,
/// if those are given.
void CheckLabels(const DataSet& data, const std::vector<std::string>& classes);

/// The adjusted Rand index of two labellings, from how often each pair of labels occurs together.
double AdjustedRandIndex(const std::map<std::pair<double, double>, uint64_t>& pairs);

} // namespace ns3::sew
