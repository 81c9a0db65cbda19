// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-stratified-sample.h"

#include <algorithm>

namespace ns3::sew
{

namespace
{
/// The misfits that part a cluster's strata, as multiples of the usual one.
constexpr std::array<double, 3> STRATUM_LIMITS{6, 60, 2000};
constexpr size_t STRATA_PER_CLUSTER = STRATUM_LIMITS.size() + 1;
} // namespace

uint64_t
StratifiedSample::GetBytes(size_t clusters)
{
    return clusters * STRATA_PER_CLUSTER * (sizeof(Stratum) + 1);
}

StratifiedSample::StratifiedSample(LearningContext& context,
                                   TiledRows& rows,
                                   size_t capacity,
                                   size_t clusters)
    : m_context(context),
      m_rows(rows),
      m_capacity(capacity),
      m_strata(clusters * STRATA_PER_CLUSTER)
{
}

double
StratifiedSample::Draw(Fitter& fitter, RowLoader& loader, Clusters& clusters, double usual)
{
    const DataSet& data = m_context.data;
    fitter.Prepare(clusters);
    std::array<uint32_t, KERNEL_ROWS> labels{};
    std::array<double, KERNEL_ROWS> misfits{};
    // One lane, since all rows compete for the same room.
    m_context.ForBlocks(
        1,
        loader.GetBlockRows(),
        [&](size_t, uint64_t first, size_t count, Work& work) {
            const TiledRows& block = loader.ReadBlock(0, first, count, work);
            for (size_t done = 0; done < count; done += KERNEL_ROWS)
            {
                const size_t some = std::min(KERNEL_ROWS, count - done);
                fitter.Add(0, block, done, done + some, work, labels.data(), misfits.data());
                for (size_t i = 0; i < some; ++i)
                {
                    const size_t level =
                        std::count_if(STRATUM_LIMITS.begin(),
                                      STRATUM_LIMITS.end(),
                                      [&](double limit) { return misfits[i] > limit * usual; });
                    Offer(loader.GetRaw(0) + (done + i) * data.GetWidth(),
                          labels[i] * STRATA_PER_CLUSTER + level);
                }
            }
            work.Count(Work::TALLY, count, STRATA_PER_CLUSTER);
        });
    ++m_context.work.seeks;
    for (size_t row = 0; row < m_count; ++row)
    {
        const Stratum& stratum = m_strata[static_cast<size_t>(m_rows.WeightOf(row))];
        m_rows.WeightOf(row) =
            static_cast<double>(stratum.seen) / static_cast<double>(stratum.kept);
    }
    m_rows.SetCount(m_count, data.GetRows());
    return fitter.Collect(clusters);
}

void
StratifiedSample::Offer(const double* row, size_t stratum)
{
    while (m_count == m_capacity)
    {
        Thin();
    }
    Stratum& own = m_strata[stratum];
    ++own.seen;
    if (m_context.random.Uniform() < own.chance)
    {
        ++own.kept;
        m_rows.WeightOf(m_count) = static_cast<double>(stratum);
        m_rows.Set(m_count++, 1, row, 0);
        m_context.work.Count(Work::TALLY, m_context.data.GetFeatures());
    }
}

void
StratifiedSample::Thin()
{
    constexpr double SPARED = 0.75;
    const size_t most =
        std::max_element(m_strata.begin(), m_strata.end(), [](const Stratum& a, const Stratum& b) {
            return a.kept < b.kept;
        })->kept;
    std::vector<bool> thinned;
    for (Stratum& stratum : m_strata)
    {
        thinned.push_back(static_cast<double>(stratum.kept) > SPARED * static_cast<double>(most));
        stratum.chance *= thinned.back() ? SPARED : 1;
    }
    const size_t d = m_context.data.GetFeatures();
    m_context.work.Count(Work::TALLY, m_count);
    for (size_t row = m_count; row-- > 0;)
    {
        const auto stratum = static_cast<size_t>(m_rows.WeightOf(row));
        if (thinned[stratum] && m_strata[stratum].kept > 1 && m_context.random.Uniform() > SPARED)
        {
            --m_strata[stratum].kept;
            m_rows.WeightOf(row) = m_rows.WeightOf(--m_count);
            for (size_t j = 0; j < d; ++j)
            {
                m_rows.At(row, j) = m_rows.At(m_count, j);
            }
            m_context.work.Count(Work::TALLY, d);
        }
    }
}

} // namespace ns3::sew
