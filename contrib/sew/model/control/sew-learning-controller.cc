// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-learning-controller.h"

#include "ns3/boolean.h"
#include "ns3/log.h"
#include "ns3/sew-atomic-file.h"
#include "ns3/sew-error.h"
#include "ns3/sew-input-log.h"
#include "ns3/sew-profile-file.h"

#include <boost/crc.hpp>
#include <nlohmann/json.hpp>

namespace ns3::sew
{

NS_LOG_COMPONENT_DEFINE("SewLearningController");
NS_OBJECT_ENSURE_REGISTERED(LearningController);

namespace
{
constexpr int POLICY_VERSION = 1;

/// Of the profile's table, so that a built-in profile and its file are one. Accuracies are left
/// out, as policy files of built-in profiles exist from before those had any.
std::string
ProfileChecksumOf(const Controller& controller)
{
    std::vector<Split> splits = controller.GetContext().model->GetProfile().GetSplits();
    for (Split& split : splits)
    {
        split.accuracy = NAN;
    }
    const std::string table = ToTable(SplitProfile(std::move(splits))).ToCsv();
    boost::crc_32_type crc;
    crc.process_bytes(table.data(), table.size());
    return FileStamp{"", table.size(), crc.checksum()}.GetCrcText();
}

/// Returns the checksum of the profile that it was learnt on, if it has one.
std::string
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
    std::string profile = document.value("profile_crc32", "");
    for (size_t user = 0; user < controllers.size(); ++user)
    {
        controllers[user]->SetLoadedProfile(profile);
        controllers[user]->Load(users.at(user % users.size()));
    }
    return profile;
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
LearningController::GetLearntProfile() const
{
    return m_frozen && m_loadedProfile ? *m_loadedProfile : ProfileChecksumOf(*this);
}

void
LearningController::SetLoadedProfile(std::string checksum)
{
    m_loadedProfile = std::move(checksum);
}

void
RequireAlike(const std::vector<Ptr<LearningController>>& controllers)
{
    if (controllers.empty())
    {
        Fail("no wearer has a controller that learns");
    }
    const auto kindOf = [](const Ptr<LearningController>& controller) {
        return std::pair(controller->GetInstanceTypeId(),
                         controller->GetContext().model->GetProfile().GetCount());
    };
    for (const auto& controller : controllers)
    {
        if (kindOf(controller) != kindOf(controllers[0]))
        {
            Fail("wearers who share a policy file need the same controller and as many "
                 "configurations");
        }
    }
}

std::string
SavePolicies(const std::vector<Ptr<LearningController>>& controllers)
{
    RequireAlike(controllers);
    nlohmann::json document{
        {"format", "sew-policy"},
        {"version", POLICY_VERSION},
        {"controller", controllers[0]->GetInstanceTypeId().GetName()},
        {"configurations", controllers[0]->GetContext().model->GetProfile().GetCount()}};
    if (const std::string profile = controllers[0]->GetLearntProfile(); !profile.empty())
    {
        document["profile_crc32"] = profile;
    }
    for (const auto& controller : controllers)
    {
        controller->Save(document["users"].emplace_back());
    }
    return document.dump() + '\n';
}

LoadedPolicy
LoadPolicies(const std::string& path, const std::vector<Ptr<LearningController>>& controllers)
{
    RequireAlike(controllers);
    NS_LOG_INFO("loading " << path);
    GetInputLog().insert(path);
    const std::string text = ReadFile(path);
    std::string profile;
    try
    {
        profile = LoadPolicyDocument(nlohmann::json::parse(text), controllers);
    }
    catch (const nlohmann::json::exception& error)
    {
        Fail("cannot load ", path, ": it is not a whole policy file:", JsonCause(error));
    }
    catch (const Error& error)
    {
        Fail("cannot load ", path, ": ", error.what());
    }
    return {LineReader(path).Finish(),
            profile.empty()                                 ? LoadedPolicy::UNKNOWN
            : profile == ProfileChecksumOf(*controllers[0]) ? LoadedPolicy::SAME
                                                            : LoadedPolicy::OTHER};
}

} // namespace ns3::sew
