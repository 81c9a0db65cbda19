// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <filesystem>
#include <opencv2/core.hpp>
#include <vector>

namespace ns3::sew
{

/// The JPEG and PNG files in a folder, by name. It is an Error if there is none.
std::vector<std::filesystem::path> ListPictures(const std::filesystem::path& folder);

/// RGB pixels, turned as the file's Exif data says. `path` is for the Error.
cv::Mat DecodePicture(const std::string& bytes, const std::filesystem::path& path);

/// A picture at a network's input size: what the camera gives.
struct CameraFrame
{
    cv::Mat pixels;
    cv::Rect picture; ///< where in them the picture lies

    /// For a detector: all of the picture, between grey bars.
    static CameraFrame Letterbox(const cv::Mat& picture, cv::Size size);

    /// For a classifier: the middle, seven eighths as long as the shorter side.
    static CameraFrame Crop(const cv::Mat& picture, cv::Size size);
};

} // namespace ns3::sew
