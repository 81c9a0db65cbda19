// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-jpeg.h"

#include "ns3/sew-error.h"

#include <memory>
#include <turbojpeg.h>

namespace ns3::sew
{

namespace
{
using JpegHandle = std::unique_ptr<void, int (*)(tjhandle)>;

void
CheckJpeg(const JpegHandle& handle, int status)
{
    // Some cameras pad between markers, which harms no pixel.
    if (status != 0 && std::string_view(tjGetErrorStr2(handle.get())).find("extraneous bytes") ==
                           std::string_view::npos)
    {
        Fail(tjGetErrorStr2(handle.get()));
    }
}
} // namespace

std::string
EncodeJpeg(const cv::Mat& pixels, int quality)
{
    thread_local const JpegHandle handle(tjInitCompress(), tjDestroy);
    thread_local std::vector<unsigned char> buffer;
    unsigned long size = tjBufSize(pixels.cols, pixels.rows, TJSAMP_420);
    buffer.resize(size);
    unsigned char* start = buffer.data();
    CheckJpeg(handle,
              tjCompress2(handle.get(),
                          pixels.data,
                          pixels.cols,
                          static_cast<int>(pixels.step),
                          pixels.rows,
                          TJPF_RGB,
                          &start,
                          &size,
                          TJSAMP_420,
                          quality,
                          TJFLAG_NOREALLOC | TJFLAG_ACCURATEDCT));
    return {start, start + size};
}

cv::Mat
DecodeJpeg(std::string_view bytes)
{
    const JpegHandle handle(tjInitDecompress(), tjDestroy);
    const auto* start = reinterpret_cast<const unsigned char*>(bytes.data());
    int width = 0;
    int height = 0;
    int sampling = 0;
    int colours = 0;
    CheckJpeg(handle,
              tjDecompressHeader3(handle.get(),
                                  start,
                                  bytes.size(),
                                  &width,
                                  &height,
                                  &sampling,
                                  &colours));
    if (width <= 0 || 1.0 * width * height > MAX_PIXELS)
    {
        Fail("it has ", width, 'x', height, " pixels");
    }
    const bool inks = colours == TJCS_CMYK || colours == TJCS_YCCK;
    cv::Mat pixels(height, width, inks ? CV_8UC4 : CV_8UC3);
    CheckJpeg(handle,
              tjDecompress2(handle.get(),
                            start,
                            bytes.size(),
                            pixels.data,
                            width,
                            0,
                            height,
                            inks ? TJPF_CMYK : TJPF_RGB,
                            TJFLAG_LIMITSCANS));
    if (inks) // which are stored inverted
    {
        std::vector<cv::Mat> planes;
        cv::split(pixels, planes);
        for (size_t i = 0; i < 3; ++i)
        {
            cv::multiply(planes[i], planes[3], planes[i], 1.0 / 255);
        }
        cv::merge(planes.data(), 3, pixels);
    }
    return pixels;
}

} // namespace ns3::sew
