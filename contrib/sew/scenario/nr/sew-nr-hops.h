// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-hop-set.h"

namespace ns3::sew
{

/// Attaches the phones to one 5G-LENA gNB, with the cloud behind its core. An Error without `nr`.
void AddNrHops(HopSet& set, Options& options, const HopRequest& request);

} // namespace ns3::sew
