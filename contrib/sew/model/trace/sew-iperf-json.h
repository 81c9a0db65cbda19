// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-iperf-intervals.h"

namespace ns3::sew
{

/// Adds the sums in iperf3's documents, between which warnings may stand. Returns what it said of
/// an error, if anything, to end a message with.
std::string ReadIperfJson(LineReader& lines, IperfIntervals& intervals);

} // namespace ns3::sew
