// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-packed-data.h"

#include <algorithm>

namespace ns3::sew
{

PackedData::PackedData(LearningContext& context,
                       const Survey& survey,
                       size_t lanes,
                       size_t blockRows)
    : m_fields(context.data.GetFeatures()),
      m_file(BinaryFile::Scratch(context.data.GetScratchFolder()))
{
    const DataSet& data = context.data;
    const size_t d = data.GetFeatures();
    size_t bit = 16;
    double searchSteps = 0;
    for (uint32_t width = 8; width > 0; width /= 2)
    {
        for (size_t j = 0; j < d; ++j)
        {
            if (survey.CountBits(j) <= width && survey.CountBits(j) > width / 2)
            {
                m_fields[j] = {static_cast<uint32_t>(bit / 8),
                               static_cast<uint8_t>(bit % 8),
                               static_cast<uint8_t>((1 << width) - 1)};
                bit += width;
                searchSteps += survey.CountBits(j);
            }
        }
    }
    m_words = (bit + 63) / 64;

    const size_t stride = 8 * m_words;
    std::vector<std::pair<Storage<double>, Storage<uint8_t>>> buffers;
    while (buffers.size() < lanes)
    {
        buffers.emplace_back(Storage<double>(context.ledger, data.GetBufferSize(blockRows)),
                             Storage<uint8_t>(context.ledger, blockRows * stride));
    }
    context.ForBlocks(lanes, blockRows, [&](size_t lane, uint64_t first, size_t count, Work& work) {
        double* const values = buffers[lane].first.Get();
        uint8_t* const packed = buffers[lane].second.Get();
        data.Read(first, count, values, work);
        std::fill_n(packed, count * stride, 0);
        for (size_t j = 0; j < d; ++j)
        {
            const Field field = m_fields[j];
            for (size_t row = 0; row < count; ++row)
            {
                packed[row * stride + field.byte] |= survey.BinOf(j, values[row * (d + 1) + j])
                                                     << field.shift;
            }
        }
        for (size_t row = 0; row < count; ++row)
        {
            packed[row * stride + CLASS_BYTE] = survey.ClassOf(values[row * (d + 1) + d]);
        }
        m_file.Write(first * stride, packed, count * stride, work);
        work.Count(Work::COMPARE, count, searchSteps);
    });
}

} // namespace ns3::sew
