// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-cut-search.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
constexpr uint32_t BIN_BITS = 8;

/// Open bins within a run of this many share a window, which still has far finer bins.
constexpr uint32_t MOST_JOINED = 16;

/// A first round scans a feature once for each side that its missing values can take.
constexpr size_t SIDES = 2;

/// The most windows that wait for each slot: those that are kept, and those that a round adds.
constexpr size_t MOST_WAITING = CutSearch::MOST_ROUNDS + SIDES * MAX_BINS / MOST_JOINED + 1;
} // namespace

uint64_t
CutSearch::GetBytes(size_t slots, size_t classes)
{
    return ClassHistogram::GetBytes(slots, classes) +
           slots * (SIDES * MAX_BINS * sizeof(ClassHistogram::OpenBin) +
                    sizeof(ClassHistogram::BinSet) + sizeof(Sieve) +
                    (MOST_WAITING + 1) * (sizeof(Window) + sizeof(uint32_t) * classes + 32));
}

CutSearch::CutSearch(MemoryLedger& ledger, const PackedData& packed, size_t slots, size_t classes)
    : m_packed(packed),
      m_slots(slots),
      m_histogram(ledger, slots, classes),
      m_claim(ledger, GetBytes(slots, classes) - ClassHistogram::GetBytes(slots, classes)),
      m_used(slots)
{
    m_waiting.reserve(slots * MOST_WAITING);
    m_sieves.reserve(slots);
    m_open.reserve(slots * SIDES * MAX_BINS);
}

void
CutSearch::Start(const ClassTotals& totals, uint64_t rows)
{
    m_histogram.Start(totals);
    m_windows.clear();
    m_waiting.clear();
    m_sieves.clear();
    m_few = rows < MAX_BINS;
    m_round = 0;
    m_cut = {};
}

void
CutSearch::Try(uint32_t feature, uint64_t code, uint64_t varying)
{
    const uint32_t width = BitWidth(varying);
    const uint32_t shift = width - std::min(width, BIN_BITS);
    m_windows.push_back({feature,
                         shift,
                         1U << (width - shift),
                         code & ~LowBits(width),
                         HUGE_VAL,
                         ClassHistogram::NONE,
                         {}});
}

PackedData::Field
CutSearch::GetLeading(const Window& window) const
{
    const PackedData::Field& field = m_packed.GetField(window.feature);
    return {field.byte, field.shift + window.shift, window.bins - 1};
}

template <size_t WINDOWS, bool FEW>
void
CutSearch::CountLeading(size_t slot, const uint8_t* first, const uint8_t* end)
{
    const size_t stride = 8 * m_packed.GetWords();
    uint32_t* const counts = m_histogram.GetSlot(slot);
    ClassHistogram::BinSet* const used = &m_used[slot];
    std::array<PackedData::Field, WINDOWS> leading{};
    for (size_t i = 0; i < WINDOWS; ++i)
    {
        leading[i] = GetLeading(m_windows[slot + i]);
    }
    // Two rows are read before either is counted, since a read may wait for an earlier write.
    const auto count = [&](const uint8_t* row, auto rows) {
        std::array<uint32_t*, rows> column{};
        std::array<uint32_t, rows> weight{};
        std::array<std::array<uint64_t, WINDOWS>, rows> bins{};
        for (size_t r = 0; r < rows; ++r, row += stride)
        {
            column[r] = counts + m_histogram.OffsetOf(row[PackedData::CLASS_BYTE]);
            weight[r] = row[PackedData::WEIGHT_BYTE];
            for (size_t i = 0; i < WINDOWS; ++i)
            {
                bins[r][i] = leading[i].Of(row);
            }
        }
        for (size_t r = 0; r < rows; ++r)
        {
            for (size_t i = 0; i < WINDOWS; ++i)
            {
                (column[r] + i * MAX_BINS)[bins[r][i]] += weight[r];
                if (FEW)
                {
                    used[i][bins[r][i] / 64] |= uint64_t{1} << bins[r][i] % 64;
                }
            }
        }
    };
    const uint8_t* row = first;
    for (; !FEW && row + stride < end; row += 2 * stride)
    {
        count(row, std::integral_constant<size_t, 2>());
    }
    for (; row < end; row += stride)
    {
        count(row, std::integral_constant<size_t, 1>());
    }
}

template <bool FEW>
void
CutSearch::CountAllLeading(const uint8_t* first, const uint8_t* end)
{
    // Rows often hit the same count one after the other. Several windows abreast fill the wait.
    for (size_t slot = 0; slot < m_windows.size(); slot += 4)
    {
        switch (m_windows.size() - slot)
        {
        case 1:
            return CountLeading<1, FEW>(slot, first, end);
        case 2:
            return CountLeading<2, FEW>(slot, first, end);
        case 3:
            return CountLeading<3, FEW>(slot, first, end);
        default:
            CountLeading<4, FEW>(slot, first, end);
        }
    }
}

void
CutSearch::CountWithin(size_t slot, const uint8_t* first, const uint8_t* end)
{
    const size_t stride = 8 * m_packed.GetWords();
    uint32_t* const counts = m_histogram.GetSlot(slot);
    ClassHistogram::BinSet& used = m_used[slot];
    const Window& window = m_windows[slot];
    // Codes are compared where they lie in the row, which saves a shift.
    const PackedData::Field field = m_packed.GetField(window.feature);
    const PackedData::Field inPlace{field.byte, 0, field.mask << field.shift};
    const uint64_t low = window.low << field.shift;
    const uint32_t shift = window.shift + field.shift;
    const uint64_t span = uint64_t{window.bins} << shift;
    for (const uint8_t* row = first; row < end; row += stride)
    {
        if (const uint64_t offset = inPlace.Of(row) - low; __builtin_expect(offset < span, 0))
        {
            const uint64_t bin = offset >> shift;
            counts[bin + m_histogram.OffsetOf(row[PackedData::CLASS_BYTE])] +=
                row[PackedData::WEIGHT_BYTE];
            used[bin / 64] |= uint64_t{1} << bin % 64;
        }
    }
}

void
CutSearch::Count(const uint64_t* rows, size_t count, Work& work)
{
    // A batch of rows stays in the first cache while all windows go over it.
    const size_t stride = 8 * m_packed.GetWords();
    const size_t batch = m_few ? count : std::max<size_t>(16, 16384 / stride);
    for (size_t done = 0; done < count; done += batch)
    {
        const uint8_t* const first = BytesOf(rows) + done * stride;
        const uint8_t* const end = first + std::min(batch, count - done) * stride;
        if (m_round == 0)
        {
            m_few ? CountAllLeading<true>(first, end) : CountAllLeading<false>(first, end);
        }
        for (size_t slot = 0; m_round > 0 && slot < m_windows.size(); ++slot)
        {
            CountWithin(slot, first, end);
        }
    }
    work.Count(Work::TALLY, count, m_windows.size());
}

bool
CutSearch::Scan(Work& work)
{
    m_open.clear();
    for (size_t slot = 0; slot < m_windows.size(); ++slot)
    {
        const Window& window = m_windows[slot];
        if (m_round == 0 && !m_few)
        {
            m_used[slot] = m_histogram.FindUsed(slot, window.bins);
        }
        if (m_cut.IsPerfect(m_histogram.GetTotal()))
        {
            continue;
        }
        auto* const open = window.shift > 0 ? &m_open : nullptr;
        const bool gappy = window.low == 0 && m_packed.HasGaps(window.feature);
        const uint32_t last =
            m_round == 0 ? m_histogram.ScanAll(slot, m_used[slot], gappy, m_cut, open, work)
                         : m_histogram.Scan(slot,
                                            m_used[slot],
                                            window.before.data(),
                                            window.missing,
                                            m_cut,
                                            open,
                                            work);
        if (last < MAX_BINS)
        {
            m_cut.feature = window.feature;
            m_cut.limit = window.low + (uint64_t{last + 1} << window.shift) - 1;
        }
    }
    const double best = m_cut.GetScore() * (1 + 1e-14); // a tie is not worth a pass
    OpenWindows(best, work);
    for (size_t slot = 0; slot < m_windows.size(); ++slot)
    {
        m_histogram.Clear(slot, m_used[slot]);
        m_used[slot] = {};
    }
    ChooseWindows(best);
    return ++m_round < MOST_ROUNDS && !m_windows.empty();
}

bool
CutSearch::IsWorthSifting() const
{
    return !m_waiting.empty() || std::any_of(m_windows.begin(),
                                             m_windows.end(),
                                             [](const Window& window) { return window.shift > 0; });
}

size_t
CutSearch::Sift(uint64_t* rows, size_t count, Work& work) const
{
    work.Count(Work::TALLY, count, m_sieves.size());
    return WithSize<1, 3>(m_sieves.size(), [&](auto sieves) {
        const size_t words = m_packed.GetWords();
        const Sieve* const sieve = m_sieves.data();
        uint64_t* front = rows;
        for (uint64_t* row = rows; row < rows + count * words; row += words)
        {
            uint8_t open = 0;
            for (size_t i = 0; i < sieves; ++i)
            {
                open |= sieve[i].open[sieve[i].leading.Of(BytesOf(row))];
            }
            if (open != 0)
            {
                front = std::swap_ranges(row, row + words, front);
            }
        }
        work.Count(Work::TALLY, front - rows);
        return static_cast<size_t>(front - rows) / words;
    });
}

void
CutSearch::OpenWindows(double best, Work& work)
{
    const ClassHistogram::OpenBin* opener = nullptr;
    for (const ClassHistogram::OpenBin& open : m_open)
    {
        if (open.bound <= best)
        {
            continue;
        }
        const Window& parent = m_windows[open.slot];
        if (m_round == 0 && (opener == nullptr || opener->slot != open.slot))
        {
            m_sieves.push_back({GetLeading(parent), {}});
        }
        if (opener == nullptr || opener->slot != open.slot || opener->missing != open.missing ||
            open.bin >= opener->bin + MOST_JOINED)
        {
            opener = &open;
            m_waiting.push_back({parent.feature,
                                 0,
                                 0,
                                 parent.low + (uint64_t{open.bin} << parent.shift),
                                 0,
                                 open.missing,
                                 parent.before});
            const size_t first = m_round == 0 && open.missing == ClassHistogram::RIGHT ? 1 : 0;
            m_histogram.AddBins(open.slot, first, open.bin, m_waiting.back().before, work);
        }
        const uint32_t joined = open.bin - opener->bin + 1;
        if (m_round == 0)
        {
            std::fill_n(&m_sieves.back().open[opener->bin], joined, 1);
        }
        const uint32_t finer = std::min(parent.shift, BIN_BITS - BitWidth(joined - 1));
        Window& window = m_waiting.back();
        window.shift = parent.shift - finer;
        window.bins = joined << finer;
        window.bound = std::max(window.bound, open.bound);
    }
}

void
CutSearch::ChooseWindows(double best)
{
    m_windows.clear();
    // The most promising come last.
    std::sort(m_waiting.begin(), m_waiting.end(), [](const Window& a, const Window& b) {
        return std::tie(a.bound, a.feature, a.low, a.missing) <
               std::tie(b.bound, b.feature, b.low, b.missing);
    });
    while (m_windows.size() < m_slots && !m_waiting.empty() && m_waiting.back().bound > best)
    {
        m_windows.push_back(std::move(m_waiting.back()));
        m_waiting.pop_back();
    }
    if (m_waiting.size() > MOST_ROUNDS * m_slots) // no round would be left for the others
    {
        m_waiting.erase(m_waiting.begin(),
                        m_waiting.end() - static_cast<ptrdiff_t>(MOST_ROUNDS * m_slots));
    }
}

} // namespace ns3::sew
