// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-binned-grower.h"

#include <algorithm>
#include <utility>

namespace ns3::sew
{

namespace
{
const uint8_t*
BytesOf(const uint64_t* row)
{
    return reinterpret_cast<const uint8_t*>(row);
}

/// Calls the action with the words in a row, as a constant for the usual sizes so that its loops
/// unroll.
template <typename Action>
auto
WithWords(size_t words, Action action)
{
    switch (words)
    {
    case 1:
        return action(std::integral_constant<size_t, 1>());
    case 2:
        return action(std::integral_constant<size_t, 2>());
    case 3:
        return action(std::integral_constant<size_t, 3>());
    default:
        return action(words);
    }
}
} // namespace

BinnedGrower::BinnedGrower(LearningContext& context,
                           const Survey& survey,
                           const PackedData& packed,
                           size_t capacity)
    : m_survey(survey),
      m_packed(packed),
      m_dataRows(context.data.GetRows()),
      m_classes(survey.GetClasses().size()),
      m_words(packed.GetWords()),
      m_capacity(capacity),
      m_rows(context.ledger, capacity * m_words),
      m_files{BinaryFile::Scratch(context.data.GetScratchFolder()),
              BinaryFile::Scratch(context.data.GetScratchFolder())},
      m_histogram(context.ledger, FeatureDraw::CountTried(context.data.GetFeatures()), m_classes),
      m_draw(context.data.GetFeatures()),
      m_firstRow(m_words + 16),
      m_varying(m_words + 16)
{
}

void
BinnedGrower::Grow(uint64_t seed, TreeWriter& writer, Work& work)
{
    bool inMemory = true;
    const NodeRows root{0, Bootstrap(seed, inMemory, work), RandomBits(seed, UINT64_MAX)};
    GrowDepthFirst(root, [&](const NodeRows& node) {
        return inMemory ? VisitLoaded(node, writer, work) : VisitStored(node, writer, work);
    });
}

uint64_t
BinnedGrower::Bootstrap(uint64_t seed, bool& inMemory, Work& work)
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

std::optional<uint64_t>
BinnedGrower::VisitStored(const NodeRows& node, TreeWriter& writer, Work& work)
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
            action(count, done == 0);
        }
    };
    if (node.count <= m_capacity)
    {
        forEachLoad([](size_t, bool) {});
        GrowDepthFirst({0, node.count, node.seed},
                       [&](const NodeRows& part) { return VisitLoaded(part, writer, work); });
        return std::nullopt;
    }
    forEachLoad([&](size_t count, bool first) { Tally(m_rows.Get(), count, first, work); });
    if (!StartNode(node, writer, work))
    {
        return std::nullopt;
    }
    forEachLoad([&](size_t count, bool) { CountBins(m_rows.Get(), count, work); });
    const Cut cut = m_histogram.ScanAll(m_tried, m_survey, work);
    writer.Split(cut.feature,
                 m_survey.GetEdge(cut.feature, static_cast<size_t>(cut.threshold)),
                 work);
    uint64_t front = node.first;
    uint64_t back = node.first + node.count;
    forEachLoad([&](size_t count, bool) {
        const size_t left = Partition(m_rows.Get(), count, cut, work);
        const BinaryFile& children = m_files[(node.depth + 1) % 2];
        back -= count - left;
        children.Write(front * stride, m_rows.Get(), left * stride, work);
        children.Write(back * stride, m_rows.Get() + left * m_words, (count - left) * stride, work);
        front += left;
    });
    return front - node.first;
}

std::optional<uint64_t>
BinnedGrower::VisitLoaded(const NodeRows& node, TreeWriter& writer, Work& work)
{
    uint64_t* const rows = m_rows.Get() + node.first * m_words;
    Tally(rows, node.count, true, work);
    if (!StartNode(node, writer, work))
    {
        return std::nullopt;
    }
    const bool few = node.count < Survey::MAX_BINS;
    if (!few)
    {
        CountBins(rows, node.count, work);
    }
    const Cut cut =
        few ? SearchFewRows(rows, node.count, work) : m_histogram.ScanAll(m_tried, m_survey, work);
    writer.Split(cut.feature,
                 m_survey.GetEdge(cut.feature, static_cast<size_t>(cut.threshold)),
                 work);
    return Partition(rows, node.count, cut, work);
}

void
BinnedGrower::Tally(const uint64_t* rows, size_t count, bool first, Work& work)
{
    if (first)
    {
        std::fill_n(m_totals.begin(), m_classes, 0);
        std::fill_n(m_varying.begin(), m_words, 0);
        std::copy_n(rows, count > 0 ? m_words : 0, m_firstRow.begin());
    }
    WithWords(m_words, [&](auto words) {
        const uint64_t* __restrict reference = m_firstRow.data();
        uint64_t* __restrict varying = m_varying.data();
        uint32_t* __restrict totals = m_totals.data();
        for (const uint64_t* __restrict row = rows; row < rows + count * words; row += words)
        {
            totals[BytesOf(row)[PackedData::CLASS_BYTE]] += BytesOf(row)[PackedData::WEIGHT_BYTE];
            for (size_t word = 0; word < words; ++word)
            {
                varying[word] |= row[word] ^ reference[word];
            }
        }
    });
    work.Count(Work::TALLY, count, m_words + 1);
}

bool
BinnedGrower::StartNode(const NodeRows& node, TreeWriter& writer, Work& work)
{
    m_tried.clear();
    if (!IsPure(m_totals, m_classes))
    {
        m_draw.Run(node.seed, [this](uint32_t feature) {
            const bool varies = m_packed.GetField(feature).Of(BytesOf(m_varying.data())) != 0;
            if (varies)
            {
                m_tried.push_back(feature);
            }
            return varies;
        });
    }
    if (m_tried.empty())
    {
        writer.Leaf(m_totals, m_classes, work);
    }
    else
    {
        m_histogram.Start(m_totals);
    }
    return !m_tried.empty();
}

void
BinnedGrower::CountBins(const uint64_t* rows, size_t count, Work& work)
{
    // A batch of rows stays in the first cache while each feature goes over it.
    const size_t stride = 8 * m_words;
    const size_t batch = std::max<size_t>(16, 16384 / stride);
    const size_t columns = m_histogram.GetColumns();
    for (size_t done = 0; done < count; done += batch)
    {
        const uint8_t* const first = BytesOf(rows) + done * stride;
        const uint8_t* const end = first + std::min(batch, count - done) * stride;
        for (size_t slot = 0; slot < m_tried.size(); ++slot)
        {
            const PackedData::Field field = m_packed.GetField(m_tried[slot]);
            uint32_t* const counts = m_histogram.GetSlot(slot);
            for (const uint8_t* row = first; row < end; row += stride)
            {
                counts[field.Of(row) * columns +
                       m_histogram.ColumnOf(row[PackedData::CLASS_BYTE])] +=
                    row[PackedData::WEIGHT_BYTE];
            }
        }
    }
    work.Count(Work::TALLY, count, m_tried.size());
}

Cut
BinnedGrower::SearchFewRows(const uint64_t* rows, size_t count, Work& work)
{
    Cut cut;
    const size_t stride = 8 * m_words;
    const size_t columns = m_histogram.GetColumns();
    uint32_t* const counts = m_histogram.GetSlot(0);
    for (const uint32_t feature : m_tried)
    {
        const PackedData::Field field = m_packed.GetField(feature);
        ClassHistogram::BinSet used{};
        for (const uint8_t* row = BytesOf(rows); row < BytesOf(rows) + count * stride;
             row += stride)
        {
            const uint32_t bin = field.Of(row);
            counts[bin * columns + m_histogram.ColumnOf(row[PackedData::CLASS_BYTE])] +=
                row[PackedData::WEIGHT_BYTE];
            used[bin / 64] |= uint64_t{1} << bin % 64;
        }
        m_histogram.Scan(0, used, feature, cut, work);
    }
    work.Count(Work::TALLY, count, m_tried.size());
    return cut;
}

size_t
BinnedGrower::Partition(uint64_t* rows, size_t count, const Cut& cut, Work& work) const
{
    const PackedData::Field field = m_packed.GetField(cut.feature);
    const auto threshold = static_cast<uint32_t>(cut.threshold);
    work.Count(Work::TALLY, count, m_words);
    return WithWords(m_words, [&](auto words) {
        uint64_t* front = rows;
        for (uint64_t* row = rows; row < rows + count * words; row += words)
        {
            // Short rows are swapped whichever way they go, which is quicker than guessing wrong.
            const bool left = field.Of(BytesOf(row)) <= threshold;
            for (size_t word = 0; (words <= 4 || left) && word < words; ++word)
            {
                std::swap(front[word], row[word]);
            }
            front += left ? size_t{words} : 0;
        }
        return static_cast<size_t>(front - rows) / words;
    });
}

} // namespace ns3::sew
