// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-trained-model.h"

#include "cluster/sew-cluster-model.h"
#include "forest/sew-forest-model.h"

#include "ns3/sew-quantity.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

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
    if (document.at("version") != Learner::MODEL_VERSION)
    {
        Fail("it has format version ",
             document["version"],
             ", and this release reads ",
             Learner::MODEL_VERSION);
    }
    if (document.at("family") == "forest")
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
    if (std::any_of(data.GetSchema().labels.begin(), data.GetSchema().labels.end(), IsMissingLabel))
    {
        Fail(data.GetName(), " has rows without a label, so it cannot be scored");
    }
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
        const auto same = [](const std::string& a, const std::string& b) {
            return a == b || (ToNumber(a) && ToNumber(a) == ToNumber(b));
        };
        double right = 0;
        bool known = false;
        for (const auto& [pair, count] : pairs)
        {
            const std::string truth = data.GetSchema().GetLabel(pair.second);
            right += same(truth, GetLabel(static_cast<uint32_t>(pair.first)))
                         ? static_cast<double>(count)
                         : 0;
            known = known ||
                    std::any_of(m_labels.begin(), m_labels.end(), [&](const std::string& label) {
                        return same(label, truth);
                    });
        }
        if (!known)
        {
            Fail("no label in ",
                 data.GetName(),
                 " is one of the model's: it has ",
                 Quote(data.GetSchema().GetLabel(pairs.begin()->first.second)),
                 ", and the model ",
                 Quote(GetLabel(0)));
        }
        score.accuracy = right / rows;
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
