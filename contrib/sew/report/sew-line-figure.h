// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-slice.h"

namespace ns3::sew
{

/// A number against x with its 95% intervals, and a line for each value of y.
Figure MakeLineFigure(const SweepResults& results, const Slice& slice, size_t key);

} // namespace ns3::sew
