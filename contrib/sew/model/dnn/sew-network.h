// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-measurement.h"
#include "ns3/sew-splitter.h"
#include "ns3/sew-table.h"

namespace ns3::sew
{

/// One model at one input size, with what is known of its codecs and of the devices that run it.
struct Network
{
    std::string model;
    std::string imageSize; ///< HEIGHTxWIDTH, or empty
    LayerGraph graph;
    Measurement measurement{};
    std::string basis{}; ///< where its accuracies come from
    SplitSettings settings{};
    bool uncoded = true; ///< whether tensors may also travel as they are
};

/// A list for each network.
using SplitLists = std::vector<std::vector<CutSplit>>;

/**
 * Each network's configurations: those of FindSplits, or only the local one if none may be
 * uncoded. Then two for each coded cut, in which the glasses encode, and the phone or the cloud
 * decodes and runs the rest. None is dropped for its accuracy, since small differences in that are
 * noise.
 */
SplitLists ListSplits(const std::vector<Network>& networks);

/// Those of one network after another.
std::vector<CutSplit> Join(const SplitLists& lists);

/// The same as a profile.
SplitProfile ToProfile(const std::vector<Network>& networks);

/// What ListSplits gave as a profile's file, with columns that say what each row is.
std::string ToProfileText(const std::vector<Network>& networks, const SplitLists& lists);

} // namespace ns3::sew
