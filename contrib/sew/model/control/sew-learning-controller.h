// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-controller.h"
#include "ns3/sew-line-reader.h"

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

namespace ns3::sew
{

/// A controller whose knowledge can be saved, loaded and frozen.
class LearningController : public Controller
{
  public:
    static TypeId GetTypeId();

    /// A frozen one neither learns nor explores.
    bool IsFrozen() const
    {
        return m_frozen;
    }

    /// Writes what it has learnt, for Load.
    virtual void Save(nlohmann::json& knowledge) const = 0;

    /// Follows Setup. It may throw Error or a JSON exception if the knowledge is malformed.
    virtual void Load(const nlohmann::json& knowledge) = 0;

    /// Identifies the profile that its knowledge comes from; empty if that is not known.
    std::string GetLearntProfile() const;

    /// Notes the same for knowledge that has been loaded.
    void SetLoadedProfile(std::string checksum);

  private:
    bool m_frozen = false;
    std::optional<std::string> m_loadedProfile;
};

/// Refuses controllers that cannot share a policy file: it is for one type, and profiles with as
/// many configurations.
void RequireAlike(const std::vector<Ptr<LearningController>>& controllers);

/// The text of a policy file, with each user's knowledge.
std::string SavePolicies(const std::vector<Ptr<LearningController>>& controllers);

/// A policy's file, and how the profile that it was learnt on compares with the run's.
struct LoadedPolicy : FileStamp
{
    static constexpr const char* SAME = "same";
    static constexpr const char* OTHER = "other";
    static constexpr const char* UNKNOWN = "unknown"; ///< the file does not say

    std::string profile;
};

/// Reads a policy file that holds one user's knowledge, for all, or each user's own.
LoadedPolicy LoadPolicies(const std::string& path,
                          const std::vector<Ptr<LearningController>>& controllers);

} // namespace ns3::sew
