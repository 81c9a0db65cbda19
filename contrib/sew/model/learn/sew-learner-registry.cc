// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-learner-registry.h"

#include "cluster/sew-cluster-model.h"
#include "cluster/sew-gmm-learner.h"
#include "cluster/sew-kmeans-learner.h"
#include "forest/sew-forest-learner.h"
#include "forest/sew-forest-model.h"
#include "forest/sew-tree-format.h"

#include <algorithm>
#include <deque>

namespace ns3::sew
{

namespace
{
/// The one table of learners. A deque, so that adding a family moves no other.
std::deque<LearnerFamily>&
GetLearnerFamilies()
{
    static std::deque<LearnerFamily> families{
        {TrainingSettings::KMEANS,
         LearnerFamily::K,
         {&Score::error, &Score::ari},
         ClusterModel::LoadCentres,
         1,
         {{"stream", MakeStreamKMeans},
          {"classic", MakeClassicKMeans, LearnerMethod::SWAP},
          {"k-mlio", MakeMlioKMeans, LearnerMethod::CHUNKS}}},
        {TrainingSettings::GMM,
         LearnerFamily::K | LearnerFamily::COVARIANCE,
         {&Score::logLikelihood, &Score::ari},
         ClusterModel::LoadMixture,
         1,
         {{"stream", MakeStreamGmm},
          {"classic", MakeClassicGmm, LearnerMethod::SWAP},
          {"pigmmalion", MakePigmmalionGmm, LearnerMethod::CHUNKS},
          {"partial", MakePartialGmm, LearnerMethod::CHUNKS},
          {"incremental", MakeIncrementalGmm, LearnerMethod::CHUNKS}}},
        {TrainingSettings::FOREST,
         LearnerFamily::LABELS | LearnerFamily::TREES,
         {&Score::accuracy, &Score::macroF1},
         ForestModel::Load,
         treeformat::VERSION,
         {{"stream", MakeStreamForest},
          {"classic", MakeClassicForest, LearnerMethod::SWAP},
          {"rafio", MakeRafioForest}}}};
    return families;
}

LearnerFamily&
RequireFamily(const std::string& name, const std::string& place)
{
    for (LearnerFamily& family : GetLearnerFamilies())
    {
        if (family.name == name)
        {
            return family;
        }
    }
    Fail(place, Quote(name), " is not one of ", ListOf(LearnerRegistry::ListFamilies()));
}

void
AppendMethod(LearnerFamily& family, LearnerMethod method)
{
    if (method.name.empty() || !method.make)
    {
        Fail("a method of ", family.name, " needs a name and a way to make its learner");
    }
    if (family.FindMethod(method.name) != nullptr)
    {
        Fail(family.name, " already has a method ", Quote(method.name));
    }
    family.methods.push_back(std::move(method));
}
} // namespace

const LearnerMethod*
LearnerFamily::FindMethod(const std::string& method) const
{
    const auto found = std::find_if(methods.begin(), methods.end(), [&method](const auto& own) {
        return own.name == method;
    });
    return found == methods.end() ? nullptr : &*found;
}

std::vector<std::string>
LearnerFamily::ListMethods() const
{
    std::vector<std::string> names;
    names.reserve(methods.size());
    for (const LearnerMethod& method : methods)
    {
        names.push_back(method.name);
    }
    return names;
}

Score::List
LearnerFamily::Report(const Score& score) const
{
    return score.ToList(scores);
}

void
LearnerRegistry::AddFamily(LearnerFamily family)
{
    if (family.name.empty() || !family.load || family.methods.empty())
    {
        Fail("a family of learners needs a name, a way to load its models, and a method");
    }
    if (const auto names = ListFamilies(); std::count(names.begin(), names.end(), family.name) > 0)
    {
        Fail("there is already a family of learners ", Quote(family.name));
    }
    for (LearnerMethod& method : std::exchange(family.methods, {}))
    {
        AppendMethod(family, std::move(method));
    }
    GetLearnerFamilies().push_back(std::move(family));
}

void
LearnerRegistry::AddMethod(const std::string& family, LearnerMethod method)
{
    AppendMethod(RequireFamily(family, "the family "), std::move(method));
}

const LearnerFamily&
LearnerRegistry::GetFamily(const std::string& name, const std::string& place)
{
    return RequireFamily(name, place);
}

std::vector<std::string>
LearnerRegistry::ListFamilies()
{
    std::vector<std::string> names;
    for (const LearnerFamily& family : GetLearnerFamilies())
    {
        names.push_back(family.name);
    }
    return names;
}

} // namespace ns3::sew
