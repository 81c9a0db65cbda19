// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-gnuplot.h"

#include "ns3/sew-network.h"

namespace ns3::sew
{

/// Accuracy against bytes. Its table has a row for each network, cut and codec that was measured.
Figure MakeAccuracyFigure(const std::string& name,
                          const std::string& title,
                          const std::string& metric,
                          const std::vector<Network>& networks);

} // namespace ns3::sew
