// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-onnx-stated-shapes.h"

#include <nlohmann/json.hpp>

namespace ns3::sew
{

/// A model's layer graph, in the form that ParseGraph reads.
nlohmann::json ImportModel(const onnx::ModelProto& model, StatedShapes shapes);

} // namespace ns3::sew
