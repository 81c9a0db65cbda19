// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

// The kernels, written once over a vector type. Each instruction set compiles this in a file of its
// own, so nothing here may call a function that the files would share.

#include "sew-kernels.h"

#include <xsimd/xsimd.hpp>

namespace ns3::sew
{

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array's functions would be shared
template <typename Vector>
class KernelLoops
{
  public:
    static Kernels Get(const char* name)
    {
        return {name, Nearest, LogDensity, Normalise, AddMoments};
    }

  private:
    static constexpr size_t WIDTH = sizeof(Vector) / 8;
    static constexpr size_t CHAINS = 4; ///< independent sums, to hide the latency of each
    static constexpr size_t STRIP = CHAINS * WIDTH;

    static Vector Load(const double* from)
    {
        if constexpr (WIDTH == 1)
        {
            return *from;
        }
        else
        {
            return Vector::load_unaligned(from);
        }
    }

    static void Store(double* to, const Vector& value)
    {
        if constexpr (WIDTH == 1)
        {
            *to = value;
        }
        else
        {
            value.store_unaligned(to);
        }
    }

    static Vector AddProduct(const Vector& sum, const Vector& a, const Vector& b)
    {
        if constexpr (WIDTH == 1)
        {
            return sum + a * b;
        }
        else
        {
            return xsimd::fma(a, b, sum);
        }
    }

    template <typename Mask>
    static Vector Select(const Mask& mask, const Vector& ifSet, const Vector& otherwise)
    {
        if constexpr (WIDTH == 1)
        {
            return mask ? ifSet : otherwise;
        }
        else
        {
            return select(mask, ifSet, otherwise); // xsimd declares it only where there are vectors
        }
    }

    static size_t Padded(size_t count)
    {
        return (count + TILE_ROWS - 1) / TILE_ROWS * TILE_ROWS;
    }

    /// The row's first feature. Each further one lies TILE_ROWS on.
    static const double* At(const double* tiles, size_t d, size_t row)
    {
        return tiles + row / TILE_ROWS * TILE_ROWS * d + row % TILE_ROWS;
    }

    static double Dot(const double* a, const double* b, size_t count)
    {
        Vector sums[CHAINS] = {Vector(0.0), Vector(0.0), Vector(0.0), Vector(0.0)};
        for (size_t row = 0; row < count; row += STRIP)
        {
            for (size_t c = 0; c < CHAINS; ++c)
            {
                sums[c] = AddProduct(sums[c], Load(a + row + c * WIDTH), Load(b + row + c * WIDTH));
            }
        }
        double parts[WIDTH];
        Store(parts, (sums[0] + sums[1]) + (sums[2] + sums[3]));
        double sum = 0;
        for (const double part : parts)
        {
            sum += part;
        }
        return sum;
    }

    // Differences, not dot products, so that data far from the origin keeps its precision.
    static void Nearest(const double* tiles,
                        size_t count,
                        size_t d,
                        const double* centres,
                        size_t k,
                        double* labels,
                        double* distances)
    {
        for (size_t row = 0; row < count; row += STRIP)
        {
            const double* x = At(tiles, d, row);
            for (size_t c = 0; c < CHAINS; ++c)
            {
                Store(distances + row + c * WIDTH, Vector(HUGE_VAL));
                Store(labels + row + c * WIDTH, Vector(0.0));
            }
            for (size_t first = 0; first < k; first += 2)
            {
                const size_t pair[2] = {first, first + 1 < k ? first + 1 : first};
                Vector sums[2][CHAINS];
                for (size_t c = 0; c < CHAINS; ++c)
                {
                    sums[0][c] = sums[1][c] = Vector(0.0);
                }
                for (size_t j = 0; j < d; ++j)
                {
                    const Vector a(centres[pair[0] * d + j]);
                    const Vector b(centres[pair[1] * d + j]);
                    for (size_t c = 0; c < CHAINS; ++c)
                    {
                        const Vector value = Load(x + j * TILE_ROWS + c * WIDTH);
                        sums[0][c] = AddProduct(sums[0][c], value - a, value - a);
                        sums[1][c] = AddProduct(sums[1][c], value - b, value - b);
                    }
                }
                for (size_t c = 0; c < CHAINS; ++c)
                {
                    Vector least = Load(distances + row + c * WIDTH);
                    Vector label = Load(labels + row + c * WIDTH);
                    for (size_t i = 0; i < 2; ++i)
                    {
                        const auto nearer = sums[i][c] < least;
                        least = Select(nearer, sums[i][c], least);
                        label = Select(nearer,
                                       Vector(static_cast<double>(static_cast<int>(pair[i]))),
                                       label);
                    }
                    Store(distances + row + c * WIDTH, least);
                    Store(labels + row + c * WIDTH, label);
                }
            }
        }
    }

    static void LogDensity(const double* tiles,
                           size_t count,
                           size_t d,
                           const double* mean,
                           const double* whitening,
                           bool full,
                           double constant,
                           double* scratch,
                           double* densities)
    {
        for (size_t row = 0; row < Padded(count); row += STRIP)
        {
            const double* x = At(tiles, d, row);
            const double* factor = whitening;
            Vector squares[CHAINS] = {Vector(0.0), Vector(0.0), Vector(0.0), Vector(0.0)};
            for (size_t i = 0; i < d; ++i)
            {
                Vector white[CHAINS];
                const size_t before = full ? i : 0;
                for (size_t c = 0; c < CHAINS; ++c)
                {
                    const Vector offset = Load(x + i * TILE_ROWS + c * WIDTH) - Vector(mean[i]);
                    Store(scratch + i * STRIP + c * WIDTH, offset);
                    white[c] = offset * Vector(factor[before]);
                }
                for (size_t j = 0; j < before; ++j)
                {
                    for (size_t c = 0; c < CHAINS; ++c)
                    {
                        white[c] = AddProduct(white[c],
                                              Vector(factor[j]),
                                              Load(scratch + j * STRIP + c * WIDTH));
                    }
                }
                factor += before + 1;
                for (size_t c = 0; c < CHAINS; ++c)
                {
                    squares[c] = AddProduct(squares[c], white[c], white[c]);
                }
            }
            for (size_t c = 0; c < CHAINS; ++c)
            {
                Store(densities + row + c * WIDTH,
                      AddProduct(Vector(constant), Vector(-0.5), squares[c]));
            }
        }
    }

    static void Normalise(double* densities,
                          size_t count,
                          size_t k,
                          double* labels,
                          double* peaks,
                          double* sums)
    {
        const Vector negligible(
            -50.0); // smaller shares count as zero, before they become slow denormals
        for (size_t row = 0; row < Padded(count); row += WIDTH)
        {
            Vector peak = Load(densities + row);
            Vector label(0.0);
            for (size_t i = 1; i < k; ++i)
            {
                const Vector density = Load(densities + i * KERNEL_ROWS + row);
                label =
                    Select(density > peak, Vector(static_cast<double>(static_cast<int>(i))), label);
                peak = Select(density > peak, density, peak);
            }
            Vector sum(0.0);
            for (size_t i = 0; i < k; ++i)
            {
                const Vector below = Load(densities + i * KERNEL_ROWS + row) - peak;
                const auto counts = below > negligible;
                const Vector share =
                    Select(counts, xsimd::exp(Select(counts, below, negligible)), Vector(0.0));
                Store(densities + i * KERNEL_ROWS + row, share);
                sum += share;
            }
            const Vector scale = Vector(1.0) / sum;
            for (size_t i = 0; i < k; ++i)
            {
                Store(densities + i * KERNEL_ROWS + row,
                      Load(densities + i * KERNEL_ROWS + row) * scale);
            }
            Store(labels + row, label);
            Store(peaks + row, peak);
            Store(sums + row, sum);
        }
    }

    static void AddMoments(const double* tiles,
                           size_t count,
                           size_t d,
                           const double* mean,
                           const double* weights,
                           bool full,
                           double* scratch,
                           double* sums)
    {
        const size_t rows = Padded(count);
        double* const weighted = scratch + d * KERNEL_ROWS;
        for (size_t row = 0; row < rows; row += WIDTH)
        {
            Store(weighted + row, Vector(1.0));
        }
        const double total = Dot(weights, weighted, rows);
        sums[0] += total;
        double* product = sums + 1 + d;
        for (size_t i = 0; i < d && total > 0; ++i)
        {
            double* const offsets = scratch + i * KERNEL_ROWS;
            for (size_t row = 0; row < rows; row += WIDTH)
            {
                const Vector offset = Load(At(tiles, d, row) + i * TILE_ROWS) - Vector(mean[i]);
                Store(offsets + row, offset);
                Store(weighted + row, offset * Load(weights + row));
            }
            sums[1 + i] += Dot(offsets, weights, rows);
            for (size_t j = full ? 0 : i; j <= i; ++j)
            {
                *product++ += Dot(weighted, scratch + j * KERNEL_ROWS, rows);
            }
        }
    }
};

// NOLINTEND(modernize-avoid-c-arrays)

} // namespace ns3::sew
