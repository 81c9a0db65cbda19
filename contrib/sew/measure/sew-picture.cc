// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-picture.h"

#include "sew-jpeg.h"

#include "ns3/sew-error.h"

#include <algorithm>
#include <boost/algorithm/string.hpp>
#include <libexif/exif-data.h>
#include <opencv2/imgproc.hpp>
#include <png.h>
#include <set>

namespace ns3::sew
{

namespace
{
cv::Mat
DecodePng(const std::string& bytes)
{
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    const std::unique_ptr<png_image, void (*)(png_imagep)> guard(&image, png_image_free);
    if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0)
    {
        Fail(image.message);
    }
    if (1.0 * image.width * image.height > MAX_PIXELS)
    {
        Fail("it has ", image.width, 'x', image.height, " pixels");
    }
    image.format = PNG_FORMAT_RGBA;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    cv::Mat pixels(static_cast<int>(image.height), static_cast<int>(image.width), CV_8UC4);
    if (png_image_finish_read(&image, nullptr, pixels.data, 0, nullptr) == 0)
    {
        Fail(image.message);
    }
    cv::cvtColor(pixels, pixels, cv::COLOR_RGBA2RGB);
    return pixels;
}

cv::Mat
TurnUpright(cv::Mat pixels, const std::string& bytes)
{
    const std::unique_ptr<ExifData, void (*)(ExifData*)> exif(
        exif_data_new_from_data(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()),
        exif_data_unref);
    const ExifEntry* entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    const int orientation = entry != nullptr && entry->size >= 2
                                ? exif_get_short(entry->data, exif_data_get_byte_order(exif.get()))
                                : 1;
    if (orientation < 2 || orientation > 8)
    {
        return pixels;
    }
    if (orientation > 4)
    {
        pixels = pixels.t();
    }
    if (orientation != 5) // left to right, both ways, or top to bottom
    {
        cv::flip(pixels, pixels, std::array{1, -1, 0}[(orientation - 2) % 4]);
    }
    return pixels;
}

void
Resize(const cv::Mat& from, cv::Mat to)
{
    cv::resize(from, to, to.size(), 0, 0, to.cols < from.cols ? cv::INTER_AREA : cv::INTER_LINEAR);
}

/// The largest part of `outer` with the shape of `inner`, times `share`, in its middle.
cv::Rect
FitInside(cv::Size inner, cv::Size outer, double share)
{
    const double scale =
        share * std::min(1.0 * outer.width / inner.width, 1.0 * outer.height / inner.height);
    const int width = std::max(1, cvRound(scale * inner.width));
    const int height = std::max(1, cvRound(scale * inner.height));
    return {(outer.width - width) / 2, (outer.height - height) / 2, width, height};
}
} // namespace

std::vector<std::filesystem::path>
ListPictures(const std::filesystem::path& folder)
{
    const std::set<std::string> readable{".jpg", ".jpeg", ".png"};
    const std::set<std::string>
        others{".avif", ".bmp", ".gif", ".heic", ".ppm", ".tif", ".tiff", ".webp"};
    std::vector<std::filesystem::path> paths;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error))
    {
        const std::string ending = boost::to_lower_copy(entry.path().extension().string());
        if (entry.path().filename().string()[0] == '.')
        {
            continue;
        }
        if (others.count(ending) > 0)
        {
            Fail(entry.path().string(), " is no JPEG or PNG; convert it, or move it away");
        }
        if (readable.count(ending) > 0)
        {
            paths.push_back(entry.path());
        }
    }
    if (error || paths.empty())
    {
        Fail("--images: ",
             folder.string(),
             error ? ": " + error.message() : " holds no JPEG or PNG images");
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

cv::Mat
DecodePicture(const std::string& bytes, const std::filesystem::path& path)
try
{
    return boost::starts_with(bytes, "\x89PNG") ? DecodePng(bytes)
           : bytes.empty()                      ? throw Error("it is empty")
                                                : TurnUpright(DecodeJpeg(bytes), bytes);
}

catch (const Error& error)
{
    Fail("cannot read the image ", path.string(), ": ", error.what());
}

CameraFrame
CameraFrame::Letterbox(const cv::Mat& picture, cv::Size size)
{
    const cv::Rect place = FitInside(picture.size(), size, 1);
    const cv::Mat pixels(size, CV_8UC3, cv::Scalar::all(114));
    Resize(picture, pixels(place));
    return {pixels, place};
}

CameraFrame
CameraFrame::Crop(const cv::Mat& picture, cv::Size size)
{
    const cv::Mat pixels(size, CV_8UC3);
    Resize(picture(FitInside(size, picture.size(), 0.875)), pixels);
    return {pixels, {{}, size}};
}

} // namespace ns3::sew
