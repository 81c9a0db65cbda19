// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-cell-layout.h"

namespace ns3::sew
{

/// A cell's loss and channel condition for the packet level. ns-3's models draw anew whenever they
/// are asked, so these read them at the layout's period, and hold the values in between. A seed
/// then gives the same street to every policy, and to the burst level.
std::pair<Ptr<PropagationLossModel>, Ptr<ChannelConditionModel>> HoldChannel(
    const CellLayout& layout);

} // namespace ns3::sew
