// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-survey.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
/// What the pass finds of each feature: its least value, the least that is not missing, and the
/// largest.
constexpr size_t EXTREMES = 3;

/// One lane's share of the pass.
struct SurveyLane
{
    Storage<double> block;
    Storage<double> least;
    Storage<double> leastGiven;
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
             context.settings.names.Of("label", "DataRequest"),
             " right?");
    }
}
} // namespace

uint64_t
Survey::GetPassBytes(const DataSet& data, size_t sampleRows, size_t lanes, size_t blockRows)
{
    return sizeof(double) * ((sampleRows + EXTREMES * (1 + lanes)) * data.GetFeatures() +
                             lanes * data.GetBufferSize(blockRows));
}

std::vector<double>
Survey::FindClasses(LearningContext& context)
{
    const DataSet& data = context.data;
    const size_t blockRows = 1 + 1024 / data.GetWidth();
    std::vector<double> block(data.GetBufferSize(blockRows));
    std::vector<double> classes;
    for (uint64_t first = 0; first < data.GetRows(); first += blockRows)
    {
        const size_t count = std::min<uint64_t>(blockRows, data.GetRows() - first);
        data.Read(first, count, block.data(), context.work);
        for (size_t row = 0; row < count; ++row)
        {
            NoteClass(classes, block[row * data.GetWidth() + data.GetFeatures()], context);
        }
    }
    return classes;
}

Survey::Survey(LearningContext& context,
               size_t sampleRows,
               size_t lanes,
               size_t blockRows,
               const SampleSink& sink)
{
    const DataSet& data = context.data;
    const size_t d = data.GetFeatures();
    const size_t length = sampleRows + EXTREMES;
    const Storage<double> sample(context.ledger, length * d);
    std::vector<SurveyLane> parts;
    while (parts.size() < lanes)
    {
        parts.push_back({{context.ledger, data.GetBufferSize(blockRows)},
                         {context.ledger, d},
                         {context.ledger, d},
                         {context.ledger, d},
                         {}});
        std::fill_n(parts.back().least.Get(), d, HUGE_VAL);
        std::fill_n(parts.back().leastGiven.Get(), d, HUGE_VAL);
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
        double* __restrict leastGiven = part.leastGiven.Get();
        double* __restrict most = part.most.Get();
        for (const double* row = part.block.Get(); row < &part.block[count * (d + 1)]; row += d + 1)
        {
            for (size_t j = 0; j < d; ++j)
            {
                least[j] = row[j] < least[j] ? row[j] : least[j];
                const double given = row[j] == MISSING_VALUE ? HUGE_VAL : row[j];
                leastGiven[j] = given < leastGiven[j] ? given : leastGiven[j];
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
        for (size_t j = lane; sink && j < d; j += lanes)
        {
            double* const values = &sample[j * length];
            double least = HUGE_VAL;
            double leastGiven = HUGE_VAL;
            double most = -HUGE_VAL;
            for (const SurveyLane& part : parts)
            {
                least = std::min(least, part.least[j]);
                leastGiven = std::min(leastGiven, part.leastGiven[j]);
                most = std::max(most, part.most[j]);
            }
            size_t count = sampleRows;
            for (const double extreme : {least, std::min(leastGiven, most), most})
            {
                // A second copy would pass for a value that several rows have.
                if (std::find(values, values + count, extreme) == values + count)
                {
                    values[count++] = extreme;
                }
            }
            std::sort(values, values + count);
            sink(j, values, count);
            work.Count(Work::COMPARE, length, std::log2(static_cast<double>(length)));
        }
    });
}

} // namespace ns3::sew
