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
           size_t stride,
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
        const double onLeft = throughBin[column] - counts[column * stride];
        const double onRight = totals[column] - throughBin[column];
        added += counts[column * stride] *
                 std::min((left.weight + leftScore - 2 * onLeft) * perLeft,
                          (right.weight + rightScore - 2 * onRight) * perRight);
    }
    return leftScore + rightScore + weight - added;
}

/// Calls the action with each bin of a set, in order.
template <typename Action>
void
ForEachBin(const ClassHistogram::BinSet& bins, Action action)
{
    for (size_t word = 0; word < bins.size(); ++word)
    {
        for (uint64_t bits = bins[word]; bits != 0; bits &= bits - 1)
        {
            action(static_cast<uint32_t>(64 * word) + __builtin_ctzll(bits));
        }
    }
}

template <typename Size>
constexpr size_t MOST_COLUMNS = MAX_CLASSES;

template <size_t COLUMNS>
constexpr size_t MOST_COLUMNS<std::integral_constant<size_t, COLUMNS>> = COLUMNS;
} // namespace

ClassHistogram::ClassHistogram(MemoryLedger& ledger, size_t slots, size_t classes)
    : m_counts(ledger, GetBytes(slots, classes) / sizeof(uint32_t)),
      m_stride(GetStride(slots)),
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
            m_offsetOf[label] = m_columns * m_stride;
            m_total += m_totals[m_columns++] = totals[label];
        }
    }
}

ClassHistogram::BinSet
ClassHistogram::FindUsed(size_t slot, size_t bins) const
{
    return WithSize<2, 3>(m_columns, [&](auto columns) {
        BinSet used{};
        const uint32_t* counts = GetSlot(slot);
        for (size_t first = 0; first < bins; first += 64)
        {
            uint64_t word = 0;
            for (size_t bin = std::min(first + 64, bins); bin-- > first;)
            {
                uint32_t any = 0;
                for (size_t column = 0; column < columns; ++column)
                {
                    any |= counts[column * m_stride + bin];
                }
                word = 2 * word + (any != 0 ? 1 : 0);
            }
            used[first / 64] = word;
        }
        return used;
    });
}

uint32_t
ClassHistogram::ScanAll(size_t slot,
                        BinSet used,
                        bool gappy,
                        Cut& cut,
                        std::vector<OpenBin>* open,
                        Work& work) const
{
    if (!gappy || used[0] % 2 == 0)
    {
        return Scan(slot, used, nullptr, NONE, cut, open, work);
    }
    const uint32_t left = Scan(slot, used, nullptr, LEFT, cut, open, work);
    --used[0];
    const uint32_t right = Scan(slot, used, nullptr, RIGHT, cut, open, work);
    return right < MAX_BINS ? right : left;
}

uint32_t
ClassHistogram::Scan(size_t slot,
                     const BinSet& used,
                     const uint32_t* before,
                     Missing missing,
                     Cut& cut,
                     std::vector<OpenBin>* open,
                     Work& work) const
{
    return WithSize<2, 3>(m_columns, [&](auto columns) {
        // NOLINTNEXTLINE(*-member-init): only a part is used
        std::array<uint32_t, MOST_COLUMNS<decltype(columns)>> passed;
        std::fill_n(passed.begin(), size_t{columns}, 0);
        const double total = m_total;
        double left = 0;
        double leftSquares = 0;
        double rightSquares = 0;
        // Moves rows to the left, and returns how many classes they have.
        const auto pass = [&](const uint32_t* counts, size_t step) {
            uint32_t weight = 0;
            uint32_t classes = 0;
            uint64_t behindSquares = 0;
            uint64_t aheadSquares = 0;
            for (size_t column = 0; column < columns; ++column)
            {
                const uint32_t count = counts[column * step];
                weight += count;
                classes += count > 0 ? 1 : 0;
                passed[column] += count;
                const uint32_t ahead = m_totals[column] - passed[column];
                behindSquares += uint64_t{passed[column]} * passed[column];
                aheadSquares += uint64_t{ahead} * ahead;
            }
            left += weight;
            leftSquares = static_cast<double>(static_cast<int64_t>(behindSquares));
            rightSquares = static_cast<double>(static_cast<int64_t>(aheadSquares));
            return classes;
        };
        if (before != nullptr)
        {
            pass(before, 1);
        }
        const uint32_t* const slotCounts = GetSlot(slot);
        const size_t stride = m_stride;
        Cut best = cut;
        uint32_t found = MAX_BINS;
        uint32_t last = MAX_BINS;
        size_t sweeps = 0; // over the columns
        ForEachBin(used, [&](uint32_t bin) {
            if (last < MAX_BINS && best.Offer(left, leftSquares, total - left, rightSquares))
            {
                found = (last + bin - 1) / 2;
                best.missingLeft = missing == NONE ? best.missingLeft : missing == LEFT;
            }
            last = bin;
            ++sweeps;
            const uint32_t* const counts = slotCounts + bin;
            const double below = left;
            const double belowSquares = leftSquares;
            const uint32_t classes = pass(counts, stride);
            // No best cut lies among rows of one class, and none among missing values.
            if (open == nullptr || classes < 2 ||
                (missing == LEFT && before == nullptr && bin == 0))
            {
                return;
            }
            // No cut beats leaving the bin's rows out, which is quicker to test than the bound.
            const double weight = left - below;
            const double leftWeight = std::max(1.0, below);
            const double rightWeight = std::max(1.0, total - left);
            const double most =
                belowSquares * rightWeight + (rightSquares + weight * rightWeight) * leftWeight;
            if (most * best.denominator > best.numerator * leftWeight * rightWeight)
            {
                ++sweeps;
                const double bound = BoundScore(counts,
                                                stride,
                                                passed.data(),
                                                m_totals.data(),
                                                columns,
                                                {below, belowSquares},
                                                {total - left, rightSquares},
                                                weight);
                if (bound * best.denominator > best.numerator)
                {
                    open->push_back(
                        {static_cast<uint32_t>(slot), static_cast<uint16_t>(bin), missing, bound});
                }
            }
        });
        cut = best;
        work.Count(Work::MULTIPLY_ADD, sweeps, m_columns);
        return found;
    });
}

void
ClassHistogram::AddBins(size_t slot,
                        size_t first,
                        size_t end,
                        std::vector<uint32_t>& sums,
                        Work& work) const
{
    sums.resize(m_columns);
    for (size_t column = 0; column < m_columns; ++column)
    {
        const uint32_t* const counts = GetSlot(slot) + column * m_stride;
        sums[column] = std::accumulate(counts + first, counts + end, sums[column]);
    }
    work.Count(Work::TALLY, end - first, m_columns);
}

void
ClassHistogram::Clear(size_t slot, const BinSet& used)
{
    WithSize<2, 3>(m_columns, [&](auto columns) {
        uint32_t* const counts = GetSlot(slot);
        const size_t stride = m_stride;
        ForEachBin(used, [&](uint32_t bin) {
            for (size_t column = 0; column < columns; ++column)
            {
                counts[column * stride + bin] = 0;
            }
        });
    });
}

} // namespace ns3::sew
