// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-layer-graph.h"
#include "ns3/sew-setting-names.h"

#include <map>

namespace ns3::sew
{

/// Reads a layer graph from its JSON text. `flopsOf` gives FLOPs in place of the file's, by a
/// layer's name or else its kind. `source` names the file in messages, and `names` spells
/// "flopsOf" there.
LayerGraph ParseGraph(const std::string& text,
                      const std::string& source,
                      const std::map<std::string, double>& flopsOf = {},
                      const SettingNames& names = {});

} // namespace ns3::sew
