// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <string>
#include <vector>

namespace ns3::sew
{

/// A tensor's memory, which stays its owner's.
struct TensorView
{
    void* data = nullptr;
    size_t bytes = 0;
    size_t channels = 0; ///< runs of values that each get a scale; 0 for one that must stay exact
    int depth = 0;       ///< OpenCV's code for the type of those values
};

/// The codec int:BITS. Each channel's range is divided into even steps, as many values as fit go
/// into a byte, and zstd compresses those with the ranges. Exact tensors are only compressed.
std::string EncodeTensors(const std::vector<TensorView>& tensors, int bits);

/// Fills tensors of the same shapes.
void DecodeTensors(const std::string& message, const std::vector<TensorView>& tensors, int bits);

} // namespace ns3::sew
