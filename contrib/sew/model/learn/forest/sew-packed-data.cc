// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-packed-data.h"

#include "sew-crowd-watch.h"

#include <algorithm>

namespace ns3::sew
{

PackedData::PackedData(LearningContext& context,
                       const Survey& survey,
                       std::vector<ColumnScale> scales,
                       size_t lanes,
                       size_t blockRows,
                       uint64_t bytes)
    : m_scales(std::move(scales)),
      m_fields(m_scales.size()),
      m_file(BinaryFile::Scratch(context.data.GetScratchFolder()))
{
    do
    {
        PlaceFields();
    } while (!Pack(context, survey, lanes, blockRows, bytes));
}

void
PackedData::PlaceFields()
{
    uint32_t bit = 16;
    for (size_t j = 0; j < m_fields.size(); ++j)
    {
        const uint32_t width = m_scales[j].CountBits();
        bit = bit % 8 + width > 64 ? (bit + 7) / 8 * 8 : bit;
        m_fields[j] = width == 0 ? Field() : Field{bit / 8, bit % 8, LowBits(width)};
        bit += width;
    }
    m_words = (bit + 63) / 64;
    for (Field& field : m_fields) // none may reach past the row
    {
        const uint32_t byte = std::min<uint32_t>(field.byte, 8 * (m_words - 1));
        field.shift += 8 * (std::exchange(field.byte, byte) - byte);
    }
}

bool
PackedData::Pack(LearningContext& context,
                 const Survey& survey,
                 size_t lanes,
                 size_t blockRows,
                 uint64_t bytes)
{
    struct Lane
    {
        Storage<double> values;
        Storage<uint64_t> packed;
        std::vector<bool> offGrid;
        size_t count = 0; ///< of the rows that it holds
    };

    const DataSet& data = context.data;
    const size_t d = data.GetFeatures();
    std::vector<Lane> parts;
    while (parts.size() < lanes)
    {
        parts.push_back({{context.ledger, data.GetBufferSize(blockRows)},
                         {context.ledger, blockRows * m_words},
                         std::vector<bool>(d)});
    }
    std::vector<uint32_t> rounded;
    for (uint32_t j = 0; j < d; ++j)
    {
        if (m_scales[j].Rounds())
        {
            rounded.push_back(j);
        }
    }
    const uint64_t blocks = lanes * 8 * (data.GetBufferSize(blockRows) + blockRows * m_words);
    const uint64_t spare = bytes - std::min(bytes, blocks);
    std::vector<CrowdWatch> watches;
    watches.reserve(rounded.size());
    while (watches.size() < rounded.size())
    {
        watches.emplace_back(context.ledger, data.GetRows(), spare / 4 * 3 / rounded.size());
    }
    const auto packBlock = [&](size_t lane, uint64_t first, size_t count, Work& work) {
        double* const values = parts[lane].values.Get();
        uint64_t* const packed = parts[lane].packed.Get();
        const size_t words = m_words;
        data.Read(first, count, values, work);
        std::fill_n(packed, count * words, 0);
        for (size_t row = 0; row < count; ++row)
        {
            packed[row * words] = survey.ClassOf(values[row * (d + 1) + d]);
        }
        for (size_t j = 0; j < d; ++j)
        {
            const ColumnScale scale = m_scales[j];
            const size_t bit = 8 * m_fields[j].byte + m_fields[j].shift;
            const bool twoWords = bit % 64 + scale.CountBits() > 64;
            bool offGrid = false;
            for (size_t row = 0; row < count; ++row)
            {
                const double value = values[row * (d + 1) + j];
                const uint64_t code = scale.Encode(value);
                offGrid = offGrid || scale.IsOffGrid(value, code);
                packed[row * words + bit / 64] |= code << bit % 64;
                if (twoWords)
                {
                    packed[row * words + bit / 64 + 1] |= code >> (64 - bit % 64);
                }
            }
            parts[lane].offGrid[j] = parts[lane].offGrid[j] || offGrid;
        }
        m_file.Write(first * words * 8, packed, count * words * 8, work);
        work.Count(Work::MULTIPLY_ADD, count, d, 2);
        work.Count(Work::TALLY, count, d);
    };
    // A watch sees all lanes' blocks, in the file's order.
    const auto watchBlocks = [&](size_t lane, Work& work) {
        for (size_t i = lane; i < rounded.size(); i += lanes)
        {
            const Field field = m_fields[rounded[i]];
            for (const Lane& part : parts)
            {
                for (size_t row = 0; row < part.count; ++row)
                {
                    const uint8_t* const packed = BytesOf(&part.packed[row * m_words]);
                    const double value = part.values[row * (d + 1) + rounded[i]];
                    if (value != MISSING_VALUE)
                    {
                        watches[i].Note(field.Of(packed), value, packed[CLASS_BYTE]);
                    }
                }
                work.Count(Work::TALLY, part.count, 4);
            }
        }
    };
    for (uint64_t done = 0, round = 1; done < data.GetRows(); ++round)
    {
        context.ForLanes(lanes, [&](size_t lane, Work& work) {
            const uint64_t first = std::min(data.GetRows(), done + lane * blockRows);
            parts[lane].count = std::min<uint64_t>(blockRows, data.GetRows() - first);
            if (parts[lane].count > 0)
            {
                packBlock(lane, first, parts[lane].count, work);
            }
        });
        if (!rounded.empty())
        {
            context.ForLanes(lanes, watchBlocks);
        }
        done += lanes * blockRows;
        if (round % 16 == 0 || done >= data.GetRows())
        {
            context.EndStep();
        }
    }
    bool whole = true;
    for (size_t i = 0; i < rounded.size(); ++i)
    {
        if (watches[i].IsCrowded())
        {
            m_scales[rounded[i]].Refine();
            whole = false;
        }
    }
    for (size_t j = 0; j < d; ++j)
    {
        if (std::any_of(parts.begin(), parts.end(), [j](const Lane& part) {
                return part.offGrid[j];
            }))
        {
            m_scales[j].LeaveGrid();
            whole = false;
        }
    }
    return whole;
}

} // namespace ns3::sew
