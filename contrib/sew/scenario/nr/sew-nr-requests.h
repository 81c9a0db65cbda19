// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/net-device-container.h"

namespace ns3::sew
{

/// Has each phone ask for a grant again when it has waited for one in vain, as TS 38.321's
/// retxBSR-Timer does. In 5G-LENA, a phone whose buffer report is lost may never send again.
void RepeatNrRequests(const Ptr<NetDevice>& gnb, const NetDeviceContainer& phones);

} // namespace ns3::sew
