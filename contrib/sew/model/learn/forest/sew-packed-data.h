// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-column-scale.h"
#include "sew-survey.h"

namespace ns3::sew
{

/// The data with each feature in as few bits as it needs, in a scratch file. A row is whole 64-bit
/// words: its class, a byte for a bootstrap weight, and then the features' codes.
class PackedData
{
  public:
    static constexpr size_t CLASS_BYTE = 0;
    static constexpr size_t WEIGHT_BYTE = 1;

    /// Where some bits lie in a row: within the eight bytes from `byte` on.
    struct Field
    {
        uint32_t byte = 0;
        uint32_t shift = 0;
        uint64_t mask = 0;

        uint64_t Of(const uint8_t* row) const
        {
            uint64_t bits = 0;
            std::memcpy(&bits, row + byte, sizeof bits);
            return (bits >> shift) & mask;
        }
    };

    /// What it keeps in memory.
    static uint64_t GetBytes(size_t features)
    {
        return features * (sizeof(Field) + sizeof(ColumnScale));
    }

    /// The most words that a row can take.
    static size_t CountMostWords(size_t features)
    {
        return features + 1;
    }

    /// Packing may take so many bytes, which must hold two blocks for each lane.
    PackedData(LearningContext& context,
               const Survey& survey,
               std::vector<ColumnScale> scales,
               size_t lanes,
               size_t blockRows,
               uint64_t bytes);

    size_t GetWords() const
    {
        return m_words;
    }

    const Field& GetField(size_t feature) const
    {
        return m_fields[feature];
    }

    /// Whether the feature has missing values. Their code is 0, and far below all others.
    bool HasGaps(size_t feature) const
    {
        return m_scales[feature].HasGaps();
    }

    /// The threshold half way between two of a feature's codes.
    double GetThreshold(size_t feature, uint64_t below, uint64_t above) const
    {
        return Between(m_scales[feature].Decode(below), m_scales[feature].Decode(above));
    }

    const BinaryFile& GetFile() const
    {
        return m_file;
    }

  private:
    void PlaceFields();

    /// One pass that writes the file. False, after mending their scales, if some features had
    /// values off their grids, or too close for their steps.
    bool Pack(LearningContext& context,
              const Survey& survey,
              size_t lanes,
              size_t blockRows,
              uint64_t bytes);

    std::vector<ColumnScale> m_scales;
    std::vector<Field> m_fields;
    size_t m_words = 0;
    BinaryFile m_file;
};

/// A cut of packed rows, whose threshold is known only once they are divided.
struct PackedCut : Cut
{
    uint64_t limit = 0; ///< rows with codes up to this go left, if their value is not missing
};

inline const uint8_t*
BytesOf(const uint64_t* row)
{
    return reinterpret_cast<const uint8_t*>(row);
}

} // namespace ns3::sew
