// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace ns3::sew
{

/**
 * Turns a feature's values into whole codes of the same order, in as few bits as keep them apart.
 * Values on a grid, as whole numbers and short decimals are, are counted in its steps. Others get
 * 2^24 steps over their range, or 2^32 if their sample is small. They get more if the sample has
 * closer values, and all 64 bits if need be. A sample can miss a crowd, so this is a first guess.
 */
class ColumnScale
{
  public:
    ColumnScale() = default;

    /// From a sorted sample of so many rows, which holds their extremes too.
    ColumnScale(const double* sample, size_t count, uint64_t rows);

    uint32_t CountBits() const;

    /// Whether any value is missing. Its code is then 0, and no other is in the lowest 256th of the
    /// codes, so that it has a bin of its own.
    bool HasGaps() const
    {
        return m_first > 0;
    }

    uint64_t Encode(double value) const
    {
        if (value < m_least) // it is missing
        {
            return 0;
        }
        if (m_step == 0)
        {
            return EncodeWhole(value);
        }
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative, and lround is slow
        return static_cast<int64_t>((value - m_least) * m_perStep + m_first + 0.5);
    }

    /// The value in the middle of those with this code.
    double Decode(uint64_t code) const;

    /// Whether the value lies between two points of the grid that the sample suggested.
    bool IsOffGrid(double value, uint64_t code) const
    {
        return std::abs(value - OnStep(code)) > m_tolerance * std::max(value, -m_least) &&
               value >= m_least;
    }

    void LeaveGrid();

    /// Whether different values can have one code.
    bool Rounds() const
    {
        return m_least < m_most && m_step > 0 && m_tolerance == HUGE_VAL;
    }

    /// Goes to 2^47 steps or, from near there, to all bits.
    void Refine();

  private:
    static uint64_t EncodeWhole(double value);

    double OnStep(uint64_t code) const
    {
        return m_least + (static_cast<double>(static_cast<int64_t>(code)) - m_first) * m_step;
    }

    void SetStep(double step, double tolerance);

    double m_least = 0;
    double m_most = 0;
    double m_first = 0; ///< the least value's code
    double m_step = 1;  ///< 0 if a code is all the bits of its value
    double m_perStep = 1;
    double m_fineStep = 1; ///< without a grid
    double m_tolerance =
        HUGE_VAL; ///< as a share of the value, so that an outlier does not widen it
};

} // namespace ns3::sew
