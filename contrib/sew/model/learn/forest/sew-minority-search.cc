// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-minority-search.h"

namespace ns3::sew
{

namespace
{
/// There are up to this many buckets for each anchor, and one more for every few rows.
constexpr size_t BUCKETS_EACH = 7;
constexpr size_t ROWS_PER_BUCKET = 3;

/// Anchors besides the rows: one for missing values, and one above all codes.
constexpr size_t EXTRA_ANCHORS = 2;

size_t
CountBuckets(size_t capacity)
{
    return BUCKETS_EACH * capacity + 1;
}

/// Most likely the commonest class, by a vote of a few rows. Any other only costs time.
uint8_t
GuessMainClass(const uint8_t* first, size_t count, size_t stride)
{
    uint8_t leader = 0;
    int lead = 0;
    for (size_t i = 0; i < count; i += 1 + count / 12)
    {
        const uint8_t label = first[i * stride + PackedData::CLASS_BYTE];
        leader = lead == 0 ? label : leader;
        lead += label == leader ? 1 : -1;
    }
    return leader;
}

/// Two doubles that are worked on at once.
using Pair = double __attribute__((vector_size(16)));
} // namespace

/// The anchors on the two sides of a cut, which all start on the right. The main class is added
/// only for a score.
class MinoritySearch::Sides
{
  public:
    // NOLINTNEXTLINE(*-member-init): only a part of the array is used
    explicit Sides(const MinoritySearch& search)
        : m_totals(search.m_totals->data()),
          m_total(search.m_total),
          m_mainTotal(m_totals[search.m_main]),
          m_rightSquares(search.m_squares - m_mainTotal * m_mainTotal)
    {
        std::fill_n(m_moved.begin(), search.m_classes, 0);
    }

    void MoveLeft(const Anchor& anchor)
    {
        const double weight = anchor.weight;
        const double moved = m_moved[anchor.label];
        m_leftSquares += weight * (2 * moved + weight);
        m_rightSquares -= weight * (2 * (m_totals[anchor.label] - moved) - weight);
        m_moved[anchor.label] += anchor.weight;
        m_left += weight;
    }

    /// The weight of the anchors on the left.
    double GetLeft() const
    {
        return m_left;
    }

    /// Calls the action as Cut::Offer is called, with so much of the main class on the left.
    template <typename Value, typename Action>
    auto With(Value main, Action action) const
    {
        const Value rest = m_mainTotal - main;
        return action(m_left + main,
                      m_leftSquares + main * main,
                      m_total - m_left - main,
                      m_rightSquares + rest * rest);
    }

  private:
    const uint32_t* m_totals;
    double m_total;
    double m_mainTotal;
    double m_left = 0;
    double m_leftSquares = 0;
    double m_rightSquares;
    std::array<uint32_t, MAX_CLASSES> m_moved;
};

uint64_t
MinoritySearch::GetBytes(size_t capacity)
{
    return (capacity + EXTRA_ANCHORS) *
               (sizeof(uint8_t*) + 2 * sizeof(Anchor) + 2 * sizeof(Bound) + 2 * sizeof(uint32_t)) +
           CountBuckets(capacity) * (sizeof(Below) + sizeof(bool));
}

MinoritySearch::MinoritySearch(MemoryLedger& ledger,
                               const PackedData& packed,
                               size_t classes,
                               size_t capacity)
    : m_packed(packed),
      m_classes(classes),
      m_minority(ledger, capacity + 1),
      m_unsorted(ledger, capacity + EXTRA_ANCHORS),
      m_anchors(ledger, capacity + EXTRA_ANCHORS),
      m_below(ledger, CountBuckets(capacity)),
      m_bounds(ledger, 2 * (capacity + 1)),
      m_open(ledger, CountBuckets(capacity)),
      m_around(ledger, 2 * (capacity + EXTRA_ANCHORS))
{
    std::fill_n(m_open.Get(), m_open.GetCount(), false);
}

bool
MinoritySearch::Start(const uint64_t* rows, size_t count, ClassTotals& totals, Work& work)
{
    // Scanning bins costs about as much as 256 anchors for each class. Here a row costs a little
    // more.
    const auto affordable = [count](size_t classes) {
        return 256 * classes - std::min(256 * classes, count / 16);
    };
    const size_t most = std::min(m_minority.GetCount() - 1, affordable(m_classes));
    if (most == 0)
    {
        return false;
    }
    const size_t stride = 8 * m_packed.GetWords();
    m_first = BytesOf(rows);
    m_count = count;
    const uint8_t main = m_main = GuessMainClass(m_first, count, stride);
    const uint8_t** const minority = m_minority.Get();
    size_t found = 0;
    size_t seen = 0;
    uint32_t total = 0;
    while (seen < count)
    {
        const uint8_t* const first = m_first + seen * stride;
        const size_t some = std::min<size_t>(64, count - seen);
        uint64_t others = 0;
#pragma GCC unroll 4
        for (size_t left = some; left > 0; --left)
        {
            const size_t i = left - 1;
            others = 2 * others + (first[i * stride + PackedData::CLASS_BYTE] != main ? 1 : 0);
            total += first[i * stride + PackedData::WEIGHT_BYTE];
        }
        for (; others != 0 && found <= most; others &= others - 1)
        {
            minority[found++] = first + __builtin_ctzll(others) * stride;
        }
        seen += some;
        if (found > most || (seen >= 128 && found * count > 2 * most * seen)) // or soon will be
        {
            break;
        }
    }
    work.Count(Work::TALLY, seen + found);
    if (found > most || seen < count)
    {
        return false;
    }
    m_minorityCount = found;
    m_total = total;
    m_totals = &totals;
    std::fill_n(totals.begin(), m_classes, 0);
    for (size_t i = 0; i < found; ++i)
    {
        totals[minority[i][PackedData::CLASS_BYTE]] += minority[i][PackedData::WEIGHT_BYTE];
        total -= minority[i][PackedData::WEIGHT_BYTE];
    }
    totals[main] = total;
    m_squares = 0;
    for (size_t label = 0; found > 0 && label < m_classes; ++label)
    {
        m_squares += static_cast<double>(totals[label]) * totals[label];
    }
    return found == 0 || found <= affordable(CountPresent(totals, m_classes));
}

void
MinoritySearch::WeighBuckets(PackedData::Field leading)
{
    Below* const below = m_below.Get();
    const size_t stride = 8 * m_packed.GetWords();
#pragma GCC unroll 2
    for (const uint8_t *row = m_first, *end = row + m_count * stride; row < end; row += stride)
    {
        below[leading.Of(row) + 1].main += row[PackedData::WEIGHT_BYTE];
    }
}

void
MinoritySearch::SortAnchors(PackedData::Field field,
                            PackedData::Field leading,
                            bool gap,
                            Work& work)
{
    Anchor* const unsorted = m_unsorted.Get();
    Anchor* const anchors = m_anchors.Get();
    Below* const below = m_below.Get();
    const size_t buckets = leading.mask + 1;
    size_t count = m_minorityCount;
    for (size_t i = 0; i < count; ++i)
    {
        const uint8_t* const row = m_minority[i];
        const Anchor anchor{field.Of(row),
                            static_cast<uint32_t>(leading.Of(row)),
                            row[PackedData::CLASS_BYTE],
                            row[PackedData::WEIGHT_BYTE]};
        unsorted[i] = anchor;
        ++below[anchor.bucket].anchors;
        below[anchor.bucket + 1].main -= anchor.weight;
    }
    if (gap)
    {
        unsorted[count++] = {0, 0, m_main, 0};
        ++below[0].anchors;
    }
    // Each bucket's count of anchors starts at its end, and falls as they are placed. Both sums are
    // made at once.
    using Sums = uint32_t __attribute__((vector_size(sizeof(Below))));
    Sums sums{};
#pragma GCC unroll 4
    for (size_t bucket = 0; bucket <= buckets; ++bucket)
    {
        Sums own;
        std::memcpy(&own, &below[bucket], sizeof own);
        sums += own;
        std::memcpy(&below[bucket], &sums, sizeof sums);
    }
    for (size_t i = 0; i < count; ++i)
    {
        anchors[--below[unsorted[i].bucket].anchors] = unsorted[i];
    }
    // Few anchors share a bucket, unless far values have crowded them together.
    size_t moves = 0;
    for (size_t i = 1; i < count && moves <= 8 * count; ++i)
    {
        for (size_t at = i; at > 0 && anchors[at].code < anchors[at - 1].code; --at, ++moves)
        {
            std::swap(anchors[at], anchors[at - 1]);
        }
    }
    if (moves > 8 * count)
    {
        std::sort(anchors, anchors + count, [](const Anchor& a, const Anchor& b) {
            return a.code < b.code;
        });
        work.Count(Work::COMPARE, count, BitWidth(count));
    }
    anchors[count] = {UINT64_MAX, static_cast<uint32_t>(buckets - 1), 0, 0};
    m_anchorCount = count;
    work.Count(Work::TALLY, 3 * count + buckets);
    work.Count(Work::COMPARE, count + moves);
}

size_t
MinoritySearch::OpenBuckets(double score, Work& work)
{
    constexpr double ROUNDING = 1 - 1e-12;
    const auto fraction = [](Pair left, Pair leftSquares, Pair right, Pair rightSquares) {
        return std::array{leftSquares * right + rightSquares * left, left * right};
    };
    const auto divide = [](const std::array<Pair, 2>& cuts) {
        return cuts[0] / (cuts[1] > 0 ? cuts[1] : 1); // an empty side scores 0
    };
    const Anchor* const anchors = m_anchors.Get();
    const Below* const below = m_below.Get();
    const auto mainBelow = [below](size_t a, size_t b) {
        return Pair{static_cast<double>(below[a].main), static_cast<double>(below[b].main)};
    };
    Sides sides(*this);
    Bound* const bounds = m_bounds.Get();
    size_t open = 0;
    double floor = std::max(1e-9, score * ROUNDING); // that the best cut is known to reach
    for (size_t i = 0, last = 0; i <= m_anchorCount; last = anchors[i++].bucket)
    {
        // Between two anchors the score is convex, so the far ends of their buckets bound it.
        const size_t next = anchors[i].bucket;
        const auto ends = sides.With(mainBelow(last, next + 1), fraction);
        if (const Pair lead = ends[0] - floor * ends[1]; std::max(lead[0], lead[1]) > 0)
        {
            const Pair scores = divide(ends);
            bounds[open] = {scores[0], last};
            open += lead[0] > 0 ? 1 : 0;
            bounds[open] = {scores[1], next};
            open += lead[1] > 0 ? 1 : 0;
            const Pair cuts = divide(sides.With(mainBelow(last + 1, next), fraction));
            floor = std::max(floor, last < next ? ROUNDING * std::max(cuts[0], cuts[1]) : 0);
        }
        sides.MoveLeft(anchors[i]);
    }
    work.Count(Work::MULTIPLY_ADD, m_anchorCount + open, 4);
    open = std::remove_if(bounds,
                          bounds + open,
                          [floor](const Bound& bound) { return bound.score < floor; }) -
           bounds;
    for (size_t i = 0; i < open; ++i)
    {
        m_open[bounds[i].bucket] = true;
    }
    return open;
}

template <bool ALL, typename RowAt>
void
MinoritySearch::CountAround(PackedData::Field field,
                            PackedData::Field leading,
                            size_t count,
                            RowAt rowAt,
                            Work& work)
{
    const Anchor* const anchors = m_anchors.Get();
    const Below* const below = m_below.Get();
    const bool* const open = m_open.Get();
    uint32_t* const around = m_around.Get();
    std::fill_n(around, 2 * m_anchorCount + 2, 0);
    size_t within = 0;
    for (size_t i = 0; i < count; ++i)
    {
        const uint8_t* const row = rowAt(i);
        const size_t bucket = leading.Of(row);
        if (!ALL && __builtin_expect(!open[bucket], 1))
        {
            continue;
        }
        const uint64_t code = field.Of(row);
        size_t next = below[bucket].anchors;
        next += anchors[next].code < code ? 1 : 0;
        if (__builtin_expect(anchors[next].code < code, 0))
        {
            next =
                std::partition_point(anchors + next + 1,
                                     anchors + below[bucket + 1].anchors,
                                     [code](const Anchor& anchor) { return anchor.code < code; }) -
                anchors;
        }
        around[2 * next + (anchors[next].code == code ? 1 : 0)] += row[PackedData::WEIGHT_BYTE];
        ++within;
    }
    work.Count(Work::TALLY, count);
    work.Count(Work::COMPARE, within, 2);
}

double
MinoritySearch::Sweep(size_t first,
                      size_t end,
                      double main,
                      double movable,
                      Sides& sides,
                      PackedCut& best) const
{
    PackedCut cut = best;
    const auto offer = [&](uint64_t limit) {
        if (sides.With(main, [&cut](auto... values) { return cut.Offer(values...); }))
        {
            cut.limit = limit;
        }
    };
    for (size_t i = first; i < end;)
    {
        const uint64_t code = m_anchors[i].code;
        main += m_around[2 * i];
        offer(code - 1);
        main += m_around[2 * i + 1];
        do
        {
            sides.MoveLeft(m_anchors[i]);
            main -= m_anchors[i].weight; // it was weighed among its equals
        } while (++i < end && m_anchors[i].code == code);
        if (main + sides.GetLeft() < movable)
        {
            offer(code);
        }
    }
    best = cut;
    return main;
}

void
MinoritySearch::SweepOpen(size_t bounds, PackedCut& best, Work& work)
{
    Sides sides(*this);
    size_t moved = 0;
    for (size_t i = 0; i < bounds; ++i)
    {
        const size_t bucket = m_bounds[i].bucket;
        if (!std::exchange(m_open[bucket], false))
        {
            continue;
        }
        const Below& own = m_below[bucket];
        const Below& next = m_below[bucket + 1];
        for (; moved < own.anchors; ++moved)
        {
            sides.MoveLeft(m_anchors[moved]);
        }
        moved = next.anchors;
        const double main = Sweep(own.anchors, moved, own.main, m_total, sides, best);
        // Its rows above its last anchor were weighed with those below the next.
        m_around[2 * moved] -= next.main - static_cast<uint32_t>(main);
        work.Count(Work::MULTIPLY_ADD, moved - own.anchors, 2);
    }
    work.Count(Work::MULTIPLY_ADD, moved, 2);
}

void
MinoritySearch::SweepAll(bool gap, PackedCut& best, Work& work) const
{
    const PackedCut before = best;
    Sides sides(*this);
    Sweep(0, m_anchorCount, 0, m_total, sides, best);
    work.Count(Work::MULTIPLY_ADD, m_anchorCount, 4);
    const double missing = gap ? m_around[1] : 0;
    if (missing == 0)
    {
        return;
    }
    best.missingLeft = best.missingLeft || !best.HasScoreOf(before);
    // Rows that a sweep leaves out stay on the right.
    size_t given = 0;
    for (; m_anchors[given].code == 0; ++given)
    {
    }
    const PackedCut left = best;
    sides = Sides(*this);
    Sweep(given, m_anchorCount, 0, m_total - missing, sides, best);
    best.missingLeft = best.missingLeft && best.HasScoreOf(left);
    work.Count(Work::MULTIPLY_ADD, m_anchorCount - given, 4);
}

void
MinoritySearch::Try(uint32_t feature, uint64_t varying, PackedCut& best, Work& work)
{
    if (best.IsPerfect(m_total))
    {
        return;
    }
    const PackedData::Field field = m_packed.GetField(feature);
    const uint32_t width = BitWidth(varying);
    const uint32_t bits =
        std::min(width,
                 BitWidth(std::min(BUCKETS_EACH * m_minorityCount + m_count / ROWS_PER_BUCKET,
                                   m_below.GetCount() - 1)) -
                     1);
    const PackedData::Field leading{field.byte, field.shift + width - bits, LowBits(bits)};
    const bool gap = m_packed.HasGaps(feature) && field.Of(m_first) <= LowBits(width);
    // Weighing buckets is far quicker than placing rows among anchors, and mostly leaves few to
    // place.
    const bool weigh = !gap && m_count > 2 * m_minorityCount + 8;
    std::fill_n(m_below.Get(), leading.mask + 2, Below{0, 0});
    if (weigh)
    {
        WeighBuckets(leading);
        work.Count(Work::TALLY, m_count);
    }
    SortAnchors(field, leading, gap, work);
    const PackedCut before = best;
    const auto anyRow = [first = m_first, stride = 8 * m_packed.GetWords()](size_t i) {
        return first + i * stride;
    };
    if (!weigh)
    {
        CountAround<true>(field, leading, m_count, anyRow, work);
        SweepAll(gap, best, work);
    }
    else if (const size_t bounds = OpenBuckets(best.GetScore(), work); bounds > 0)
    {
        if (std::any_of(m_bounds.Get(), &m_bounds[bounds], [this](const Bound& bound) {
                return m_below[bound.bucket].main < m_below[bound.bucket + 1].main;
            }))
        {
            CountAround<false>(field, leading, m_count, anyRow, work);
        }
        else
        {
            const auto minorityRow = [rows = m_minority.Get()](size_t i) { return rows[i]; };
            CountAround<false>(field, leading, m_minorityCount, minorityRow, work);
        }
        SweepOpen(bounds, best, work);
    }
    best.feature = best.HasScoreOf(before) ? best.feature : feature;
}

} // namespace ns3::sew
