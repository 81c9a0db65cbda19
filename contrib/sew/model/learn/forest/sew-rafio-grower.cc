// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-rafio-grower.h"

#include <algorithm>
#include <utility>

namespace ns3::sew
{

namespace
{
uint64_t
RafioFixedBytes(const DataSet& data, size_t blockRows, size_t classes)
{
    return sizeof(uint32_t) * data.GetRows() + sizeof(double) * data.GetBufferSize(blockRows) +
           ClassHistogram::GetBytes(FeatureDraw::CountTried(data.GetFeatures()), classes);
}

/// The rows that fit in so many bytes with the tried features only, if they are not to crowd out
/// whole rows.
size_t
CountPartRows(const DataSet& data, uint64_t bytes)
{
    const uint64_t whole = sizeof(double) * data.GetWidth();
    const uint64_t part = sizeof(double) * FeatureDraw::CountTried(data.GetFeatures());
    const uint64_t least = bytes / (whole + ExactGrower::ROW_BYTES);
    const uint64_t most =
        std::min(bytes / (part + ExactGrower::ROW_BYTES), bytes / 3 / ExactGrower::ROW_BYTES);
    return std::min(data.GetRows(), least >= data.GetRows() ? least : std::max(least, most));
}
} // namespace

uint64_t
RafioGrower::GetLeastBytes(const DataSet& data, size_t blockRows, size_t classes)
{
    return RafioFixedBytes(data, blockRows, classes) +
           256 * (sizeof(double) * data.GetWidth() + ExactGrower::ROW_BYTES);
}

RafioGrower::RafioGrower(LearningContext& context,
                         const Survey& survey,
                         const BinEdges& edges,
                         uint64_t bytes,
                         size_t blockRows)
    : m_context(context),
      m_survey(survey),
      m_edges(edges),
      m_width(context.data.GetWidth()),
      m_classes(survey.GetClasses().size()),
      m_blockRows(blockRows),
      m_numbers(context.ledger, context.data.GetRows()),
      m_block(context.ledger, context.data.GetBufferSize(blockRows)),
      m_histogram(context.ledger, FeatureDraw::CountTried(m_width - 1), m_classes),
      m_partRows(
          CountPartRows(context.data, bytes - RafioFixedBytes(context.data, blockRows, m_classes))),
      m_values(context.ledger,
               std::min<uint64_t>(m_partRows * m_width,
                                  (bytes - RafioFixedBytes(context.data, blockRows, m_classes) -
                                   m_partRows * ExactGrower::ROW_BYTES) /
                                      sizeof(double))),
      m_exact(context, survey, m_values.Get(), m_partRows),
      m_draw(m_width - 1),
      m_firstRow(m_width),
      m_varies(m_width)
{
    m_wholeRows = m_values.GetCount() / m_width;
}

template <typename Visit>
void
RafioGrower::ForEachRow(const NodeRows& node, Work& work, Visit visit)
{
    // Rows less than a page apart are read together.
    const uint32_t gap = 1 + 4096 / (sizeof(double) * m_width);
    const uint32_t* const numbers = m_numbers.Get() + node.first;
    for (uint64_t place = 0, next = UINT64_MAX; place < node.count;)
    {
        const uint32_t first = numbers[place];
        uint64_t end = place + 1;
        while (end < node.count && numbers[end] - numbers[end - 1] <= gap &&
               numbers[end] - first < m_blockRows)
        {
            ++end;
        }
        const size_t count = numbers[end - 1] - first + 1;
        work.seeks += first - next < gap ? 0 : 1;
        next = first + count;
        if (m_reordered)
        {
            m_reordered->Read(sizeof(double) * m_width * first,
                              m_block.Get(),
                              sizeof(double) * m_width * count,
                              work);
        }
        else
        {
            m_context.data.Read(first, count, m_block.Get(), work);
        }
        for (; place < end; ++place)
        {
            visit(place,
                  &m_block[(numbers[place] - first) * m_width],
                  BootstrapWeight(m_seed, numbers[place]));
        }
    }
    work.Count(Work::TALLY, node.count, m_width);
}

void
RafioGrower::Grow(uint64_t seed, TreeWriter& writer, Work& work)
{
    // The first tree takes the rows outside its sample along, since they too need a place.
    const bool reorder = !m_reordered && m_wholeRows < m_numbers.GetCount();
    m_seed = seed;
    uint64_t count = 0;
    for (uint32_t row = 0; row < m_numbers.GetCount(); ++row)
    {
        m_numbers[count] = row;
        count += reorder || BootstrapWeight(seed, row) > 0 ? 1 : 0;
    }
    GrowDepthFirst({0, count, RandomBits(seed, UINT64_MAX)},
                   [&](const NodeRows& node) -> std::optional<uint64_t> {
                       if (node.count > m_wholeRows)
                       {
                           return SplitLargeNode(node, writer, work);
                       }
                       FinishSubtree(node, writer, work);
                       return std::nullopt;
                   });
    if (reorder)
    {
        Reorder(work);
    }
}

void
RafioGrower::FinishSubtree(const NodeRows& node, TreeWriter& writer, Work& work)
{
    ++m_context.facts["subtrees_loaded"];
    ExactGrower::Member* const members = m_exact.GetMembers();
    ForEachRow(node, work, [&](uint32_t place, const double* row, uint8_t weight) {
        std::copy_n(row, m_width, &m_values[place * m_width]);
        members[place] = {place, m_survey.ClassOf(row[m_width - 1]), weight};
    });
    m_exact.GrowMembers(node.count, node.seed, writer, work);
    for (size_t i = 0; i < node.count; ++i)
    {
        members[i].row = m_numbers[node.first + members[i].row];
    }
    for (size_t i = 0; i < node.count; ++i)
    {
        m_numbers[node.first + i] = members[i].row;
    }
}

std::optional<uint64_t>
RafioGrower::SplitLargeNode(const NodeRows& node, TreeWriter& writer, Work& work)
{
    const bool load = node.count <= m_partRows;
    ++m_context.facts[load ? "nodes_loaded" : "nodes_streamed"];
    // Which features are constant shows only on reading, so a node may be read a second time.
    std::fill(m_varies.begin(), m_varies.end(), 1);
    const auto draw = [&] {
        std::vector<uint32_t> tried;
        m_draw.Run(node.seed, [&](uint32_t feature) {
            return m_varies[feature] != 0 && (tried.push_back(feature), true);
        });
        return std::exchange(m_tried, tried) != tried;
    };
    draw();
    ReadTried(node, load, work);
    Cut cut = load ? Cut() : SearchBins(work);
    if (!IsPure(m_totals, m_classes) && draw())
    {
        ReadTried(node, load, work);
        cut = load ? Cut() : SearchBins(work);
    }
    cut = load ? SearchLoaded(node, work) : cut;
    if (!cut.IsFound() || IsPure(m_totals, m_classes))
    {
        writer.Leaf(m_totals, m_classes, work);
        return std::nullopt;
    }
    uint32_t* const numbers = m_numbers.Get() + node.first;
    const auto mark = [&](uint64_t place, double value) {
        numbers[place] |= cut.GoesLeft(value) ? 0 : GOES_RIGHT;
    };
    const size_t slot = std::find(m_tried.begin(), m_tried.end(), cut.feature) - m_tried.begin();
    for (size_t place = 0; load && place < node.count; ++place)
    {
        mark(place, m_values[place * m_tried.size() + slot]);
    }
    if (!load)
    {
        bool gaps = false;
        int64_t lead = 0; // of the left side's weight, which a cut in the middle does not know yet
        ForEachRow(node, work, [&](uint64_t place, const double* row, uint8_t weight) {
            mark(place, row[cut.feature]);
            gaps = gaps || (weight > 0 && row[cut.feature] == MISSING_VALUE);
            lead += cut.GoesLeft(row[cut.feature]) ? weight : -weight;
        });
        cut.missingLeft = gaps ? cut.missingLeft : lead > 0;
    }
    writer.Split(cut, work);
    std::sort(numbers, numbers + node.count);
    const uint64_t left = std::lower_bound(numbers, numbers + node.count, GOES_RIGHT) - numbers;
    std::for_each(numbers + left, numbers + node.count, [](uint32_t& number) {
        number &= ~GOES_RIGHT;
    });
    work.Count(Work::TALLY, node.count, 2);
    return left;
}

void
RafioGrower::ReadTried(const NodeRows& node, bool load, Work& work)
{
    m_totals.fill(0);
    m_histogram.Start(m_totals, true);
    std::fill(m_varies.begin(), m_varies.end(), 0);
    m_range = {HUGE_VAL, -HUGE_VAL};
    bool first = true;
    ForEachRow(node, work, [&](uint32_t place, const double* row, uint8_t weight) {
        const uint8_t label = m_survey.ClassOf(row[m_width - 1]);
        m_totals[label] += weight;
        if (weight > 0 && std::exchange(first, false))
        {
            std::copy_n(row, m_width, m_firstRow.begin());
        }
        for (size_t j = 0; weight > 0 && j < m_width; ++j)
        {
            m_varies[j] |= row[j] != m_firstRow[j] ? 1 : 0;
        }
        for (size_t slot = 0; slot < m_tried.size(); ++slot)
        {
            const double value = row[m_tried[slot]];
            if (slot == 0 && weight > 0)
            {
                m_range = {std::min(m_range.first, value), std::max(m_range.second, value)};
            }
            if (load)
            {
                m_values[place * m_tried.size() + slot] = value;
            }
            else
            {
                m_histogram.GetSlot(
                    slot)[m_edges.BinOf(m_tried[slot], value) + m_histogram.OffsetOf(label)] +=
                    weight;
            }
        }
        if (load)
        {
            m_exact.GetMembers()[place] = {place, label, weight};
        }
    });
    work.Count(load ? Work::TALLY : Work::COMPARE, node.count, m_tried.size(), load ? 1 : 8);
}

Cut
RafioGrower::SearchLoaded(const NodeRows& node, Work& work)
{
    Cut cut;
    for (size_t slot = 0; slot < m_tried.size() && !IsPure(m_totals, m_classes); ++slot)
    {
        m_exact.Search(m_exact.GetMembers(),
                       node.count,
                       &m_values[slot],
                       m_tried.size(),
                       m_tried[slot],
                       m_totals,
                       cut,
                       work);
    }
    return cut;
}

Cut
RafioGrower::SearchBins(Work& work)
{
    m_histogram.Start(m_totals, true);
    Cut cut;
    for (size_t slot = 0; slot < m_tried.size(); ++slot)
    {
        const uint32_t feature = m_tried[slot];
        const auto used = m_histogram.FindUsed(slot, m_edges.CountBins(feature));
        if (const uint32_t last =
                m_histogram.ScanAll(slot, used, m_edges.HasGaps(feature), cut, nullptr, work);
            last < MAX_BINS)
        {
            cut.feature = feature;
            cut.threshold = m_edges.GetEdge(feature, last);
        }
        m_histogram.Clear(slot, used);
    }
    // Rows that no candidate parts are cut in the middle of their range, until they fit in memory.
    if (!cut.IsFound() && m_range.first < m_range.second)
    {
        cut = {m_tried[0], Between(m_range.first, m_range.second), true, 0};
    }
    return cut;
}

void
RafioGrower::Reorder(Work& work)
{
    BinaryFile file = BinaryFile::Scratch(m_context.data.GetScratchFolder());
    ExactGrower::Member* const places = m_exact.GetMembers();
    for (uint64_t first = 0; first < m_numbers.GetCount(); first += m_wholeRows)
    {
        // Each load is read in the old order, and written in the new.
        const NodeRows load{first, std::min<uint64_t>(m_wholeRows, m_numbers.GetCount() - first)};
        uint32_t* const numbers = m_numbers.Get() + first;
        for (uint32_t i = 0; i < load.count; ++i)
        {
            places[i].row = i;
        }
        std::sort(places, places + load.count, [numbers](const auto& a, const auto& b) {
            return numbers[a.row] < numbers[b.row];
        });
        std::sort(numbers, numbers + load.count);
        ForEachRow(load, work, [&](uint64_t place, const double* row, uint8_t) {
            std::copy_n(row, m_width, &m_values[places[place].row * m_width]);
        });
        file.Write(sizeof(double) * m_width * first,
                   m_values.Get(),
                   sizeof(double) * m_width * load.count,
                   work);
        work.Count(Work::COMPARE, load.count, 2 * std::log2(static_cast<double>(load.count)));
    }
    m_reordered = std::move(file);
}

} // namespace ns3::sew
