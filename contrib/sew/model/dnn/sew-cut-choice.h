// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-layer-graph.h"

namespace ns3::sew
{

/// So many cuts that are worth measuring, in order, or all if there are fewer. The first is 0, the
/// input. Each other is the narrowest in its equal share of the FLOPs.
std::vector<size_t> ChooseCuts(const LayerGraph& graph, size_t count);

/// The cut after the layer with this name, or after the last of a module: model.3 for
/// /model.3/act/Mul. It is an Error if there is none, or the network cannot be cut there.
size_t FindCut(const LayerGraph& graph, const std::string& name, const std::string& setting);

} // namespace ns3::sew
