// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-trained-model.h"

#include "ns3/sew-error.h"
#include "ns3/sew-learner-registry.h"
#include "ns3/sew-quantity.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

namespace ns3::sew
{

namespace
{
constexpr std::array<std::pair<const char*, Score::Field>, 5> SCORE_NAMES{
    {{"error", &Score::error},
     {"log_likelihood", &Score::logLikelihood},
     {"ari", &Score::ari},
     {"accuracy", &Score::accuracy},
     {"macro_f1", &Score::macroF1}}};

const LearnerFamily&
FamilyOfModel(const nlohmann::json& document)
{
    return LearnerRegistry::GetFamily(document.at("family"), "its family ");
}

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

Score::List
Score::ToList() const
{
    List list;
    for (const auto& [name, field] : SCORE_NAMES)
    {
        list.emplace_back(name, this->*field);
    }
    return list;
}

Score::List
Score::ToList(const std::vector<Field>& fields) const
{
    List list;
    for (const auto& [name, field] : SCORE_NAMES)
    {
        if (std::count(fields.begin(), fields.end(), field) > 0)
        {
            list.emplace_back(name, this->*field);
        }
    }
    return list;
}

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

TrainedModel::TrainedModel(const nlohmann::json& document)
    : m_family(FamilyOfModel(document))
{
    m_schema.Load(document);
}

std::unique_ptr<TrainedModel>
TrainedModel::Parse(std::string_view bytes, const std::string& name)
try
{
    // A model is one line of JSON and perhaps bytes, or JSON that has been spread over lines.
    const size_t line = std::min(bytes.find('\n'), bytes.size());
    auto document = nlohmann::json::parse(bytes.substr(0, line), nullptr, false);
    document = document.is_discarded() ? nlohmann::json::parse(bytes) : document;
    if (document.at("format") != "sew-model")
    {
        Fail("it is not a model");
    }
    const LearnerFamily& family = FamilyOfModel(document);
    const int newest = family.modelVersion;
    if (const auto& version = document.at("version");
        !version.is_number_integer() || version < 1 || version > newest)
    {
        Fail("it has format version ",
             version,
             ", and this release reads ",
             newest > 1 ? "1 to " : "",
             newest);
    }
    return family.load(document, bytes.substr(std::min(line + 1, bytes.size())));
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
    request.classify = m_family.Takes(LearnerFamily::LABELS);
    request.schema = &m_schema;
    return DataSet::Open(path, request);
}

Score
TrainedModel::Evaluate(const DataSet& data, uint32_t threads) const
{
    const bool classifies = m_family.Takes(LearnerFamily::LABELS);
    CheckLabels(data, classifies ? m_labels : std::vector<std::string>());
    std::map<std::pair<double, double>, uint64_t> pairs;
    const double loss =
        Predict(data, threads, [&](const uint32_t* labels, const double* rows, size_t count) {
            for (size_t row = 0; data.HasLabels() && row < count; ++row)
            {
                ++pairs[{labels[row], rows[(row + 1) * data.GetWidth() - 1]}];
            }
        });
    const auto rows = static_cast<double>(data.GetRows());
    Score all;
    all.error = loss / rows;
    all.logLikelihood = -loss / rows;
    if (data.HasLabels())
    {
        all.ari = AdjustedRandIndex(pairs);
    }
    if (data.HasLabels() && classifies)
    {
        ScoreClasses(pairs, data.GetSchema(), m_labels, all);
    }
    Score score;
    for (const Score::Field field : m_family.scores)
    {
        score.*field = all.*field;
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
