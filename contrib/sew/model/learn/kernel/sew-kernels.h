// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <cstddef>
#include <vector>

namespace ns3::sew
{

/// Rows are held in tiles of this many, feature by feature, so that a vector spans rows.
constexpr size_t TILE_ROWS = 16;

/// The most rows that one call of a kernel takes. Arrays with a value for each row are this long.
constexpr size_t KERNEL_ROWS = 128;

/// The inner loops of K-means and EM, for one instruction set. Each takes `count` rows of `d`
/// features, and may read and write up to the end of the last tile.
struct Kernels
{
    const char* name;

    /// Each row's nearest centre, the first among equals, and its squared distance.
    void (*nearest)(const double* tiles,
                    size_t count,
                    size_t d,
                    const double* centres,
                    size_t k,
                    double* labels,
                    double* distances);

    /// constant - |W (x - mean)|^2 / 2. W is a lower triangle, packed by rows, or else a diagonal.
    void (*logDensity)(const double* tiles,
                       size_t count,
                       size_t d,
                       const double* mean,
                       const double* whitening,
                       bool full,
                       double constant,
                       double* scratch,
                       double* densities);

    /// Turns k arrays of log densities into responsibilities. Gives each row's likeliest component,
    /// its log density, and the sum of all densities over that one.
    void (*normalise)(double* densities,
                      size_t count,
                      size_t k,
                      double* labels,
                      double* peaks,
                      double* sums);

    /// Adds the weights' sum, then the weighted sums of x - mean, then those of its products: a
    /// packed lower triangle, or else the squares.
    void (*addMoments)(const double* tiles,
                       size_t count,
                       size_t d,
                       const double* mean,
                       const double* weights,
                       bool full,
                       double* scratch,
                       double* sums);
};

/// Those that this processor can run, the fastest first.
const std::vector<Kernels>& GetAvailableKernels();

/// For x86-64 processors with AVX2 and FMA.
Kernels GetAvx2Kernels();

} // namespace ns3::sew
