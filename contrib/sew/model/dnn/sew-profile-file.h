// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-line-reader.h"
#include "ns3/sew-splitter.h"
#include "ns3/sew-table.h"

namespace ns3::sew
{

/// The first line of the profiles that sew writes. One without it is read as this version.
constexpr std::string_view PROFILE_MARK = "# sew profile format 1.";

/// A profile with the columns of its file.
Table ToTable(const SplitProfile& profile);

/// Reads a table of configurations, or the JSON of the paper's authors. `stamp` gets the file's
/// identity, for the record of a run.
SplitProfile ReadProfile(const std::string& path, FileStamp& stamp);

/// Reads measured times for some of the devices into the settings.
void ReadLayerTimes(const std::string& path, const LayerGraph& graph, SplitSettings& settings);

} // namespace ns3::sew
