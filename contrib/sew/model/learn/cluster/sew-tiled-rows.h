// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "../kernel/sew-kernels.h"

#include "ns3/sew-memory-ledger.h"
#include "ns3/sew-work.h"

namespace ns3::sew
{

/// Rows of features in memory, in the layout that the kernels take.
class TiledRows
{
  public:
    static size_t RoundUp(size_t rows)
    {
        return (rows + TILE_ROWS - 1) / TILE_ROWS * TILE_ROWS;
    }

    TiledRows(MemoryLedger& ledger, size_t capacity, size_t features, bool weights = false)
        : m_values(ledger, RoundUp(capacity) * features),
          m_weights(ledger, weights ? capacity : 0),
          m_features(features)
    {
    }

    size_t GetCount() const
    {
        return m_count;
    }

    /// Says how many rows have been set. The last tile is filled up with copies, which kernels may
    /// read. If they stand for so many rows in all, their weights count.
    void SetCount(size_t count, uint64_t totalWeight = 0)
    {
        m_totalWeight = totalWeight;
        m_count = count;
        for (size_t row = count; row < RoundUp(count); ++row)
        {
            for (size_t j = 0; j < m_features; ++j)
            {
                At(row, j) = At(count - 1, j);
            }
        }
    }

    double GetTotalWeight() const
    {
        return static_cast<double>(m_totalWeight > 0 ? m_totalWeight : m_count);
    }

    /// The weights from a row on, or null if each row counts once.
    const double* GetWeights(size_t row) const
    {
        return m_totalWeight > 0 ? &m_weights[row] : nullptr;
    }

    double& WeightOf(size_t row) const
    {
        return m_weights[row];
    }

    /// Sets `count` rows from `first` on, from rows of `width` values.
    // NOLINTNEXTLINE(readability-make-member-function-const): it changes the rows
    void Set(size_t first, size_t count, const double* rows, size_t width)
    {
        for (size_t row = 0; row < count; ++row)
        {
            double* const to = &At(first + row, 0);
            for (size_t j = 0; j < m_features; ++j)
            {
                to[j * TILE_ROWS] = rows[row * width + j];
            }
        }
    }

    void Get(size_t row, double* values) const
    {
        for (size_t j = 0; j < m_features; ++j)
        {
            values[j] = At(row, j);
        }
    }

    /// Notes an access to these rows, if swapping is being counted.
    template <typename Context>
    void Touch(Context& context, size_t first, size_t count, bool write, Work& work) const
    {
        context.Touch(m_values.Get(), first * m_features, count * m_features, write, work);
    }

    /// The tiles from a row on, which must be the first of its tile.
    const double* GetTiles(size_t row) const
    {
        return &At(row, 0);
    }

    double& At(size_t row, size_t feature) const
    {
        return m_values[(row / TILE_ROWS * m_features + feature) * TILE_ROWS + row % TILE_ROWS];
    }

  private:
    Storage<double> m_values;
    Storage<double> m_weights;
    size_t m_features;
    uint64_t m_totalWeight = 0;
    size_t m_count = 0;
};

} // namespace ns3::sew
