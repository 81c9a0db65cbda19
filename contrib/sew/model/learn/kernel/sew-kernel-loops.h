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

    static double Total(const Vector& value)
    {
        double parts[WIDTH];
        Store(parts, value);
        for (size_t half = WIDTH / 2; half > 0; half /= 2)
        {
            for (size_t i = 0; i < half; ++i)
            {
                parts[i] += parts[i + half];
            }
        }
        return parts[0];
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

    /// Adds the dot products of `a` with COUNT arrays, which lie KERNEL_ROWS apart from `b` on.
    template <size_t COUNT>
    static void AddDots(const double* a, const double* b, size_t rows, double* dots)
    {
        constexpr size_t EACH = COUNT > 2 ? 2 : CHAINS;
        Vector sums[COUNT][EACH];
        for (auto& own : sums)
        {
            for (Vector& sum : own)
            {
                sum = Vector(0.0);
            }
        }
        for (size_t row = 0; row < rows; row += EACH * WIDTH)
        {
            for (size_t c = 0; c < EACH; ++c)
            {
                const Vector shared = Load(a + row + c * WIDTH);
                for (size_t i = 0; i < COUNT; ++i)
                {
                    sums[i][c] =
                        AddProduct(sums[i][c], shared, Load(b + i * KERNEL_ROWS + row + c * WIDTH));
                }
            }
        }
        for (size_t i = 0; i < COUNT; ++i)
        {
            Vector sum = sums[i][0];
            for (size_t c = 1; c < EACH; ++c)
            {
                sum += sums[i][c];
            }
            dots[i] += Total(sum);
        }
    }

    /// The same for any count, several at a time, which saves loads.
    static void AddAllDots(const double* a,
                           const double* b,
                           size_t count,
                           size_t rows,
                           double* dots)
    {
        for (; count > 5; count -= 4, b += 4 * KERNEL_ROWS, dots += 4)
        {
            AddDots<4>(a, b, rows, dots);
        }
        switch (count)
        {
        case 1:
            return AddDots<1>(a, b, rows, dots);
        case 2:
            return AddDots<2>(a, b, rows, dots);
        case 3:
            return AddDots<3>(a, b, rows, dots);
        case 4:
            return AddDots<4>(a, b, rows, dots);
        default:
            return AddDots<5>(a, b, rows, dots);
        }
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
        Vector all(0.0);
        for (size_t row = 0; row < rows; row += WIDTH)
        {
            all += Load(weights + row);
        }
        const double total = Total(all);
        sums[0] += total;
        double* products = sums + 1 + d;
        for (size_t i = 0; i < d && total > 0; ++i)
        {
            double* const offsets = scratch + i * KERNEL_ROWS;
            const Vector centre(mean[i]);
            Vector firsts[CHAINS] = {Vector(0.0), Vector(0.0), Vector(0.0), Vector(0.0)};
            for (size_t row = 0; row < rows; row += STRIP)
            {
                const double* const x = At(tiles, d, row) + i * TILE_ROWS;
                for (size_t c = 0; c < CHAINS; ++c)
                {
                    const Vector offset = Load(x + c * WIDTH) - centre;
                    const Vector product = offset * Load(weights + row + c * WIDTH);
                    Store(offsets + row + c * WIDTH, offset);
                    Store(weighted + row + c * WIDTH, product);
                    firsts[c] += product;
                }
            }
            sums[1 + i] += Total((firsts[0] + firsts[1]) + (firsts[2] + firsts[3]));
            const size_t columns = full ? i + 1 : 1;
            AddAllDots(weighted, full ? scratch : offsets, columns, rows, products);
            products += columns;
        }
    }
};

// NOLINTEND(modernize-avoid-c-arrays)

} // namespace ns3::sew
