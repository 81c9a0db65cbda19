// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-layer-graph.h"

namespace ns3::sew
{

/// Whether the name is yolov5n, s, m, l or x.
bool IsYolo(const std::string& name);

/// YOLOv5 from version 6 on, with one layer for each of its 25 modules. FLOPs are twice the
/// multiply-adds of its convolutions.
LayerGraph BuildYolo(const std::string& name,
                     uint64_t height = 640,
                     uint64_t width = 640,
                     uint64_t classes = 80);

} // namespace ns3::sew
