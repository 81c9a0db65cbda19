// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

// Questions about Wi-Fi devices, and guards against faults of ns-3's Wi-Fi. They leave other kinds
// of device alone.

#include "ns3/net-device.h"
#include "ns3/node.h"

namespace ns3::sew
{

/// Whether the device is a Wi-Fi station that has not associated. IsLinkUp is true even then.
bool IsUnassociated(NetDevice* device);

/// The physical layer's top rate in bit/s; infinite for another kind of device.
double GetTopWifiRate(const Ptr<NetDevice>& device);

/// Switches the node's stations on again, in versions that abort if one misses beacons while it is
/// off.
void KeepStationsOn(Node* node);

/**
 * Lets the device wait for the answer to its request for block acknowledgments: ns-3 gives up after
 * as little as 1 ms, and then mistakes the late answer.
 *
 * Makes a block acknowledgment reset its count of retries. ns-3 lets unrelated collisions add up,
 * and then drops a packet at its first failure.
 *
 * Makes it give up its packets for a peer that does not answer. While any is queued, ns-3 asks for
 * a block acknowledgment without limit or backoff, which jams the channel for all.
 */
void GuardWifi(const Ptr<NetDevice>& device);

} // namespace ns3::sew
