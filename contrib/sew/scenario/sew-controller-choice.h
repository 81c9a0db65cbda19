// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-offload-helper.h"
#include "ns3/sew-options.h"

namespace ns3::sew
{

/// Gives the helper the policy that --controller and its options describe. Returns a sample of it.
Ptr<Controller> ChooseController(Options& options, uint32_t configurations, OffloadHelper& helper);

} // namespace ns3::sew
