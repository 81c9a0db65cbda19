// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-measure-protocol.h"

namespace ns3::sew
{

/// Tries every picture that the store lacks with every cut and codec, and sums up.
MeasureResult Measure(const MeasureRequest& request);

} // namespace ns3::sew
