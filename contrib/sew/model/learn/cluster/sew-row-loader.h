// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-tiled-rows.h"

#include "ns3/sew-learner.h"

namespace ns3::sew
{

/// Visits every block of a file once, such that any run of visits is spread evenly over the file.
/// A shuffle would need memory for each block, and spread them less evenly.
class BlockOrder
{
  public:
    BlockOrder(uint64_t rows, size_t blockRows, RandomSequence& random);

    uint64_t GetCount() const
    {
        return m_blocks;
    }

    size_t GetBlockRows() const
    {
        return m_blockRows;
    }

    /// The first row and the number of rows of the block that comes at this place.
    std::pair<uint64_t, size_t> operator[](uint64_t place) const;

  private:
    uint64_t m_rows;
    size_t m_blockRows;
    uint64_t m_blocks;
    uint64_t m_start;
    uint64_t m_stride;
};

/// Brings rows from storage into tiles, with a block's buffer for each lane.
class RowLoader
{
  public:
    static uint64_t GetLaneBytes(const DataSet& data, size_t blockRows);

    /// `blockRows` is a multiple of TILE_ROWS.
    RowLoader(LearningContext& context, size_t lanes, size_t blockRows);

    size_t GetLanes() const
    {
        return m_buffers.size();
    }

    size_t GetBlockRows() const
    {
        return m_blockRows;
    }

    /// Reads at most one block into the lane's own tiles.
    const TiledRows& ReadBlock(size_t lane, uint64_t first, size_t count, Work& work);

    /// The rows that the lane read last, as the data set gave them.
    const double* GetRaw(size_t lane) const
    {
        return m_buffers[lane].Get();
    }

    void Load(TiledRows& rows, uint64_t first, size_t count);

    /// Loads the blocks at these places of an order.
    void Load(TiledRows& rows, const BlockOrder& order, uint64_t firstPlace, uint64_t endPlace);

    /// Loads one random row from each of `count` equal parts of the file, so that sorted files are
    /// sampled as well as shuffled ones. Returns the share of the file's pages that it touched.
    double Sample(TiledRows& rows, size_t count);

  private:
    LearningContext& m_context;
    size_t m_blockRows;
    std::vector<Storage<double>> m_buffers;
    std::vector<TiledRows> m_tiles;
};

} // namespace ns3::sew
