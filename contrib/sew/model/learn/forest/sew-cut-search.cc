// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-cut-search.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
constexpr uint32_t BIN_BITS = 8;

/// Open bins within a run of this many share a window, which still has far finer bins.
constexpr uint32_t MOST_JOINED = 15;

/// The most windows that wait for each slot: those that are kept, and those that a round adds.
constexpr size_t MOST_WAITING = CutSearch::MOST_ROUNDS + MAX_BINS / MOST_JOINED + 1;
} // namespace

uint64_t
CutSearch::GetBytes(size_t slots, size_t classes)
{
    return ClassHistogram::GetBytes(slots, classes) +
           slots * (MAX_BINS * sizeof(ClassHistogram::OpenBin) + sizeof(ClassHistogram::BinSet) +
                    (MOST_WAITING + 1) * sizeof(Window));
}

CutSearch::CutSearch(MemoryLedger& ledger, const PackedData& packed, size_t slots, size_t classes)
    : m_packed(packed),
      m_slots(slots),
      m_histogram(ledger, slots, classes),
      m_claim(ledger, GetBytes(slots, 0)),
      m_used(slots)
{
    m_waiting.reserve(slots * MOST_WAITING);
    m_open.reserve(slots * MAX_BINS);
}

void
CutSearch::Start(const ClassTotals& totals, uint64_t rows)
{
    m_histogram.Start(totals);
    m_windows.clear();
    m_waiting.clear();
    m_few = rows < MAX_BINS;
    m_round = 0;
    m_cut = {};
}

void
CutSearch::Try(uint32_t feature, uint64_t code, uint64_t varying)
{
    const uint32_t width = BitWidth(varying);
    const uint32_t shift = width - std::min(width, BIN_BITS);
    m_windows.push_back({feature, shift, 1U << (width - shift), code & ~LowBits(width), HUGE_VAL});
}

template <size_t WINDOWS, bool FIRST_ROUND, bool FEW>
void
CutSearch::CountWindows(size_t slot, const uint8_t* first, const uint8_t* end)
{
    const size_t stride = 8 * m_packed.GetWords();
    const size_t columns = m_histogram.GetColumns();
    uint32_t* const counts = m_histogram.GetSlot(slot);
    ClassHistogram::BinSet* const used = &m_used[slot];
    std::array<Window, WINDOWS> windows{};
    std::array<PackedData::Field, WINDOWS> fields{};
    for (size_t i = 0; i < WINDOWS; ++i)
    {
        windows[i] = m_windows[slot + i];
        fields[i] = m_packed.GetField(windows[i].feature);
        if (FIRST_ROUND)
        {
            fields[i] = {fields[i].byte, fields[i].shift + windows[i].shift, windows[i].bins - 1};
        }
    }
    for (const uint8_t* row = first; row < end; row += stride)
    {
        uint32_t* const column = counts + m_histogram.ColumnOf(row[PackedData::CLASS_BYTE]);
        const uint32_t weight = row[PackedData::WEIGHT_BYTE];
        std::array<uint64_t, WINDOWS> bins{};
        for (size_t i = 0; i < WINDOWS; ++i)
        {
            bins[i] = FIRST_ROUND ? fields[i].Of(row) : windows[i].BinOf(fields[i].Of(row));
        }
        for (size_t i = 0; i < WINDOWS; ++i)
        {
            column[(i * MAX_BINS + bins[i]) * columns] += weight;
            if (FEW)
            {
                used[i][bins[i] / 64] |= uint64_t{1} << bins[i] % 64;
            }
        }
    }
}

template <bool FIRST_ROUND, bool FEW>
void
CutSearch::CountBatch(const uint8_t* first, const uint8_t* end)
{
    // Rows often hit the same count one after the other. Several windows abreast fill the wait.
    for (size_t slot = 0; slot < m_windows.size(); slot += 4)
    {
        switch (m_windows.size() - slot)
        {
        case 1:
            return CountWindows<1, FIRST_ROUND, FEW>(slot, first, end);
        case 2:
            return CountWindows<2, FIRST_ROUND, FEW>(slot, first, end);
        case 3:
            return CountWindows<3, FIRST_ROUND, FEW>(slot, first, end);
        default:
            CountWindows<4, FIRST_ROUND, FEW>(slot, first, end);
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
            m_few ? CountBatch<true, true>(first, end) : CountBatch<true, false>(first, end);
        }
        else
        {
            m_few ? CountBatch<false, true>(first, end) : CountBatch<false, false>(first, end);
        }
    }
    work.Count(Work::TALLY, count, m_windows.size(), m_round == 0 ? 1 : 2);
}

bool
CutSearch::Scan(Work& work)
{
    const uint32_t margin = m_round == 0 ? 0 : 1;
    m_open.clear();
    for (size_t slot = 0; slot < m_windows.size(); ++slot)
    {
        const Window& window = m_windows[slot];
        const auto used = m_few ? std::exchange(m_used[slot], {})
                                : m_histogram.FindUsed(slot, window.bins + 2 * margin);
        if (const auto last =
                m_histogram.Scan(slot, used, m_cut, window.shift > 0 ? &m_open : nullptr, work))
        {
            m_cut.feature = window.feature;
            m_limit = window.low + (uint64_t{*last + 1 - margin} << window.shift) - 1;
        }
    }
    ChooseWindows();
    return ++m_round < MOST_ROUNDS && !m_windows.empty();
}

void
CutSearch::ChooseWindows()
{
    const uint32_t margin = m_round == 0 ? 0 : 1;
    const double best = m_cut.GetScore() * (1 + 1e-14); // a tie is not worth a pass
    const ClassHistogram::OpenBin* opener = nullptr;
    for (const ClassHistogram::OpenBin& open : m_open)
    {
        const Window& parent = m_windows[open.slot];
        const uint32_t bin = open.bin - margin;
        if (open.bound <= best || bin >= parent.bins)
        {
            continue;
        }
        if (opener == nullptr || opener->slot != open.slot || open.bin >= opener->bin + MOST_JOINED)
        {
            opener = &open;
            m_waiting.push_back(
                {parent.feature, 0, 0, parent.low + (uint64_t{bin} << parent.shift), 0});
        }
        const uint32_t joined = open.bin - opener->bin + 1;
        const uint32_t finer = std::min(parent.shift, BIN_BITS - BitWidth(joined));
        Window& window = m_waiting.back();
        window.shift = parent.shift - finer;
        window.bins = joined << finer;
        window.bound = std::max(window.bound, open.bound);
    }
    m_windows.clear();
    std::sort(m_waiting.begin(), m_waiting.end(), [](const Window& a, const Window& b) {
        return std::tie(b.bound, a.feature, a.low) < std::tie(a.bound, b.feature, b.low);
    });
    size_t kept = 0;
    for (const Window& window : m_waiting)
    {
        if (window.bound <= best || kept == MOST_ROUNDS * m_slots)
        {
            break;
        }
        if (m_windows.size() < m_slots)
        {
            m_windows.push_back(window);
        }
        else
        {
            m_waiting[kept++] = window;
        }
    }
    m_waiting.resize(kept);
}

} // namespace ns3::sew
