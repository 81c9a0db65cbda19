// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-class-histogram.h"

#include <algorithm>
#include <bitset>
#include <utility>

namespace ns3::sew
{

ClassHistogram::ClassHistogram(MemoryLedger& ledger, size_t slots, size_t classes)
    : m_counts(ledger, GetBytes(slots, classes) / sizeof(uint32_t)),
      m_classes(classes)
{
    std::fill_n(m_counts.Get(), m_counts.GetCount(), 0);
}

void
ClassHistogram::Start(const ClassTotals& totals, bool allClasses)
{
    m_columns = 0;
    m_total = 0;
    for (size_t label = 0; label < m_classes; ++label)
    {
        if (totals[label] > 0 || allClasses)
        {
            m_columnOf[label] = m_columns;
            m_total += m_totals[m_columns++] = totals[label];
        }
    }
}

ClassHistogram::BinSet
ClassHistogram::FindUsed(size_t slot, size_t bins) const
{
    BinSet used{};
    const uint32_t* counts = GetSlot(slot);
    for (size_t bin = 0; bin < bins; ++bin)
    {
        uint32_t any = 0;
        for (size_t column = 0; column < m_columns; ++column)
        {
            any |= *counts++;
        }
        used[bin / 64] |= uint64_t{any != 0} << bin % 64;
    }
    return used;
}

void
ClassHistogram::Scan(size_t slot, const BinSet& used, uint32_t feature, Cut& cut, Work& work)
{
    if (m_columns == 2)
    {
        ScanColumns<2>(GetSlot(slot), used, feature, cut);
    }
    else if (m_columns == 3)
    {
        ScanColumns<3>(GetSlot(slot), used, feature, cut);
    }
    else
    {
        ScanColumns<0>(GetSlot(slot), used, feature, cut);
    }
    work.Count(Work::MULTIPLY_ADD,
               std::bitset<64>(used[0]).count() + std::bitset<64>(used[1]).count() +
                   std::bitset<64>(used[2]).count() + std::bitset<64>(used[3]).count(),
               m_columns);
}

Cut
ClassHistogram::ScanAll(const std::vector<uint32_t>& tried, const Survey& survey, Work& work)
{
    Cut cut;
    for (size_t slot = 0; slot < tried.size(); ++slot)
    {
        Scan(slot, FindUsed(slot, survey.CountBins(tried[slot])), tried[slot], cut, work);
    }
    return cut;
}

template <size_t COLUMNS>
void
ClassHistogram::ScanColumns(uint32_t* counts, const BinSet& used, uint32_t feature, Cut& cut) const
{
    const size_t columns = COLUMNS > 0 ? COLUMNS : m_columns;
    std::array<double, (COLUMNS > 0 ? COLUMNS : MAX_CLASSES)>
        left; // NOLINT(*-member-init): only a part is used
    std::fill_n(left.begin(), columns, 0);
    Cut best = cut;
    double weight = 0;
    double leftSquares = 0;
    double rightSquares = 0;
    int last = 0;
    for (size_t word = 0; word < used.size(); ++word)
    {
        for (uint64_t bits = used[word]; bits != 0; bits &= bits - 1)
        {
            const int bin = static_cast<int>(64 * word) + __builtin_ctzll(bits);
            if (weight > 0 && best.Offer(weight, leftSquares, m_total - weight, rightSquares))
            {
                const int middle = (last + bin - 1) / 2;
                best.feature = feature;
                best.threshold = middle;
            }
            last = bin;
            leftSquares = 0;
            rightSquares = 0;
            double added = 0;
            for (size_t column = 0; column < columns; ++column)
            {
                const double count = std::exchange(counts[bin * columns + column], 0);
                added += count;
                left[column] += count;
                leftSquares += left[column] * left[column];
                rightSquares +=
                    (m_totals[column] - left[column]) * (m_totals[column] - left[column]);
            }
            weight += added;
        }
    }
    cut = best;
}

} // namespace ns3::sew
