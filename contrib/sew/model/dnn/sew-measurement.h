// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <cmath>
#include <string>
#include <vector>

namespace ns3::sew
{

/// What one codec did to one cut, over a set of images.
struct CodedCut
{
    size_t cut = 0; ///< the layers before it
    std::string codec;
    double bytes = 0; ///< the mean
    double bytesDeviation = 0;
    double encodeSeconds = 0; ///< medians, on the machine that measured
    double decodeSeconds = 0;
    double accuracy = NAN;
    double lossInterval = NAN; ///< half of the 95% interval of what the codec loses
};

/// What is known of one network at one input size, besides its layers.
struct Measurement
{
    double accuracy = NAN; ///< of the untouched network
    double interval = NAN; ///< half of its 95% interval
    std::vector<CodedCut> coded{};
    std::vector<size_t> cuts{};    ///< where it was timed, from 0
    std::vector<double> seconds{}; ///< from each of those to the next, or to the end
};

} // namespace ns3::sew
