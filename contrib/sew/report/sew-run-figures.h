// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-frame-digest.h"
#include "sew-gnuplot.h"

namespace ns3::sew
{

// `marks` are the commands that say what is synthetic, or the oracle's.

/// The share of frames against their latency.
Figure MakeLatencyCdf(const FrameDigest& digest, const std::string& marks);

/// Latency, violations, energy and the configuration against time.
Figure MakeTimeline(const FrameDigest& digest, const std::string& marks);

} // namespace ns3::sew
