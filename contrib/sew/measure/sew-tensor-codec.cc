// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-tensor-codec.h"

#include "ns3/sew-error.h"

#include <array>
#include <cstring>
#include <memory>
#include <opencv2/core.hpp>
#include <zstd.h>

namespace ns3::sew
{

namespace
{
struct ChannelRange
{
    float least;
    float step;
};

/// A tensor's values, with a row for each channel.
cv::Mat
ToRows(const TensorView& tensor)
{
    return {static_cast<int>(tensor.channels),
            static_cast<int>(tensor.bytes / CV_ELEM_SIZE(tensor.depth) / tensor.channels),
            tensor.depth,
            tensor.data};
}

/// The bytes that a tensor's values take before zstd.
size_t
GetPackedSize(const TensorView& tensor, int bits)
{
    const size_t each = 8 / bits;
    return tensor.channels == 0 ? tensor.bytes : (ToRows(tensor).total() + each - 1) / each;
}

/// Moves between bytes that hold EACH neighbouring values, and a byte for each value.
template <size_t EACH>
void
Repack(bool pack, uint8_t* __restrict steps, uint8_t* __restrict packed, size_t bytes)
{
    constexpr size_t WIDTH = 8 / EACH;
    for (size_t i = 0; pack && i < bytes; ++i)
    {
        uint8_t byte = 0;
        for (size_t k = 0; k < EACH; ++k)
        {
            byte |= steps[EACH * i + k] << (WIDTH * k);
        }
        packed[i] = byte;
    }
    for (size_t i = 0; !pack && i < bytes; ++i)
    {
        for (size_t k = 0; k < EACH; ++k)
        {
            steps[EACH * i + k] = packed[i] >> (WIDTH * k) & ((1U << WIDTH) - 1);
        }
    }
}

auto
ChooseRepack(int bits)
{
    return bits > 4 ? Repack<1> : bits > 2 ? Repack<2> : bits > 1 ? Repack<4> : Repack<8>;
}

/// Room for the ranges of all tensors, and then their values. It is kept, as fresh pages are slow.
std::vector<uint8_t>&
GetPlainBuffer(const std::vector<TensorView>& tensors, int bits)
{
    thread_local std::vector<uint8_t> plain;
    size_t size = 0;
    for (const TensorView& tensor : tensors)
    {
        size += tensor.channels * sizeof(ChannelRange) + GetPackedSize(tensor, bits);
    }
    plain.resize(size);
    return plain;
}

/// A byte for each of these values, with zeros after the last.
cv::Mat
GetSteps(const cv::Mat& rows)
{
    thread_local std::vector<uint8_t> steps;
    steps.resize(std::max(steps.size(), rows.total() + 8));
    std::fill_n(&steps[rows.total()], 8, 0);
    return {rows.size(), CV_8U, steps.data()};
}

size_t
CheckZstd(size_t result)
{
    if (ZSTD_isError(result) != 0)
    {
        Fail("zstd: ", ZSTD_getErrorName(result));
    }
    return result;
}
} // namespace

std::string
EncodeTensors(const std::vector<TensorView>& tensors, int bits)
{
    std::vector<uint8_t>& plain = GetPlainBuffer(tensors, bits);
    uint8_t* at = plain.data();
    for (const TensorView& tensor : tensors)
    {
        if (tensor.channels == 0)
        {
            at = std::copy_n(static_cast<uint8_t*>(tensor.data), tensor.bytes, at);
            continue;
        }
        const cv::Mat rows = ToRows(tensor);
        const cv::Mat steps = GetSteps(rows);
        for (int channel = 0; channel < rows.rows; ++channel, at += sizeof(ChannelRange))
        {
            double least = 0;
            double most = 0;
            cv::minMaxIdx(rows.row(channel), &least, &most);
            const ChannelRange range{static_cast<float>(least),
                                     static_cast<float>((most - least) / ((1 << bits) - 1))};
            const double scale = range.step > 1e-30 ? 1.0 / range.step : 0;
            rows.row(channel).convertTo(steps.row(channel), CV_8U, scale, -least * scale);
            std::memcpy(at, &range, sizeof range);
        }
        ChooseRepack(bits)(true, steps.data, at, GetPackedSize(tensor, bits));
        at += GetPackedSize(tensor, bits);
    }
    thread_local const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
    thread_local std::string buffer;
    buffer.resize(std::max(buffer.size(), ZSTD_compressBound(plain.size())));
    return buffer.substr(0,
                         CheckZstd(ZSTD_compressCCtx(context.get(),
                                                     buffer.data(),
                                                     buffer.size(),
                                                     plain.data(),
                                                     plain.size(),
                                                     1)));
}

void
DecodeTensors(const std::string& message, const std::vector<TensorView>& tensors, int bits)
{
    thread_local const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
    std::vector<uint8_t>& plain = GetPlainBuffer(tensors, bits);
    std::fill(plain.begin(), plain.end(), 0); // nothing of the encoder's may reach the decoder
    CheckZstd(ZSTD_decompressDCtx(context.get(),
                                  plain.data(),
                                  plain.size(),
                                  message.data(),
                                  message.size()));
    uint8_t* at = plain.data();
    for (const TensorView& tensor : tensors)
    {
        uint8_t* values = at + tensor.channels * sizeof(ChannelRange);
        if (tensor.channels == 0)
        {
            std::copy_n(values, tensor.bytes, static_cast<uint8_t*>(tensor.data));
        }
        else
        {
            const cv::Mat rows = ToRows(tensor);
            const cv::Mat steps = GetSteps(rows);
            ChooseRepack(bits)(false, steps.data, values, GetPackedSize(tensor, bits));
            for (int channel = 0; channel < rows.rows; ++channel, at += sizeof(ChannelRange))
            {
                ChannelRange range{};
                std::memcpy(&range, at, sizeof range);
                steps.row(channel).convertTo(rows.row(channel),
                                             tensor.depth,
                                             range.step,
                                             range.least);
            }
        }
        at = values + GetPackedSize(tensor, bits);
    }
}

} // namespace ns3::sew
