// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-exact-grower.h"

#include <algorithm>
#include <utility>

namespace ns3::sew
{

ExactGrower::ExactGrower(LearningContext& context,
                         const Survey& survey,
                         const double* values,
                         size_t capacity,
                         bool byColumn)
    : m_context(context),
      m_survey(survey),
      m_values(values),
      m_rowStride(byColumn ? 1 : context.data.GetWidth()),
      m_columnStride(byColumn ? capacity : 1),
      m_classes(survey.GetClasses().size()),
      m_members(context.ledger, capacity),
      m_entries(context.ledger, capacity),
      m_draw(context.data.GetFeatures())
{
    static_assert(sizeof(Member) + sizeof(Entry) <= ROW_BYTES);
}

void
ExactGrower::Grow(uint64_t seed, TreeWriter& writer, Work& work)
{
    size_t count = 0;
    for (uint32_t row = 0; row < m_members.GetCount(); ++row)
    {
        if (const uint8_t weight = BootstrapWeight(seed, row); weight > 0)
        {
            m_members[count++] = {
                row,
                m_survey.ClassOf(
                    m_values[row * m_rowStride + m_context.data.GetFeatures() * m_columnStride]),
                weight};
        }
    }
    work.Count(Work::TALLY, m_members.GetCount());
    TouchColumn(m_members.Get(),
                count,
                m_values + m_context.data.GetFeatures() * m_columnStride,
                work);
    GrowMembers(count, RandomBits(seed, UINT64_MAX), writer, work);
}

void
ExactGrower::GrowMembers(size_t count, uint64_t seed, TreeWriter& writer, Work& work)
{
    ClassTotals totals{};
    GrowDepthFirst({0, count, seed}, [&](const NodeRows& node) -> std::optional<uint64_t> {
        Member* const members = m_members.Get() + node.first;
        std::fill_n(totals.begin(), m_classes, 0);
        for (size_t i = 0; i < node.count; ++i)
        {
            totals[members[i].label] += members[i].weight;
        }
        work.Count(Work::TALLY, node.count, 2);
        Cut cut;
        if (!IsPure(totals, m_classes))
        {
            m_draw.Run(node.seed, [&](uint32_t feature) {
                return Search(members,
                              node.count,
                              m_values + feature * m_columnStride,
                              m_rowStride,
                              feature,
                              totals,
                              cut,
                              work);
            });
        }
        if (!cut.IsFound())
        {
            writer.Leaf(totals, m_classes, work);
            return std::nullopt;
        }
        writer.Split(cut, work);
        // Rows stay in order on both sides, so that a node goes through memory in one direction.
        const double* column = m_values + cut.feature * m_columnStride;
        TouchColumn(members, node.count, column, work);
        m_context.Touch(m_members.Get(), node.first, node.count, true, work);
        size_t left = 0;
        size_t right = 0;
        for (size_t i = 0; i < node.count; ++i)
        {
            const Member member = members[i];
            if (cut.GoesLeft(column[member.row * m_rowStride]))
            {
                members[left++] = member;
            }
            else
            {
                m_entries[right++] = {static_cast<double>(member.row), member.label, member.weight};
            }
        }
        for (size_t i = 0; i < right; ++i)
        {
            members[left + i] = {static_cast<uint32_t>(m_entries[i].value),
                                 m_entries[i].label,
                                 m_entries[i].weight};
        }
        return left;
    });
}

void
ExactGrower::TouchColumn(const Member* members, size_t count, const double* column, Work& work)
{
    if (!m_context.pages)
    {
        return;
    }
    m_context.Touch(m_members.Get(), members - m_members.Get(), count, false, work);
    m_context.Touch(m_entries.Get(), 0, count, true, work);
    uint64_t lastPage = UINT64_MAX;
    for (const Member* member = members; member < members + count; ++member)
    {
        const uint64_t index = column - m_values + member->row * m_rowStride;
        if (std::exchange(lastPage, index * sizeof(double) / PageCache::PAGE_BYTES) !=
            index * sizeof(double) / PageCache::PAGE_BYTES)
        {
            m_context.Touch(m_values, index, 1, false, work);
        }
    }
}

bool
ExactGrower::Search(const Member* members,
                    size_t count,
                    const double* column,
                    size_t stride,
                    uint32_t feature,
                    const ClassTotals& totals,
                    Cut& cut,
                    Work& work)
{
    Entry* const entries = m_entries.Get();
    size_t used = 0;
    bool varies = false;
    for (const Member* member = members; member < members + count; ++member)
    {
        if (member->weight > 0)
        {
            entries[used] = {column[member->row * stride], member->label, member->weight};
            varies |= entries[used++].value != entries[0].value;
        }
    }
    work.Count(Work::TALLY, count);
    TouchColumn(members, count, column, work);
    if (!varies)
    {
        return false;
    }
    std::sort(entries, entries + used, [](const Entry& a, const Entry& b) {
        return a.value < b.value;
    });
    work.Count(Work::COMPARE, used, std::log2(static_cast<double>(used)));
    const Entry* const given = std::find_if(entries, entries + used, [](const Entry& entry) {
        return entry.value != MISSING_VALUE;
    });
    // Missing values sort first. Rows that a sweep leaves out stay on the right.
    if (Sweep(entries, entries + used, totals, cut, work))
    {
        cut.feature = feature;
        cut.missingLeft = cut.missingLeft || given > entries;
    }
    if (given > entries && Sweep(given, entries + used, totals, cut, work))
    {
        cut.feature = feature;
        cut.missingLeft = false;
    }
    return true;
}

bool
ExactGrower::Sweep(const Entry* first,
                   const Entry* end,
                   const ClassTotals& totals,
                   Cut& cut,
                   Work& work) const
{
    work.Count(Work::MULTIPLY_ADD, end - first, 2);
    bool taken = false;
    std::array<double, MAX_CLASSES> moved; // NOLINT(*-member-init): only a part is used
    double left = 0;
    double right = 0;
    double leftSquares = 0;
    double rightSquares = 0;
    for (size_t label = 0; label < m_classes; ++label)
    {
        moved[label] = 0;
        right += totals[label];
        rightSquares += static_cast<double>(totals[label]) * totals[label];
    }
    for (const Entry* entry = first; entry + 1 < end; ++entry)
    {
        const double weight = entry->weight;
        leftSquares += weight * (2 * moved[entry->label] + weight);
        rightSquares -= weight * (2 * (totals[entry->label] - moved[entry->label]) - weight);
        moved[entry->label] += weight;
        left += weight;
        right -= weight;
        if (entry[0].value < entry[1].value && cut.Offer(left, leftSquares, right, rightSquares))
        {
            taken = true;
            cut.threshold = Between(entry[0].value, entry[1].value);
        }
    }
    return taken;
}

} // namespace ns3::sew
