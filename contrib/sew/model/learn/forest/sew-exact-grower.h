// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-survey.h"

namespace ns3::sew
{

/// Grows trees on unbinned rows in memory, trying every threshold. On all rows it is the `classic`
/// method.
class ExactGrower : public TreeGrower
{
  public:
    struct Member
    {
        uint32_t row;
        uint8_t label;
        uint8_t weight; ///< 0 for a row that only comes along
    };

    /// For each row, besides its values.
    static constexpr size_t ROW_BYTES = 24;

    /// It can work on `capacity` rows of `values`: row by row as the data set gives them, or by
    /// column.
    ExactGrower(LearningContext& context,
                const Survey& survey,
                const double* values,
                size_t capacity,
                bool byColumn = false);

    void Grow(uint64_t seed, TreeWriter& writer, Work& work) override;

    Member* GetMembers() const
    {
        return m_members.Get();
    }

    /// Grows the subtree of the first `count` members, and leaves them in the order of their
    /// leaves.
    void GrowMembers(size_t count, uint64_t seed, TreeWriter& writer, Work& work);

    /// Offers each cut in one column of rows `stride` values apart. False if the column is
    /// constant.
    bool Search(const Member* members,
                size_t count,
                const double* column,
                size_t stride,
                uint32_t feature,
                const ClassTotals& totals,
                Cut& cut,
                Work& work);

  private:
    struct Entry
    {
        double value;
        uint8_t label;
        uint8_t weight;
    };

    /// Moves sorted entries to the left one by one, and offers each cut. True if one was taken.
    bool Sweep(const Entry* first,
               const Entry* end,
               const ClassTotals& totals,
               Cut& cut,
               Work& work) const;

    /// Notes the members' accesses to a column, if swapping is being counted.
    void TouchColumn(const Member* members, size_t count, const double* column, Work& work);

    LearningContext& m_context;
    const Survey& m_survey;
    const double* m_values;
    size_t m_rowStride;
    size_t m_columnStride;
    size_t m_classes;
    Storage<Member> m_members;
    Storage<Entry> m_entries;
    FeatureDraw m_draw;
};

} // namespace ns3::sew
