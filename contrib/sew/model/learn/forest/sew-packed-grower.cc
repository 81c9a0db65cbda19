// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-packed-grower.h"

#include <algorithm>
#include <utility>

namespace ns3::sew
{

namespace
{
constexpr size_t SHORT_ROW_WORDS = 8;
} // namespace

PackedGrower::PackedGrower(LearningContext& context,
                           const Survey& survey,
                           const PackedData& packed,
                           size_t capacity)
    : m_packed(packed),
      m_dataRows(context.data.GetRows()),
      m_classes(survey.GetClasses().size()),
      m_words(packed.GetWords()),
      m_capacity(capacity),
      m_rows(context.ledger, capacity * m_words),
      m_files{BinaryFile::Scratch(context.data.GetScratchFolder()),
              BinaryFile::Scratch(context.data.GetScratchFolder())},
      m_search(context.ledger,
               packed,
               FeatureDraw::CountTried(context.data.GetFeatures()),
               m_classes),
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

template <typename ForEachLoad>
bool
PackedGrower::FindCut(const NodeRows& node, ForEachLoad forEachLoad, TreeWriter& writer, Work& work)
{
    bool first = true;
    forEachLoad([&](const uint64_t* rows, size_t count) {
        Tally(rows, count, std::exchange(first, false), work);
    });
    bool varies = false;
    if (!IsPure(m_totals, m_classes))
    {
        m_search.Start(m_totals, node.count);
        m_draw.Run(node.seed, [&](uint32_t feature) {
            const PackedData::Field& field = m_packed.GetField(feature);
            const uint64_t varying = field.Of(BytesOf(m_varying.data()));
            if (varying != 0)
            {
                m_search.Try(feature, field.Of(BytesOf(m_firstRow.data())), varying);
                varies = true;
            }
            return varying != 0;
        });
    }
    if (!varies)
    {
        writer.Leaf(m_totals, m_classes, work);
        return false;
    }
    do
    {
        forEachLoad([&](const uint64_t* rows, size_t count) { m_search.Count(rows, count, work); });
    } while (m_search.Scan(work));
    m_belowCut = m_aboveCut = UINT64_MAX;
    return true;
}

std::optional<uint64_t>
PackedGrower::VisitStored(const NodeRows& node, TreeWriter& writer, Work& work)
{
    const size_t stride = 8 * m_words;
    const auto forEachLoad = [&](const auto& action) {
        for (uint64_t done = 0; done < node.count; done += m_capacity)
        {
            const size_t count = std::min<uint64_t>(m_capacity, node.count - done);
            m_files[node.depth % 2].Read((node.first + done) * stride,
                                         m_rows.Get(),
                                         count * stride,
                                         work);
            ++work.seeks;
            action(m_rows.Get(), count);
        }
    };
    if (node.count <= m_capacity)
    {
        forEachLoad([](uint64_t*, size_t) {});
        GrowDepthFirst({0, node.count, node.seed},
                       [&](const NodeRows& part) { return VisitLoaded(part, writer, work); });
        return std::nullopt;
    }
    if (!FindCut(node, forEachLoad, writer, work))
    {
        return std::nullopt;
    }
    uint64_t front = node.first;
    uint64_t back = node.first + node.count;
    forEachLoad([&](uint64_t* rows, size_t count) {
        const size_t left = Partition(rows, count, work);
        const BinaryFile& children = m_files[(node.depth + 1) % 2];
        back -= count - left;
        children.Write(front * stride, rows, left * stride, work);
        children.Write(back * stride, rows + left * m_words, (count - left) * stride, work);
        front += left;
    });
    WriteSplit(writer, work);
    return front - node.first;
}

std::optional<uint64_t>
PackedGrower::VisitLoaded(const NodeRows& node, TreeWriter& writer, Work& work)
{
    uint64_t* const rows = m_rows.Get() + node.first * m_words;
    const auto oneLoad = [&](const auto& action) { action(rows, node.count); };
    if (!FindCut(node, oneLoad, writer, work))
    {
        return std::nullopt;
    }
    const size_t left = Partition(rows, node.count, work);
    WriteSplit(writer, work);
    return left;
}

void
PackedGrower::Tally(const uint64_t* rows, size_t count, bool first, Work& work)
{
    if (first)
    {
        std::fill_n(m_totals.begin(), m_classes, 0);
        std::fill_n(m_varying.begin(), m_words, 0);
        std::copy_n(rows, count > 0 ? m_words : 0, m_firstRow.begin());
    }
    WithSize<1, SHORT_ROW_WORDS>(m_words, [&](auto words) {
        const uint64_t* __restrict reference = m_firstRow.data();
        uint64_t* __restrict varying = m_varying.data();
        uint32_t* __restrict totals = m_totals.data();
        // Two classes are summed in registers, since each sum in memory waits for the last.
        const bool two = m_classes == 2;
        uint32_t both = 0;
        uint32_t second = 0;
        for (const uint64_t* __restrict row = rows; row < rows + count * words; row += words)
        {
            const uint32_t label = BytesOf(row)[PackedData::CLASS_BYTE];
            const uint32_t weight = BytesOf(row)[PackedData::WEIGHT_BYTE];
            if (two)
            {
                both += weight;
                second += label * weight;
            }
            else
            {
                totals[label] += weight;
            }
            for (size_t word = 0; word < words; ++word)
            {
                varying[word] |= row[word] ^ reference[word];
            }
        }
        totals[0] += both - second;
        totals[1] += second;
    });
    work.Count(Work::TALLY, count, m_words + 1);
}

size_t
PackedGrower::Partition(uint64_t* rows, size_t count, Work& work)
{
    const Cut& cut = m_search.GetCut();
    const PackedData::Field field = m_packed.GetField(cut.feature);
    // Missing values go right if their code wraps round.
    const uint64_t lowest = m_packed.HasGaps(cut.feature) && !cut.missingLeft ? 1 : 0;
    const uint64_t limit = m_search.GetLimit() - lowest;
    work.Count(Work::TALLY, count, m_words + 1);
    return WithSize<1, SHORT_ROW_WORDS>(m_words, [&](auto words) {
        uint64_t* front = rows;
        uint64_t below = m_belowCut;
        uint64_t above = m_aboveCut;
        const auto goesLeft = [&](const uint64_t* row) {
            const uint64_t code = field.Of(BytesOf(row)) - lowest;
            // On the wrong side, a distance wraps round to more than any on the right one.
            below = std::min(below, limit - code);
            above = std::min(above, ~(limit - code));
            return code <= limit;
        };
        uint64_t* back = rows + count * words;
        if (words <= SHORT_ROW_WORDS && !m_search.IsLopsided())
        {
            // Each row is swapped whichever way it goes, which is quicker than guessing wrong.
            for (uint64_t* row = rows; row < back; row += words)
            {
                const bool left = goesLeft(row);
                std::array<uint64_t, SHORT_ROW_WORDS> own;   // NOLINT(*-member-init)
                std::array<uint64_t, SHORT_ROW_WORDS> other; // NOLINT(*-member-init)
                std::memcpy(own.data(), row, 8 * words);
                std::memcpy(other.data(), front, 8 * words);
                std::memcpy(row, other.data(), 8 * words);
                std::memcpy(front, own.data(), 8 * words);
                front += left ? size_t{words} : 0;
            }
            back = front;
        }
        while (front < back)
        {
            for (; front < back && goesLeft(front); front += words)
            {
            }
            for (; front < back && !goesLeft(back - words); back -= words)
            {
            }
            if (front < back)
            {
                back -= words;
                front = std::swap_ranges(back, back + words, front);
            }
        }
        m_belowCut = below;
        m_aboveCut = above;
        return static_cast<size_t>(front - rows) / words;
    });
}

void
PackedGrower::WriteSplit(TreeWriter& writer, Work& work) const
{
    Cut cut = m_search.GetCut();
    const uint64_t limit = m_search.GetLimit();
    cut.threshold = m_packed.GetThreshold(cut.feature, limit - m_belowCut, limit + 1 + m_aboveCut);
    writer.Split(cut, work);
}

} // namespace ns3::sew
