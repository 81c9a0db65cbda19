// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-learning-controller.h"

#include "ns3/boolean.h"
#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"

#include <nlohmann/json.hpp>

namespace ns3::sew
{

NS_OBJECT_ENSURE_REGISTERED(LearningController);

namespace
{
constexpr int POLICY_VERSION = 1;

void
LoadPolicyDocument(const nlohmann::json& document,
                   const std::vector<Ptr<LearningController>>& controllers)
{
    if (document.at("format") != "sew-policy")
    {
        Fail("it is not a policy file");
    }
    if (document.at("version") != POLICY_VERSION)
    {
        Fail("it has format version ",
             document["version"],
             ", and this release reads ",
             POLICY_VERSION);
    }
    const std::string type = controllers[0]->GetInstanceTypeId().GetName();
    if (document.at("controller") != type)
    {
        Fail("it was saved by ", document["controller"], ", not ", type);
    }
    const uint32_t count = controllers[0]->GetContext().model->GetProfile().GetCount();
    if (document.at("configurations") != count)
    {
        Fail("it is for ",
             document["configurations"],
             " configurations, and the profile has ",
             count);
    }
    const auto& users = document.at("users");
    if (users.size() != 1 && users.size() != controllers.size())
    {
        Fail("it is for ", users.size(), " users, and the run has ", controllers.size());
    }
    for (size_t user = 0; user < controllers.size(); ++user)
    {
        controllers[user]->Load(users.at(user % users.size()));
    }
}
} // namespace

TypeId
LearningController::GetTypeId()
{
    static TypeId tid = TypeId("ns3::sew::LearningController")
                            .SetParent<Controller>()
                            .SetGroupName("Sew")
                            .AddAttribute("Frozen",
                                          "Neither learn nor explore.",
                                          BooleanValue(false),
                                          MakeBooleanAccessor(&LearningController::m_frozen),
                                          MakeBooleanChecker());
    return tid;
}

std::string
SavePolicies(const std::vector<Ptr<LearningController>>& controllers)
{
    nlohmann::json document{
        {"format", "sew-policy"},
        {"version", POLICY_VERSION},
        {"controller", controllers[0]->GetInstanceTypeId().GetName()},
        {"configurations", controllers[0]->GetContext().model->GetProfile().GetCount()}};
    for (const auto& controller : controllers)
    {
        controller->Save(document["users"].emplace_back());
    }
    return document.dump() + '\n';
}

FileStamp
LoadPolicies(const std::string& path, const std::vector<Ptr<LearningController>>& controllers)
{
    const std::string text = ReadFile(path);
    try
    {
        LoadPolicyDocument(nlohmann::json::parse(text), controllers);
    }
    catch (const nlohmann::json::exception& error)
    {

        Fail("cannot load ", path, ": it is not a whole policy file:", JsonCause(error));
    }
    catch (const Error& error)
    {
        Fail("cannot load ", path, ": ", error.what());
    }
    return LineReader(path).Finish();
}

} // namespace ns3::sew
