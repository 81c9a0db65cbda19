// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-trained-model.h"

#include "cluster/sew-cluster-model.h"
#include "forest/sew-forest-model.h"

#include "ns3/sew-quantity.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

namespace ns3::sew
{

namespace
{
/// `pairs` counts the rows by predicted class and true label.
void
ScoreClasses(const std::map<std::pair<double, double>, uint64_t>& pairs,
             const Schema& schema,
             const std::vector<std::string>& classes,
             Score& score)
{
    struct Tally
    {
        double right = 0;
        double mentions = 0; ///< as the prediction, plus as the truth
    };

    std::map<std::string, Tally> tallies;
    double right = 0;
    double rows = 0;
    for (const auto& [pair, count] : pairs)
    {
        const std::string predicted = ToLabelKey(classes[static_cast<size_t>(pair.first)]);
        const std::string truth = ToLabelKey(schema.GetLabel(pair.second));
        const auto some = static_cast<double>(count);
        tallies[predicted].mentions += some;
        tallies[truth].mentions += some;
        tallies[truth].right += predicted == truth ? some : 0;
        right += predicted == truth ? some : 0;
        rows += some;
    }
    score.accuracy = right / rows;
    score.macroF1 = 0;
    for (const auto& [label, tally] : tallies)
    {
        score.macroF1 += 2 * tally.right / tally.mentions;
    }
    score.macroF1 /= static_cast<double>(tallies.size());
}
} // namespace

void
CheckLabels(const DataSet& data, const std::vector<std::string>& classes)
{
    const auto& texts = data.GetSchema().labels;
    if (std::any_of(texts.begin(), texts.end(), IsMissingLabel))
    {
        Fail(data.GetName(), " has rows without a label, so it cannot be scored");
    }
    if (classes.empty() || !data.HasLabels())
    {
        return;
    }
    std::set<std::string> keys;
    std::transform(classes.begin(), classes.end(), std::inserter(keys, keys.end()), ToLabelKey);
    const auto own = data.ListLabels();
    if (std::none_of(own.begin(), own.end(), [&keys](const std::string& label) {
            return keys.count(ToLabelKey(label)) > 0;
        }))
    {
        Fail("no label in ",
             data.GetName(),
             " is one of the model's: it has ",
             Quote(own[0]),
             ", and the model ",
             Quote(classes[0]));
    }
}

std::unique_ptr<TrainedModel>
TrainedModel::Parse(std::string_view bytes, const std::string& name)
try
{
    // A forest is one line of JSON and then its trees. The others are JSON throughout.
    const size_t line = std::min(bytes.find('\n'), bytes.size());
    auto document = nlohmann::json::parse(bytes.substr(0, line), nullptr, false);
    document = document.is_discarded() ? nlohmann::json::parse(bytes) : document;
    if (document.at("format") != "sew-model")
    {
        Fail("it is not a model");
    }
    const bool forest = document.at("family") == "forest";
    const int newest =
        Learner::GetModelVersion(forest ? TrainingSettings::FOREST : TrainingSettings::KMEANS);
    if (const auto& version = document.at("version");
        !version.is_number_integer() || version < 1 || version > newest)
    {
        Fail("it has format version ",
             version,
             ", and this release reads ",
             newest > 1 ? "1 to " : "",
             newest);
    }
    if (forest)
    {
        return std::make_unique<ForestModel>(document,
                                             bytes.substr(std::min(line + 1, bytes.size())));
    }
    return std::make_unique<ClusterModel>(document);
}

catch (const nlohmann::json::exception&)
{
    Fail("cannot load ", name, ": it is not a whole model file");
}

catch (const Error& error)
{
    Fail("cannot load ", name, ": ", error.what());
}

DataSet
TrainedModel::Open(const std::string& path, DataRequest request) const
{
    request.classify = m_family == TrainingSettings::FOREST;
    request.schema = &m_schema;
    return DataSet::Open(path, request);
}

Score
TrainedModel::Evaluate(const DataSet& data, uint32_t threads) const
{
    CheckLabels(data, m_family == TrainingSettings::FOREST ? m_labels : std::vector<std::string>());
    std::map<std::pair<double, double>, uint64_t> pairs;
    const double loss =
        Predict(data, threads, [&](const uint32_t* labels, const double* rows, size_t count) {
            for (size_t row = 0; data.HasLabels() && row < count; ++row)
            {
                ++pairs[{labels[row], rows[(row + 1) * data.GetWidth() - 1]}];
            }
        });
    const auto rows = static_cast<double>(data.GetRows());
    Score score;
    score.error = m_family == TrainingSettings::KMEANS ? loss / rows : NAN;
    score.logLikelihood = m_family == TrainingSettings::GMM ? -loss / rows : NAN;
    if (data.HasLabels() && m_family != TrainingSettings::FOREST)
    {
        score.ari = AdjustedRandIndex(pairs);
    }
    else if (data.HasLabels())
    {
        ScoreClasses(pairs, data.GetSchema(), m_labels, score);
    }
    return score;
}

double
AdjustedRandIndex(const std::map<std::pair<double, double>, uint64_t>& pairs)
{
    const auto couples = [](double count) { return count * (count - 1) / 2; };
    std::array<std::map<double, double>, 2> sizes;
    double together = 0;
    double rows = 0;
    for (const auto& [pair, count] : pairs)
    {
        const auto some = static_cast<double>(count);
        sizes[0][pair.first] += some;
        sizes[1][pair.second] += some;
        together += couples(some);
        rows += some;
    }
    std::array<double, 2> within{};
    for (size_t side = 0; side < 2; ++side)
    {
        for (const auto& [label, size] : sizes[side])
        {
            within[side] += couples(size);
        }
    }
    const double expected = within[0] * within[1] / std::max(1.0, couples(rows));
    const double most = (within[0] + within[1]) / 2;
    return most == expected ? 1 : (together - expected) / (most - expected);
}

} // namespace ns3::sew
