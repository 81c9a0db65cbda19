// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-compat.h"

#include <cstdlib>

namespace ns3::sew
{

int
GetNs3Minor()
{
    const char* version = SEW_NS3_VERSION; // "3.46.1", or "3-dev"
    return version[1] == '.' ? std::atoi(version + 2) : 999;
}

} // namespace ns3::sew
