// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-input-log.h"

namespace ns3::sew
{

std::set<std::string>&
GetInputLog()
{
    static std::set<std::string> paths;
    return paths;
}

} // namespace ns3::sew
