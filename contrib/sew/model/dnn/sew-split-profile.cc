// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-split-profile.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <cmath>

namespace ns3::sew
{

uint32_t
VaryBytes(uint32_t mean, double spread, double deviate)
{
    if (mean == 0 || spread == 0)
    {
        return mean;
    }
    const double sigma = ToLogSpread(spread);
    const double bytes = mean * std::exp(sigma * (deviate - sigma / 2));
    return std::lround(std::clamp<double>(bytes, 1, SplitProfile::MAX_TENSOR_BYTES));
}

SplitProfile::SplitProfile(std::vector<Split> splits)
    : m_splits(std::make_shared<std::vector<Split>>(std::move(splits)))
{
    if (m_splits->empty())
    {
        Fail("a profile needs a configuration");
    }
    for (uint32_t config = 1; config <= GetCount(); ++config)
    {
        const Split& split = At(config);
        if ((split.toPhoneBytes == 0 && (split.phone.seconds > 0 || split.toCloudBytes > 0)) ||
            (split.toCloudBytes == 0 && split.cloud.seconds > 0))
        {
            Fail("configuration ", config, " gives work to a device that gets no tensor");
        }
        if (split.glasses.flops > 0 && !(split.glasses.seconds > 0))
        {
            Fail("configuration ", config, " gives the glasses FLOPs but no time for them");
        }
        if (split.accuracy < 0 || split.accuracy > 1)
        {
            Fail("configuration ",
                 config,
                 " has an accuracy of ",
                 split.accuracy,
                 ", which is not from 0 to 1");
        }
        if (!(split.glasses.codingSeconds >= 0 &&
              split.glasses.codingSeconds <= split.glasses.seconds))
        {
            Fail("configuration ",
                 config,
                 " gives the glasses less time than their coding, which is a part of it");
        }
        if (!(std::min(split.toPhoneSpread, split.toCloudSpread) >= 0 &&
              std::max(split.toPhoneSpread, split.toCloudSpread) <= 10))
        {
            Fail("configuration ",
                 config,
                 " has a size whose standard deviation is not from 0 to 10 times its mean");
        }
    }
}

SplitProfile
SplitProfile::Paper()
{
    return SplitProfile({
        {0, 0, {0.040, 17382e6}, {}, {}},
        {1'200'000, 0, {}, {0.030, 17382e6}, {}},
        {1'200'000, 1'200'000, {}, {}, {0.006, 17382e6}},
        {6'250'000, 2'400'000, {0.015, 2987e6}, {0.015, 7048e6}, {0.004, 7347e6}},
        {2'400'000, 2'400'000, {0.020, 5988e6}, {0.008, 6432e6}, {0.002, 4962e6}},
        {1'200'000, 4'000'000, {}, {0.015, 8042e6}, {0.004, 9340e6}},
    });
}

SplitProfile
SplitProfile::Scaled(double factor) const
{
    std::vector<Split> splits = *m_splits;
    for (Split& split : splits)
    {
        for (uint32_t* bytes : {&split.toPhoneBytes, &split.toCloudBytes, &split.cellScaleBytes})
        {
            if (!(factor > 0) || *bytes * factor > MAX_TENSOR_BYTES)
            {
                Fail("a scale of ", factor, " must be above 0 and keep every tensor within 1 GB");
            }
            *bytes = *bytes == 0 ? 0 : std::max(1L, std::lround(*bytes * factor));
        }
        split.accuracy = factor == 1 || split.GetHops() == 0 ? split.accuracy : NAN;
    }
    return SplitProfile(std::move(splits));
}

SplitProfile
SplitProfile::WithoutPhone() const
{
    const auto splits = std::make_shared<std::vector<Split>>(*m_splits);
    for (Split& split : *splits)
    {
        const bool relays = split.phone.flops == 0 && split.cloud.flops > 0;
        split.cloud = {(relays ? 0 : split.phone.seconds) + split.cloud.seconds,
                       split.phone.flops + split.cloud.flops};
        split.phone = {};
        split.toCloudBytes = 0;
        split.toCloudSpread = 0;
    }
    SplitProfile direct = *this;
    direct.m_splits = splits;
    return direct;
}

double
SplitProfile::GetBestAccuracy() const
{
    double best = NAN;
    for (const Split& split : GetSplits())
    {
        best = std::fmax(best, split.accuracy);
    }
    return best;
}

} // namespace ns3::sew
