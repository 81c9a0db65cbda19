// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/socket.h"

namespace ns3::sew
{

constexpr int DELAYED_ACK_MS = 5;

/// Gives a TCP socket sizes and timers close to Linux's, where the user has set no default.
void TuneTcp(Socket& socket, uint32_t bufferBytes, bool ipv6);

/// Refuses values that TCP would accept, and then never send with.
void CheckTcp(const Socket& socket);

/// One of the socket's whole-number attributes.
uint32_t CountOf(const Socket& socket, const char* attribute);

} // namespace ns3::sew
