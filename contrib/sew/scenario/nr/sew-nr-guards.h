// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

// What sew changes in 5G-LENA, so that a phone behaves as a real one does.

#include "ns3/net-device-container.h"

namespace ns3::sew
{

/// The error model by which the gNB chooses an uplink MCS. 5G-LENA's own judges a block of one
/// symbol, and so takes an MCS at which up to two thirds of whole slots fail. This one judges a
/// whole slot.
TypeId GetWholeSlotErrorModel();

/// Has each phone ask for a grant again when it has waited for one in vain, as TS 38.321's
/// retxBSR-Timer does. In 5G-LENA, a phone whose buffer report is lost may never send again.
void RepeatNrRequests(const Ptr<NetDevice>& gnb, const NetDeviceContainer& phones);

} // namespace ns3::sew
