// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-rate-trace.h"

namespace ns3::sew
{

/// A stand-in for the paper's Wi-Fi trace, drawn from RngRun on the given stream. It has the real
/// trace's length and quantiles, and about its lag-1 autocorrelation.
RateTrace SyntheticWifiTrace(int64_t stream);

/// The same for the paper's 5G trace.
RateTrace SyntheticCellTrace(int64_t stream);

} // namespace ns3::sew
