// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-packed-data.h"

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
    const uint64_t blocks = (data.GetRows() + blockRows - 1) / blockRows;
    for (uint64_t done = 0; done < blocks; done += 16 * lanes)
    {
        context.ForLanes(lanes, [&](size_t lane, Work& work) {
            double* const values = buffers[lane].first.Get();
            uint8_t* const packed = buffers[lane].second.Get();
            for (uint64_t block = done + lane;
                 block < std::min<uint64_t>(blocks, done + 16 * lanes);
                 block += lanes)
            {
                const size_t count =
                    std::min<uint64_t>(blockRows, data.GetRows() - block * blockRows);
                data.Read(block * blockRows, count, values, work);
                std::fill_n(packed, count * stride, 0);
                for (size_t j = 0; j < d; ++j)
                {
                    const Field field = m_fields[j];
                    for (size_t row = 0; row < count; ++row)
                    {
                        packed[row * stride + field.byte] |=
                            survey.BinOf(j, values[row * (d + 1) + j]) << field.shift;
                    }
                }
                for (size_t row = 0; row < count; ++row)
                {
                    packed[row * stride + CLASS_BYTE] = survey.ClassOf(values[row * (d + 1) + d]);
                }
                m_file.Write(block * blockRows * stride, packed, count * stride, work);
                work.Count(Work::COMPARE, count, searchSteps);
            }
        });
        context.EndStep();
    }
}

} // namespace ns3::sew
