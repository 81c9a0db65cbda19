// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-row-loader.h"

#include <numeric>

namespace ns3::sew
{

BlockOrder::BlockOrder(uint64_t rows, size_t blockRows, RandomSequence& random)
    : m_rows(rows),
      m_blockRows(blockRows),
      m_blocks((rows + blockRows - 1) / blockRows),
      m_start(random.Below(m_blocks)),
      m_stride(std::llround(0.6180339887 * static_cast<double>(m_blocks)))
{
    while (std::gcd(m_stride, m_blocks) != 1)
    {
        ++m_stride;
    }
}

std::pair<uint64_t, size_t>
BlockOrder::operator[](uint64_t place) const
{
    const uint64_t first = (m_start + place * m_stride) % m_blocks * m_blockRows;
    return {first, std::min<uint64_t>(m_blockRows, m_rows - first)};
}

uint64_t
RowLoader::GetLaneBytes(const DataSet& data, size_t blockRows)
{
    return sizeof(double) * (data.GetBufferSize(blockRows) + blockRows * data.GetFeatures());
}

RowLoader::RowLoader(LearningContext& context, size_t lanes, size_t blockRows)
    : m_context(context),
      m_blockRows(blockRows)
{
    for (size_t lane = 0; lane < lanes; ++lane)
    {
        m_buffers.emplace_back(context.ledger, context.data.GetBufferSize(blockRows));
        m_tiles.emplace_back(context.ledger, blockRows, context.data.GetFeatures());
    }
}

const TiledRows&
RowLoader::ReadBlock(size_t lane, uint64_t first, size_t count, Work& work)
{
    m_context.data.Read(first, count, m_buffers[lane].Get(), work);
    m_tiles[lane].Set(0, count, GetRaw(lane), m_context.data.GetWidth());
    m_tiles[lane].SetCount(count);
    return m_tiles[lane];
}

void
RowLoader::Load(TiledRows& rows, uint64_t first, size_t count)
{
    m_context.ForLanes(GetLanes(), [&](size_t lane, Work& work) {
        const size_t end = count * (lane + 1) / GetLanes();
        for (size_t row = count * lane / GetLanes(); row < end; row += m_blockRows)
        {
            const size_t some = std::min(m_blockRows, end - row);
            m_context.data.Read(first + row, some, m_buffers[lane].Get(), work);
            rows.Set(row, some, GetRaw(lane), m_context.data.GetWidth());
            rows.Touch(m_context, row, some, true, work);
        }
    });
    rows.SetCount(count);
    ++m_context.work.seeks;
}

void
RowLoader::Load(TiledRows& rows, const BlockOrder& order, uint64_t firstPlace, uint64_t endPlace)
{
    const auto rowsOf = [&](uint64_t first, uint64_t end) {
        size_t count = 0;
        for (uint64_t place = first; place < end; ++place)
        {
            count += order[place].second;
        }
        return count;
    };
    const uint64_t places = endPlace - firstPlace;
    m_context.ForLanes(GetLanes(), [&](size_t lane, Work& work) {
        uint64_t place = firstPlace + places * lane / GetLanes();
        for (size_t row = rowsOf(firstPlace, place);
             place < firstPlace + places * (lane + 1) / GetLanes();
             ++place)
        {
            const auto [first, count] = order[place];
            m_context.data.Read(first, count, m_buffers[lane].Get(), work);
            rows.Set(row, count, GetRaw(lane), m_context.data.GetWidth());
            row += count;
        }
    });
    rows.SetCount(rowsOf(firstPlace, endPlace));
    m_context.work.seeks += endPlace - firstPlace;
}

double
RowLoader::Sample(TiledRows& rows, size_t count)
{
    const DataSet& data = m_context.data;
    const uint64_t key = m_context.random.Bits();
    const double stride = static_cast<double>(data.GetRows()) / static_cast<double>(count);
    const auto rowOf = [&](size_t slot) {
        const auto first = static_cast<uint64_t>(static_cast<double>(slot) * stride);
        const auto end =
            std::min(data.GetRows(), static_cast<uint64_t>(static_cast<double>(slot + 1) * stride));
        return first + RandomBits(key, slot) % std::max<uint64_t>(1, end - first);
    };
    // Reading through a gap is quicker than seeking, until gaps are many pages long.
    const double rowBytes =
        static_cast<double>(data.GetBytes()) / static_cast<double>(data.GetRows());
    const double touched = (rowBytes + 4096) / (stride * rowBytes);
    const bool sparse = touched < 0.33 && !data.IsByColumn();
    const size_t batch =
        sparse
            ? count
            : GetLanes() * (1 + static_cast<size_t>(static_cast<double>(8 * m_blockRows) / stride));
    for (size_t done = 0; done < count; done += batch)
    {
        const size_t slots = std::min(batch, count - done);
        m_context.ForLanes(GetLanes(), [&](size_t lane, Work& work) {
            const size_t end = done + slots * (lane + 1) / GetLanes();
            for (size_t slot = done + slots * lane / GetLanes(); slot < end;)
            {
                const uint64_t first = rowOf(slot);
                const size_t some =
                    sparse ? 1 : std::min<uint64_t>(m_blockRows, rowOf(end - 1) + 1 - first);
                data.Read(first, some, m_buffers[lane].Get(), work);
                work.seeks += sparse ? 1 : 0;
                for (; slot < end && rowOf(slot) < first + some; ++slot)
                {
                    rows.Set(slot,
                             1,
                             GetRaw(lane) + (rowOf(slot) - first) * data.GetWidth(),
                             data.GetWidth());
                }
            }
        });
        m_context.EndStep();
    }
    rows.SetCount(count);
    return sparse ? touched : 1;
}

} // namespace ns3::sew
