// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/net-device.h"

namespace ns3::sew
{

/// Tells a device the hardware address behind a neighbour's IPv4 or IPv6 address, for good. ARP
/// would give it up for 100 s if an outage swallowed its requests, and forgets even permanent
/// entries whenever a station associates.
void Introduce(const Ptr<NetDevice>& device, const Address& hardware, const Address& address);

} // namespace ns3::sew
