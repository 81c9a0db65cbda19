// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-slice.h"

namespace ns3::sew
{

/// A number's mean over x and y, in colour.
Figure MakeHeatMap(const SweepResults& results, const Slice& slice, size_t key);

} // namespace ns3::sew
