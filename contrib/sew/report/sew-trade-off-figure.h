// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-slice.h"

namespace ns3::sew
{

/// Accuracy against energy, with violations as colour and size, so that points in one place all
/// show. The results must have all three numbers.
Figure MakeTradeOffFigure(const SweepResults& results, const Slice& slice);

} // namespace ns3::sew
