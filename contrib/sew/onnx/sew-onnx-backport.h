// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-onnx-node.h"

namespace ns3::sew
{

/// The last operator set that the ONNX library knows.
int64_t GetLibraryOpset();

/// Rewrites a standard node of a later operator set so that the library finds the same shapes.
/// Throws NotKnown if the node uses something that the library would overlook.
void Backport(OnnxNode& node);

} // namespace ns3::sew
