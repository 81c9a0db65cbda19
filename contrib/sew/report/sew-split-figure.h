// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-gnuplot.h"

#include "ns3/sew-splitter.h"

namespace ns3::sew
{

/// Tensor size and cumulative FLOPs at each cut, with the cuts of these splits marked.
Figure MakeSplitFigure(const std::string& name,
                       const std::string& title,
                       const LayerGraph& graph,
                       const SplitSettings& settings,
                       const std::vector<CutSplit>& splits);

} // namespace ns3::sew
