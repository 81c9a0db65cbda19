// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <opencv2/core.hpp>
#include <string>
#include <string_view>

namespace ns3::sew
{

/// More pixels than this in one picture are refused.
constexpr double MAX_PIXELS = 250e6;

/// A baseline JPEG of RGB pixels, with colour at half the resolution, as cameras write it.
std::string EncodeJpeg(const cv::Mat& pixels, int quality);

/// RGB pixels. A damaged file is an Error, even if a part could be shown.
cv::Mat DecodeJpeg(std::string_view bytes);

} // namespace ns3::sew
