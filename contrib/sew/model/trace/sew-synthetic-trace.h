// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-rate-trace.h"

namespace ns3::sew
{

// Stand-ins for the paper's two traces, drawn from RngRun on the given stream. They have the real
// traces' length and quantiles, and about their lag-1 autocorrelation.

RateTrace SyntheticWifiTrace(int64_t stream);
RateTrace SyntheticCellTrace(int64_t stream);

} // namespace ns3::sew
