// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-layer-graph.h"
#include "ns3/sew-setting-names.h"
#include "ns3/sew-split-profile.h"

#include <array>

namespace ns3::sew
{

/// What a device takes for each frame that it handles, besides its layers, in seconds.
struct DeviceOverhead
{
    double fixed = 0;
    double perByteIn = 0;
    double perByteOut = 0;
};

/// How a network runs on glasses, phone and cloud, in that order.
struct SplitSettings
{
    std::array<double, 3> flopRates{435e9, 579e9, 2897e9}; ///< those that the paper's table implies
    std::array<std::vector<double>, 3> layerSeconds;       ///< measured; if empty, by the rate
    uint32_t bytesPerValue = 0;      ///< of float tensors; 0 keeps each one's own
    uint32_t bytesPerInputValue = 1; ///< the same for float inputs: a camera's frame
    uint64_t maxTensorBytes = SplitProfile::MAX_TENSOR_BYTES; ///< no cut may send more
    std::array<DeviceOverhead, 3> overheads{};
    double codingSpeed = 1;     ///< of the devices, over that of the machine that measured a codec
    std::vector<size_t> cuts{}; ///< the only ones to use, in order; all if it is empty
    SettingNames names{};       ///< for messages

    /// What messages call one of these fields.
    std::string NameOf(const std::string& field) const
    {
        return names.Of(field, "SplitSettings");
    }
};

/// The glasses run the layers before `first`, the phone those before `second`, the cloud the rest.
struct CutSplit
{
    size_t first = 0;
    size_t second = 0;
    Split split;
};

/**
 * Every split by two cuts that no other dominates. One dominates if it is no worse in the glasses'
 * FLOPs and time, the phone's time, the three times together, and the bytes on each hop; of equals,
 * the earliest stays. The local split is first, then those without the cloud, in order of cuts.
 * A cut that a tensor of unknown size crosses is not used.
 */
std::vector<CutSplit> FindSplits(const LayerGraph& graph, const SplitSettings& settings = {});

/// The split by these two cuts, if so many bytes cross the two hops.
Split MakeSplit(const LayerGraph& graph,
                const SplitSettings& settings,
                std::array<size_t, 2> cuts,
                std::array<double, 2> bytes);

/// The splits as configurations, in the same order.
SplitProfile ToProfile(const std::vector<CutSplit>& splits);

} // namespace ns3::sew
