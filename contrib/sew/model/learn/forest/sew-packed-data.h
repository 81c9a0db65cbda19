// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-survey.h"

namespace ns3::sew
{

/// The data with each feature binned to as few bits as it needs, in a scratch file. A row is whole
/// 64-bit words: its class, a byte for a bootstrap weight, and then the bins.
class PackedData
{
  public:
    static constexpr size_t CLASS_BYTE = 0;
    static constexpr size_t WEIGHT_BYTE = 1;

    /// Where a feature lies in a row. None spans two bytes.
    struct Field
    {
        uint32_t byte = 0;
        uint8_t shift = 0;
        uint8_t mask = 0;

        uint32_t Of(const uint8_t* row) const
        {
            return (row[byte] >> shift) & mask;
        }
    };

    /// The most words that a row can take.
    static size_t CountMostWords(size_t features)
    {
        return (features + 2 + 7) / 8;
    }

    PackedData(LearningContext& context, const Survey& survey, size_t lanes, size_t blockRows);

    size_t GetWords() const
    {
        return m_words;
    }

    const Field& GetField(size_t feature) const
    {
        return m_fields[feature];
    }

    const BinaryFile& GetFile() const
    {
        return m_file;
    }

  private:
    std::vector<Field> m_fields;
    size_t m_words = 0;
    BinaryFile m_file;
};

} // namespace ns3::sew
