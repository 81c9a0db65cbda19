// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-onnx-node.h"

namespace ns3::sew
{

/// A plain standard node with the same shapes and multiply-adds as a quantised, fused or new one.
struct StandIn
{
    OnnxNode node;
    int32_t type = 0;          ///< of the real node's outputs; 0 if it is the stand-in's
    bool channelsLast = false; ///< the real node's output is NHWC, where the stand-in's is NCHW
};

/// The node itself if it needs no stand-in.
StandIn FindStandIn(const OnnxNode& node);

} // namespace ns3::sew
