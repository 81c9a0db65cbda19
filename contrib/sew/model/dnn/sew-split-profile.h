// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace ns3::sew
{

/// The part of the network that one device runs.
struct Partition
{
    double seconds = 0;
    double flops = 0;
    double codingSeconds = 0; ///< the part of `seconds` that goes into encoding or decoding
};

/// One configuration: how a network is divided over glasses, phone and cloud, and how its tensors
/// travel.
struct Split
{
    uint32_t toPhoneBytes = 0; ///< 0 if the glasses finish the frame
    uint32_t toCloudBytes = 0; ///< 0 if the cloud takes no part
    Partition glasses;
    Partition phone;
    Partition cloud;
    double accuracy = NAN;    ///< from 0 to 1, if it is known
    double toPhoneSpread = 0; ///< the size's standard deviation over its mean
    double toCloudSpread = 0;
    std::string codec = "none";
    uint32_t cellScaleBytes =
        0; ///< if above the profile's largest tensor to the cloud, 5G's cost is relative to this
    bool barred = false; ///< it keeps its number, but no controller may use it

    /// How many hops a frame crosses, from 0 to 2.
    uint32_t GetHops() const
    {
        return toCloudBytes > 0 ? 2 : toPhoneBytes > 0 ? 1 : 0;
    }
};

/// The standard deviation of the logarithm of a size that has this spread. Sizes are log-normal.
inline double
ToLogSpread(double spread)
{
    return std::sqrt(std::log1p(spread * spread));
}

/// One frame's bytes, if it lies `deviate` standard deviations above the usual frame.
uint32_t VaryBytes(uint32_t mean, double spread, double deviate);

/// The configurations that a controller chooses from, numbered from 1 as in the paper.
class SplitProfile
{
  public:
    /// Where a profile usually has the configuration that runs everything on the glasses.
    static constexpr uint32_t LOCAL = 1;
    static constexpr uint32_t MAX_TENSOR_BYTES = 1'000'000'000;
    static constexpr size_t MAX_CONFIGURATIONS = 600'000; ///< all that 1,000 layers can give

    explicit SplitProfile(std::vector<Split> splits);

    /// The six YOLOv5 configurations in Table 1 of Kambale et al.
    static SplitProfile Paper();

    /// The same with every tensor's size multiplied. Nobody has measured what that does, so the
    /// configurations that send anything lose their accuracy.
    SplitProfile Scaled(double factor) const;

    /// The same for glasses that talk straight to a server. It gets the glasses' tensor, and does
    /// the phone's part as well as its own, each in this profile's time. A phone's time for only
    /// passing a tensor on is left out.
    SplitProfile WithoutPhone() const;

    uint32_t GetCount() const
    {
        return m_splits->size();
    }

    const Split& At(uint32_t config) const
    {
        return (*m_splits)[config - 1];
    }

    const std::vector<Split>& GetSplits() const
    {
        return *m_splits;
    }

    /// The highest of any configuration; NaN if none has one.
    double GetBestAccuracy() const;

  private:
    std::shared_ptr<const std::vector<Split>> m_splits; ///< copies share them
};

} // namespace ns3::sew
