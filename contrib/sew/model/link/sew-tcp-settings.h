// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/socket.h"

#include <algorithm>
#include <cmath>

namespace ns3::sew
{

constexpr int DELAYED_ACK_MS = 5;

/// How long the acknowledgment that ends a message waits for a message the other way.
constexpr int LAST_ACK_MS = 40;

/// After a reset, the first window is what the last pace needs for a round trip and this long: two
/// Wi-Fi aggregates. More would only be left in the queues at the next reset.
constexpr double RESTART_SECONDS = 0.011;

/// The size of the buffers for a hop that needs so many bytes under way.
inline double
ChooseTcpBuffer(double bytes)
{
    return std::clamp(std::round(bytes), 0x1p18, 0x1p26);
}

/// Gives a TCP socket sizes and timers close to Linux's, where the user has set no default.
void TuneTcp(Socket& socket, uint32_t bufferBytes, bool ipv6);

/// Refuses values that TCP would accept, and then never send with.
void CheckTcp(const Socket& socket);

/// One of the socket's whole-number attributes.
uint32_t CountOf(const Socket& socket, const char* attribute);

} // namespace ns3::sew
