// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-survey.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
/// One lane's share of the pass.
struct SurveyLane
{
    Storage<double> block;
    Storage<double> least;
    Storage<double> most;
    std::vector<double> classes;
};

void
NoteClass(std::vector<double>& classes, double label, const LearningContext& context)
{
    const auto place = std::lower_bound(classes.begin(), classes.end(), label);
    if (place == classes.end() || *place != label)
    {
        classes.insert(place, label);
    }
    if (classes.size() > MAX_CLASSES)
    {
        Fail("the label column of ",
             context.data.GetName(),
             " has more than ",
             MAX_CLASSES,
             " different values; is ",
             context.settings.names.Dashed("label"),
             " right?");
    }
}
} // namespace

uint64_t
Survey::GetPassBytes(const DataSet& data, size_t sampleRows, size_t lanes, size_t blockRows)
{
    return sizeof(double) * ((sampleRows + 2 + 2 * lanes) * data.GetFeatures() +
                             lanes * data.GetBufferSize(blockRows));
}

Survey::Survey(LearningContext& context, size_t sampleRows, size_t lanes, size_t blockRows)
    : m_edges(context.ledger, context.data.GetFeatures() * MAX_BINS),
      m_edgeCounts(context.data.GetFeatures()),
      m_bits(m_edgeCounts.size())
{
    const DataSet& data = context.data;
    const size_t d = data.GetFeatures();
    // Each column also gets its extremes, so that a value too rare for the sample still has a bin.
    const size_t length = sampleRows + 2;
    const Storage<double> sample(context.ledger, length * d);
    std::vector<SurveyLane> parts;
    while (parts.size() < lanes)
    {
        parts.push_back({{context.ledger, data.GetBufferSize(blockRows)},
                         {context.ledger, d},
                         {context.ledger, d},
                         {}});
        std::fill_n(parts.back().least.Get(), d, HUGE_VAL);
        std::fill_n(parts.back().most.Get(), d, -HUGE_VAL);
    }
    const uint64_t rows = data.GetRows();
    const uint64_t key = context.random.Bits();
    const auto rowOf = [&](uint64_t slot) {
        const uint64_t first = slot * rows / sampleRows;
        return first + RandomBits(key, slot) % ((slot + 1) * rows / sampleRows - first);
    };
    context.ForBlocks(lanes, blockRows, [&](size_t lane, uint64_t first, size_t count, Work& work) {
        SurveyLane& part = parts[lane];
        data.Read(first, count, part.block.Get(), work);
        double* __restrict least = part.least.Get();
        double* __restrict most = part.most.Get();
        for (const double* row = part.block.Get(); row < &part.block[count * (d + 1)]; row += d + 1)
        {
            for (size_t j = 0; j < d; ++j)
            {
                least[j] = row[j] < least[j] ? row[j] : least[j];
                most[j] = row[j] > most[j] ? row[j] : most[j];
            }
            NoteClass(part.classes, row[d], context);
        }
        for (uint64_t slot = first * sampleRows / rows;
             slot < sampleRows && rowOf(slot) < first + count;
             ++slot)
        {
            const uint64_t row = rowOf(slot);
            for (size_t j = 0; row >= first && j < d; ++j)
            {
                sample[j * length + slot] = part.block[(row - first) * (d + 1) + j];
            }
        }
        work.Count(Work::COMPARE, count, d);
    });
    for (const SurveyLane& part : parts)
    {
        for (const double label : part.classes)
        {
            NoteClass(m_classes, label, context);
        }
    }
    context.ForLanes(lanes, [&](size_t lane, Work& work) {
        for (size_t j = lane; j < d; j += lanes)
        {
            double* const values = &sample[j * length];
            values[sampleRows] = values[sampleRows + 1] = values[0];
            for (const SurveyLane& part : parts)
            {
                values[sampleRows] = std::min(values[sampleRows], part.least[j]);
                values[sampleRows + 1] = std::max(values[sampleRows + 1], part.most[j]);
            }
            SetEdges(j, values, length);
            work.Count(Work::COMPARE, length, std::log2(static_cast<double>(length)));
        }
    });
}

void
Survey::SetEdges(size_t feature, double* values, size_t count)
{
    std::sort(values, values + count);
    size_t changes = 0;
    for (size_t i = 1; i < count; ++i)
    {
        changes += values[i - 1] < values[i] ? 1 : 0;
    }
    // A bin for each value if there are few. Otherwise the rows that are left are shared evenly
    // over the bins that are left, and missing values keep a bin of their own.
    double* const edges = &m_edges[feature * MAX_BINS];
    std::fill_n(edges, MAX_BINS, HUGE_VAL);
    size_t made = 0;
    for (size_t i = 1, start = 0; i < count && made + 1 < MAX_BINS; ++i)
    {
        if (values[i - 1] == values[i])
        {
            continue;
        }
        if (changes-- < MAX_BINS - made || std::isinf(values[i - 1]) ||
            (i - start) * (MAX_BINS - made) >= count - start)
        {
            edges[made++] = Between(values[i - 1], values[i]);
            start = i;
        }
    }
    m_edgeCounts[feature] = made;
    while (made >> m_bits[feature] != 0)
    {
        ++m_bits[feature];
    }
}

} // namespace ns3::sew
