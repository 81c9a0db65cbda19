// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-class-histogram.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
/// One side of a cut: its weight, and the sum of the squares of its classes' weights.
struct CutSide
{
    double weight;
    double squares;
};

/**
 * The most that a cut can score within a bin of so much weight, between rows `left` and `right`.
 * Gini impurity is the squared error of one-hot labels. So rows that join a side add at least their
 * squared distances from its mean, times the side's share of the joint weight.
 */
double
BoundScore(const uint32_t* counts,
           const uint32_t* throughBin,
           const uint32_t* totals,
           size_t columns,
           CutSide left,
           CutSide right,
           double weight)
{
    const double leftScore = left.squares / std::max(1.0, left.weight);
    const double rightScore = right.squares / std::max(1.0, right.weight);
    const double perLeft = 1 / (left.weight + weight);
    const double perRight = 1 / (right.weight + weight);
    double added = 0;
    for (size_t column = 0; column < columns; ++column)
    {
        const double onLeft = throughBin[column] - counts[column];
        const double onRight = totals[column] - throughBin[column];
        added += counts[column] * std::min((left.weight + leftScore - 2 * onLeft) * perLeft,
                                           (right.weight + rightScore - 2 * onRight) * perRight);
    }
    return leftScore + rightScore + weight - added;
}
} // namespace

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
    m_squares = 0;
    for (size_t label = 0; label < m_classes; ++label)
    {
        if (totals[label] > 0 || allClasses)
        {
            m_columnOf[label] = m_columns;
            m_total += m_totals[m_columns++] = totals[label];
            m_squares += static_cast<double>(totals[label]) * totals[label];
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

std::optional<uint32_t>
ClassHistogram::Scan(size_t slot,
                     const BinSet& used,
                     Cut& cut,
                     std::vector<OpenBin>* open,
                     Work& work)
{
    switch (m_columns)
    {
    case 2:
        return ScanColumns<2>(slot, used, cut, open, work);
    case 3:
        return ScanColumns<3>(slot, used, cut, open, work);
    default:
        return ScanColumns<0>(slot, used, cut, open, work);
    }
}

template <size_t COLUMNS>
std::optional<uint32_t>
ClassHistogram::ScanColumns(size_t slot,
                            const BinSet& used,
                            Cut& cut,
                            std::vector<OpenBin>* open,
                            Work& work)
{
    const size_t columns = COLUMNS > 0 ? COLUMNS : m_columns;
    // NOLINTNEXTLINE(*-member-init): only a part is used
    std::array<uint32_t, (COLUMNS > 0 ? COLUMNS : MAX_CLASSES)> passed;
    std::fill_n(passed.begin(), columns, 0);
    uint32_t* const slotCounts = GetSlot(slot);
    const double total = m_total;
    Cut best = cut;
    int found = -1;
    int last = 0;
    int sweeps = 0; // over the columns
    CutSide left{0, 0};
    CutSide right{total, m_squares};
    for (size_t word = 0; word < used.size(); ++word)
    {
        for (uint64_t bits = used[word]; bits != 0; bits &= bits - 1, ++sweeps)
        {
            const int bin = static_cast<int>(64 * word) + __builtin_ctzll(bits);
            if (left.weight > 0 &&
                best.Offer(left.weight, left.squares, right.weight, right.squares))
            {
                found = (last + bin - 1) / 2;
            }
            last = bin;
            uint32_t* const counts = slotCounts + bin * columns;
            uint32_t weight = 0;
            uint32_t classes = 0;
            uint64_t leftSquares = 0;
            uint64_t rightSquares = 0;
            for (size_t column = 0; column < columns; ++column)
            {
                weight += counts[column];
                classes += counts[column] > 0 ? 1 : 0;
                passed[column] += counts[column];
                const uint32_t ahead = m_totals[column] - passed[column];
                leftSquares += uint64_t{passed[column]} * passed[column];
                rightSquares += uint64_t{ahead} * ahead;
            }
            right = {right.weight - weight,
                     static_cast<double>(static_cast<int64_t>(rightSquares))};
            // No best cut lies among rows of one class, and none beats leaving the bin's rows out.
            const double leftWeight = std::max(1.0, left.weight);
            const double rightWeight = std::max(1.0, right.weight);
            const double most =
                left.squares * rightWeight + (right.squares + weight * rightWeight) * leftWeight;
            if (open != nullptr && (classes > 1) & (most * best.denominator >
                                                    best.numerator * leftWeight * rightWeight))
            {
                ++sweeps;
                const double bound = BoundScore(counts,
                                                passed.data(),
                                                m_totals.data(),
                                                columns,
                                                left,
                                                right,
                                                weight);
                if (bound * best.denominator > best.numerator)
                {
                    open->push_back(
                        {static_cast<uint32_t>(slot), static_cast<uint32_t>(bin), bound});
                }
            }
            left = {left.weight + weight, static_cast<double>(static_cast<int64_t>(leftSquares))};
            std::fill_n(counts, columns, 0);
        }
    }
    cut = best;
    work.Count(Work::MULTIPLY_ADD, sweeps, columns);
    return found < 0 ? std::nullopt : std::optional<uint32_t>(found);
}

} // namespace ns3::sew
