// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

// What `sew split` and `sew measure` share.

#include "ns3/sew-network.h"
#include "ns3/sew-options.h"

#include <filesystem>
#include <nlohmann/json_fwd.hpp>

namespace ns3::sew
{

/// The devices, as options name them.
constexpr std::array<const char*, 3> SPLIT_DEVICES{"glasses", "phone", "cloud"};

/// A command's own options, and then those of a model's file and of the devices. `timed` is the
/// option that can give a device measured times.
std::vector<OptionSpec> AddNetworkOptions(std::vector<OptionSpec> specs, const std::string& timed);

/// --out, which must name a file.
std::filesystem::path GetProfilePath(Options& options, const std::string& command);

/// The layers of an ONNX model, or of a layer graph in JSON.
LayerGraph LoadGraph(const std::string& path, const std::string& inputShape, Options& options);

/// Reads the devices' overheads, and the rates of those that have no measured times.
void ReadDeviceOptions(Options& options, Network& network);

/// Prints a command's result, and each of its `notes` on standard error too.
void PrintWithNotes(const nlohmann::ordered_json& result);

/// What messages call the fields of the settings.
SettingNames NameSplitOptions();

} // namespace ns3::sew
