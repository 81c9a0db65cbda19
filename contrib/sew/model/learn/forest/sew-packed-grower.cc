// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-packed-grower.h"

#include <algorithm>
#include <utility>

namespace ns3::sew
{

namespace
{
constexpr size_t SHORT_ROW_WORDS = 8;
constexpr size_t LOAD_BYTES = 128 << 10;

/// The minority search has room for one row in this many, within bounds.
constexpr size_t ROWS_PER_ANCHOR = 32;

template <typename Words>
void
SwapRows(uint64_t* a, uint64_t* b, Words words)
{
    if constexpr (std::is_same_v<Words, size_t>)
    {
        std::swap_ranges(a, a + words, b);
    }
    else
    {
        std::array<std::array<uint64_t, Words::value>, 2> held; // NOLINT(*-member-init)
        std::memcpy(held[0].data(), a, sizeof held[0]);
        std::memcpy(held[1].data(), b, sizeof held[1]);
        std::memcpy(a, held[1].data(), sizeof held[1]);
        std::memcpy(b, held[0].data(), sizeof held[0]);
    }
}

size_t
CountAnchors(size_t features, size_t words, size_t capacity)
{
    // Features of a few bits have few bins, which are quicker than any sorting.
    return 64 * words < 12 * features ? 0
                                      : std::clamp<size_t>(capacity / ROWS_PER_ANCHOR, 32, 4096);
}
} // namespace

uint64_t
PackedGrower::GetBytes(size_t features, size_t classes, size_t words, size_t capacity)
{
    return CutSearch::GetBytes(FeatureDraw::CountTried(features), classes) +
           MinoritySearch::GetBytes(CountAnchors(features, words, capacity)) +
           uint64_t{8} * words * capacity;
}

size_t
PackedGrower::CountRoom(size_t features, size_t classes, size_t words, uint64_t bytes)
{
    size_t fits = 1;
    for (size_t step = size_t{1} << 31; step > 0; step /= 2)
    {
        fits += GetBytes(features, classes, words, fits + step) <= bytes ? step : 0;
    }
    return fits;
}

PackedGrower::PackedGrower(LearningContext& context,
                           const Survey& survey,
                           const PackedData& packed,
                           size_t capacity)
    : m_packed(packed),
      m_dataRows(context.data.GetRows()),
      m_classes(survey.GetClasses().size()),
      m_words(packed.GetWords()),
      m_capacity(capacity),
      m_loadRows(std::min((capacity + 1) / 2, 1 + LOAD_BYTES / (8 * m_words))),
      m_rows(context.ledger, capacity * m_words),
      m_files{BinaryFile::Scratch(context.data.GetScratchFolder()),
              BinaryFile::Scratch(context.data.GetScratchFolder())},
      m_search(context.ledger,
               packed,
               FeatureDraw::CountTried(context.data.GetFeatures()),
               m_classes),
      m_minority(context.ledger,
                 packed,
                 m_classes,
                 CountAnchors(context.data.GetFeatures(), m_words, capacity)),
      m_draw(context.data.GetFeatures()),
      m_firstRow(m_words + 16),
      m_varying(m_words + 16)
{
}

void
PackedGrower::Grow(uint64_t seed, TreeWriter& writer, Work& work)
{
    bool inMemory = true;
    const NodeRows root{0, Bootstrap(seed, inMemory, work), RandomBits(seed, UINT64_MAX)};
    GrowDepthFirst(root, [&](const NodeRows& node) {
        return inMemory ? VisitLoaded(node, writer, work) : VisitStored(node, writer, work);
    });
}

uint64_t
PackedGrower::Bootstrap(uint64_t seed, bool& inMemory, Work& work)
{
    const size_t stride = 8 * m_words;
    uint64_t stored = 0;
    size_t held = 0;
    const auto spill = [&] {
        m_files[0].Write(stored * stride, m_rows.Get(), held * stride, work);
        stored += std::exchange(held, 0);
        inMemory = false;
    };
    for (uint64_t first = 0; first < m_dataRows;)
    {
        if (held == m_capacity)
        {
            spill();
        }
        const auto count =
            std::min<uint64_t>({m_capacity - held, m_dataRows - first, 1 + (256 << 10) / stride});
        uint64_t* row = &m_rows[held * m_words];
        m_packed.GetFile().Read(first * stride, row, count * stride, work);
        for (const uint64_t end = first + count; first < end; ++first, row += m_words)
        {
            const uint8_t weight = BootstrapWeight(seed, first);
            uint64_t* const kept = &m_rows[held * m_words];
            for (size_t word = 0; word < m_words; ++word)
            {
                kept[word] = row[word];
            }
            reinterpret_cast<uint8_t*>(kept)[PackedData::WEIGHT_BYTE] = weight;
            held += weight > 0 ? 1 : 0;
        }
    }
    work.Count(Work::TALLY, m_dataRows, m_words);
    ++work.seeks;
    if (!inMemory)
    {
        spill();
    }
    return stored + held;
}

template <typename Action>
void
PackedGrower::ForEachLoad(const NodeRows& node, Work& work, Action action)
{
    const size_t stride = 8 * m_words;
    ++work.seeks;
    for (uint64_t done = 0; done < node.count; done += m_loadRows)
    {
        const size_t count = std::min<uint64_t>(m_loadRows, node.count - done);
        m_files[node.depth % 2].Read((node.first + done) * stride,
                                     m_rows.Get(),
                                     count * stride,
                                     work);
        action(m_rows.Get(), count);
    }
}

template <typename Action>
bool
PackedGrower::DrawFeatures(const NodeRows& node, Action action)
{
    bool varies = false;
    m_draw.Run(node.seed, [&](uint32_t feature) {
        const uint64_t varying = m_packed.GetField(feature).Of(BytesOf(m_varying.data()));
        if (varying != 0)
        {
            action(feature, varying);
            varies = true;
        }
        return varying != 0;
    });
    return varies;
}

bool
PackedGrower::StartSearch(const NodeRows& node)
{
    if (IsPure(m_totals, m_classes))
    {
        return false;
    }
    m_search.Start(m_totals, node.count);
    return DrawFeatures(node, [this](uint32_t feature, uint64_t varying) {
        m_search.Try(feature, m_packed.GetField(feature).Of(BytesOf(m_firstRow.data())), varying);
    });
}

void
PackedGrower::FinishSearch(const uint64_t* rows, size_t count, Work& work)
{
    do
    {
        m_search.Count(rows, count, work);
    } while (m_search.Scan(work));
}

bool
PackedGrower::SearchStored(const NodeRows& node, Work& work)
{
    bool first = true;
    ForEachLoad(node, work, [&](const uint64_t* rows, size_t count) {
        Tally(rows, count, std::exchange(first, false), work);
    });
    if (!StartSearch(node))
    {
        return false;
    }
    const auto countAll = [&](const uint64_t* rows, size_t count) {
        m_search.Count(rows, count, work);
    };
    ForEachLoad(node, work, countAll);
    bool more = m_search.Scan(work);
    if (more && m_search.IsWorthSifting())
    {
        // The rows that are still needed stay in memory behind the load, if they fit.
        uint64_t* const kept = &m_rows[m_loadRows * m_words];
        uint64_t needed = 0;
        ForEachLoad(node, work, [&](uint64_t* rows, size_t count) {
            const size_t some = m_search.Sift(rows, count, work);
            m_search.Count(rows, some, work);
            needed += some;
            if (m_loadRows + needed <= m_capacity)
            {
                std::copy_n(rows, some * m_words, kept + (needed - some) * m_words);
            }
        });
        more = m_search.Scan(work);
        if (more && m_loadRows + needed <= m_capacity)
        {
            FinishSearch(kept, needed, work);
            more = false;
        }
    }
    for (; more; more = m_search.Scan(work))
    {
        ForEachLoad(node, work, countAll);
    }
    m_cut = m_search.GetCut();
    return true;
}

bool
PackedGrower::SearchLoaded(const NodeRows& node, uint64_t* rows, Work& work)
{
    Tally(rows, node.count, true, work);
    if (!StartSearch(node))
    {
        return false;
    }
    m_search.Count(rows, node.count, work);
    if (m_search.Scan(work))
    {
        FinishSearch(rows,
                     m_search.IsWorthSifting() ? m_search.Sift(rows, node.count, work) : node.count,
                     work);
    }
    m_cut = m_search.GetCut();
    return true;
}

bool
PackedGrower::SearchMinority(const NodeRows& node, const uint64_t* rows, Work& work)
{
    if (IsPure(m_totals, m_classes))
    {
        return false;
    }
    m_cut = {};
    NoteVarying(rows, node.count, true, work);
    return DrawFeatures(node, [&](uint32_t feature, uint64_t varying) {
        m_minority.Try(feature, varying, m_cut, work);
    });
}

std::optional<uint64_t>
PackedGrower::VisitStored(const NodeRows& node, TreeWriter& writer, Work& work)
{
    const size_t stride = 8 * m_words;
    if (node.count <= m_capacity)
    {
        m_files[node.depth % 2].Read(node.first * stride, m_rows.Get(), node.count * stride, work);
        ++work.seeks;
        GrowDepthFirst({0, node.count, node.seed},
                       [&](const NodeRows& part) { return VisitLoaded(part, writer, work); });
        return std::nullopt;
    }
    if (!SearchStored(node, work))
    {
        writer.Leaf(m_totals, m_classes, work);
        return std::nullopt;
    }
    uint64_t front = node.first;
    uint64_t back = node.first + node.count;
    ForEachLoad(node, work, [&](uint64_t* rows, size_t count) {
        const size_t left = Partition(rows, count, work);
        const BinaryFile& children = m_files[(node.depth + 1) % 2];
        back -= count - left;
        children.Write(front * stride, rows, left * stride, work);
        children.Write(back * stride, rows + left * m_words, (count - left) * stride, work);
        ++work.seeks; // back to reading
        front += left;
    });
    WriteSplit(writer, work);
    return front - node.first;
}

std::optional<uint64_t>
PackedGrower::VisitLoaded(const NodeRows& node, TreeWriter& writer, Work& work)
{
    uint64_t* const rows = m_rows.Get() + node.first * m_words;
    if (!(m_minority.Start(rows, node.count, m_totals, work) ? SearchMinority(node, rows, work)
                                                             : SearchLoaded(node, rows, work)))
    {
        writer.Leaf(m_totals, m_classes, work);
        return std::nullopt;
    }
    const size_t left = Partition(rows, node.count, work);
    WriteSplit(writer, work);
    return left;
}

void
PackedGrower::NoteVarying(const uint64_t* rows, size_t count, bool first, Work& work)
{
    if (first)
    {
        std::fill_n(m_varying.begin(), m_words, 0);
        std::copy_n(rows, count > 0 ? m_words : 0, m_firstRow.begin());
    }
    for (size_t word = 0; word < m_words; word += SHORT_ROW_WORDS)
    {
        WithSize<1, SHORT_ROW_WORDS>(std::min(SHORT_ROW_WORDS, m_words - word), [&](auto some) {
            // These sums stay in registers, two words in each.
            using Words = uint64_t __attribute__((vector_size(16)));
            const auto pairOf = [some](const uint64_t* row, size_t pair) {
                Words words{row[2 * pair], 0};
                if (2 * pair + 1 < some)
                {
                    std::memcpy(&words, row + 2 * pair, sizeof words);
                }
                return words;
            };
            std::array<Words, SHORT_ROW_WORDS / 2> varying{};
            const uint64_t* const reference = &m_firstRow[word];
#pragma GCC unroll 2
            for (const uint64_t *row = rows + word, *end = row + count * m_words; row < end;
                 row += m_words)
            {
                for (size_t pair = 0; 2 * pair < some; ++pair)
                {
                    varying[pair] |= pairOf(row, pair) ^ pairOf(reference, pair);
                }
            }
            for (size_t i = 0; i < some; ++i)
            {
                m_varying[word + i] |= varying[i / 2][i % 2];
            }
        });
    }
    work.Count(Work::TALLY, count, m_words);
}

void
PackedGrower::Tally(const uint64_t* rows, size_t count, bool first, Work& work)
{
    NoteVarying(rows, count, first, work);
    std::fill_n(m_totals.begin(), first ? m_classes : 0, 0);
    const size_t stride = 8 * m_words;
    const uint8_t* row = BytesOf(rows);
    const uint8_t* const end = row + count * stride;
    if (count >= 16 * m_classes)
    {
        // Rows take turns at four sums, since each sum in memory waits for the last.
        std::array<std::array<uint32_t, 4>, MAX_CLASSES> sums; // NOLINT(*-member-init)
        std::fill_n(sums.begin(), m_classes, std::array<uint32_t, 4>{});
        while (row + 3 * stride < end)
        {
            for (size_t i = 0; i < 4; ++i, row += stride)
            {
                sums[row[PackedData::CLASS_BYTE]][i] += row[PackedData::WEIGHT_BYTE];
            }
        }
        for (size_t label = 0; label < m_classes; ++label)
        {
            m_totals[label] += std::accumulate(sums[label].begin(), sums[label].end(), 0U);
        }
    }
    for (; row < end; row += stride)
    {
        m_totals[row[PackedData::CLASS_BYTE]] += row[PackedData::WEIGHT_BYTE];
    }
    work.Count(Work::TALLY, count);
}

size_t
PackedGrower::Partition(uint64_t* rows, size_t count, Work& work)
{
    const PackedData::Field field = m_packed.GetField(m_cut.feature);
    // Missing values go right if their code wraps round.
    const uint64_t lowest = m_packed.HasGaps(m_cut.feature) && !m_cut.missingLeft ? 1 : 0;
    const uint64_t limit = m_cut.limit - lowest;
    work.Count(Work::TALLY, count);
    return WithSize<1, SHORT_ROW_WORDS>(m_words, [&](auto words) {
        uint64_t below = m_belowCut;
        uint64_t above = ~m_aboveCut;
        // A bit for each of up to 64 rows, set if it goes right.
        const auto markRight = [&](size_t first, size_t some) {
            uint64_t marks = 0;
#pragma GCC unroll 4
            for (size_t left = some; left > 0; --left)
            {
                const size_t i = first + left - 1;
                const uint64_t code = field.Of(BytesOf(rows + i * words)) - lowest;
                // On the right, a distance wraps round to more than any on the left.
                below = std::min(below, limit - code);
                above = std::max(above, limit - code);
                marks = 2 * marks + (code > limit ? 1 : 0);
            }
            return marks;
        };
        size_t swaps = 0;
        const auto swap = [&](size_t a, size_t b) {
            ++swaps;
            SwapRows(rows + a * words, rows + b * words, words);
        };
        // Blocks are marked from both ends, and their misplaced rows are swapped in pairs.
        size_t front = 0;
        size_t back = count;
        size_t frontBlock = 0;
        uint64_t frontMarks = 0;
        uint64_t backMarks = 0; // of the block from `back` on
        while (front < back)
        {
            const size_t some = std::min<size_t>(64, back - front);
            if (frontMarks == 0)
            {
                frontBlock = std::exchange(front, front + some);
                frontMarks = markRight(frontBlock, some);
            }
            else
            {
                back -= some;
                backMarks = ~markRight(back, some) & LowBits(some);
            }
            for (; frontMarks != 0 && backMarks != 0;
                 frontMarks &= frontMarks - 1, backMarks &= backMarks - 1)
            {
                swap(frontBlock + __builtin_ctzll(frontMarks), back + __builtin_ctzll(backMarks));
            }
        }
        // Those without a partner go to where the ends have met.
        while (frontMarks != 0)
        {
            const uint32_t last = BitWidth(frontMarks) - 1;
            swap(frontBlock + last, --front);
            frontMarks ^= uint64_t{1} << last;
        }
        for (; backMarks != 0; backMarks &= backMarks - 1)
        {
            swap(back + __builtin_ctzll(backMarks), front++);
        }
        m_belowCut = below;
        m_aboveCut = ~above;
        work.Count(Work::TALLY, swaps, 2 * m_words);
        return front;
    });
}

void
PackedGrower::WriteSplit(TreeWriter& writer, Work& work)
{
    m_cut.threshold = m_packed.GetThreshold(m_cut.feature,
                                            m_cut.limit - m_belowCut,
                                            m_cut.limit + 1 + m_aboveCut);
    writer.Split(m_cut, work);
    m_belowCut = m_aboveCut = UINT64_MAX;
}

} // namespace ns3::sew
