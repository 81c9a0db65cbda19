// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-controller.h"
#include "ns3/sew-line-reader.h"

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace ns3::sew
{

/// A controller whose knowledge can be saved, loaded and frozen.
class LearningController : public Controller
{
  public:
    static TypeId GetTypeId();

    bool IsFrozen() const
    {
        return m_frozen;
    }

    virtual void Save(nlohmann::json& knowledge) const = 0;

    /// Follows Setup. It may throw Error or a JSON exception if the knowledge is malformed.
    virtual void Load(const nlohmann::json& knowledge) = 0;

  private:
    bool m_frozen = false;
};

/// The text of a policy file, with each user's knowledge.
std::string SavePolicies(const std::vector<Ptr<LearningController>>& controllers);

/// Reads a policy file that holds one user's knowledge, for all, or each user's own.
FileStamp LoadPolicies(const std::string& path,
                       const std::vector<Ptr<LearningController>>& controllers);

} // namespace ns3::sew
