// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-options.h"
#include "ns3/sew-summary.h"
#include "ns3/sew-yolo-choice.h"

namespace ns3::sew
{

/// These models, with what --imageSize and --codecs say.
YoloChoice ReadYoloChoice(const std::string& models, Options& options);

/// The profiles that options name. Each is read or built once.
class ProfileShelf
{
  public:
    struct Entry
    {
        SplitProfile profile;
        InputRecord record; ///< for the summary; without metrics if there is nothing to say
    };

    /// By --profile, --codecs and --imageSize.
    const Entry& Find(Options& options);

  private:
    std::map<std::vector<std::string>, Entry> m_entries;
};

} // namespace ns3::sew
