// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "ns3/sew-histogram.h"

#include <cmath>
#include <string>
#include <vector>

namespace ns3::sew
{

/// What the figures of a run show of its frames.csv, in constant memory.
struct FrameDigest
{
    /// The frames that were captured in one stretch of the run.
    struct Bin
    {
        double frames = 0;
        double completed = 0;
        double violations = 0;
        double latency = 0;   ///< ms, summed over the completed ones
        double slowest = NAN; ///< ms
        double energy = 0;    ///< mJ, summed
        double config = NAN;  ///< of the first user's first frame
    };

    double deadline = 0; ///< ms; the shortest
    bool deadlinesDiffer = false;
    double binWidth = 0; ///< s
    std::vector<Bin> bins;

    // After the warm-up.
    double frames = 0;
    double completed = 0;
    Histogram latencies; ///< ms
};

/// Leaves out the frames in flight that could still be on time. `duration` and `warmup` are in
/// seconds, and `deadlines` has each user's in ms.
FrameDigest DigestFrames(const std::string& path,
                         double duration,
                         double framesPerUser,
                         double warmup,
                         const std::vector<double>& deadlines);

} // namespace ns3::sew
