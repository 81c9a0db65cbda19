// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-controller.h"
#include "ns3/sew-options.h"

namespace ns3::sew
{

/// A factory for the controller that --controller and its companions describe.
ObjectFactory ChooseController(Options& options, uint32_t configurations);

} // namespace ns3::sew
