// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-network-output.h"

#include <filesystem>

namespace ns3::sew
{

/// The file in this folder that would hold a picture's labels.
std::filesystem::path GetLabelPath(const std::filesystem::path& folder,
                                   const std::filesystem::path& picture);

/// Returns how many pictures have no file, which YOLO takes for no objects. It is an Error if that
/// is more than a tenth of them, or any for a classifier.
size_t CountUnlabelled(const std::filesystem::path& folder,
                       const std::vector<std::filesystem::path>& pictures,
                       const NetworkOutput& output);

/// Reads one picture's objects in YOLO's form, or its class.
std::vector<Detection> ReadLabels(const std::filesystem::path& path, const NetworkOutput& output);

} // namespace ns3::sew
