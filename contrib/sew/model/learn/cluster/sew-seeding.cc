// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-seeding.h"

#include <algorithm>
#include <numeric>

namespace ns3::sew
{

namespace
{
/// The rows' weighted squared distances to their nearest centre so far, with a sum for each lane.
class NearestDistances
{
  public:
    NearestDistances(LearningContext& context,
                     const TiledRows& rows,
                     const Storage<double>& nearest)
        : m_context(context),
          m_rows(rows),
          m_nearest(nearest),
          m_sums(std::clamp<size_t>(rows.GetCount() / 1024, 1, LearningContext::MAX_LANES))
    {
        std::fill_n(nearest.Get(), rows.GetCount(), HUGE_VAL);
    }

    /// The total with this centre added. It stays added if `keep`.
    double Try(const Eigen::VectorXd& centre, bool keep)
    {
        std::vector<double> sums(m_sums.size());
        m_context.ForLanes(sums.size(), [&](size_t lane, Work& work) {
            std::array<double, KERNEL_ROWS> labels{};
            std::array<double, KERNEL_ROWS> distances{};
            double sum = 0;
            const size_t end = FirstOf(lane + 1);
            m_rows.Touch(m_context, FirstOf(lane), end - FirstOf(lane), false, work);
            m_context.Touch(m_nearest.Get(), FirstOf(lane), end - FirstOf(lane), keep, work);
            for (size_t row = FirstOf(lane); row < end; row += KERNEL_ROWS)
            {
                const size_t count = std::min(KERNEL_ROWS, end - row);
                GetAvailableKernels()[0].nearest(m_rows.GetTiles(row),
                                                 count,
                                                 centre.size(),
                                                 centre.data(),
                                                 1,
                                                 labels.data(),
                                                 distances.data());
                const double* const weights = m_rows.GetWeights(row);
                for (size_t i = 0; weights != nullptr && i < count; ++i)
                {
                    distances[i] *= weights[i];
                }
                for (size_t i = 0; i < count; ++i)
                {
                    sum += distances[i] = std::min(distances[i], m_nearest[row + i]);
                }
                std::copy_n(distances.begin(), keep ? count : 0, &m_nearest[row]);
                work.Count(Work::MULTIPLY_ADD, count, centre.size());
            }
            sums[lane] = sum;
        });
        m_sums = keep ? sums : m_sums;
        return std::accumulate(sums.begin(), sums.end(), 0.0);
    }

    /// A row, with a chance in proportion to its distance.
    size_t Draw() const
    {
        double left =
            m_context.random.Uniform() * std::accumulate(m_sums.begin(), m_sums.end(), 0.0);
        size_t lane = 0;
        for (; lane + 1 < m_sums.size() && left >= m_sums[lane]; ++lane)
        {
            left -= m_sums[lane];
        }
        size_t row = FirstOf(lane);
        for (; row + 1 < m_rows.GetCount() && left >= m_nearest[row]; ++row)
        {
            left -= m_nearest[row];
        }
        return row;
    }

  private:
    size_t FirstOf(size_t lane) const
    {
        return std::min(m_rows.GetCount(),
                        TiledRows::RoundUp(m_rows.GetCount() * lane / m_sums.size()));
    }

    LearningContext& m_context;
    const TiledRows& m_rows;
    const Storage<double>& m_nearest;
    std::vector<double> m_sums;
};
} // namespace

Clusters
SeedCentres(LearningContext& context,
            const TiledRows& rows,
            size_t k,
            size_t trials,
            const Storage<double>& nearest,
            Clusters clusters)
{
    NearestDistances distances(context, rows, nearest);
    const size_t given = clusters.size();
    for (const Cluster& cluster : clusters)
    {
        distances.Try(cluster.mean, true);
    }
    clusters.resize(k,
                    {1, Eigen::VectorXd(context.data.GetFeatures()), Eigen::MatrixXd::Zero(1, 1)});
    Eigen::VectorXd candidate(context.data.GetFeatures());
    for (size_t i = given; i < k; ++i)
    {
        double least = HUGE_VAL;
        const size_t draws = i == 0 ? 1 : trials;
        for (size_t trial = 0; trial < draws; ++trial)
        {
            rows.Get(i == 0 ? context.random.Below(rows.GetCount()) : distances.Draw(),
                     candidate.data());
            if (const double total = draws == 1 ? 0 : distances.Try(candidate, false);
                total < least)
            {
                least = total;
                clusters[i].mean = candidate;
            }
        }
        distances.Try(clusters[i].mean, true);
    }
    context.EndStep();
    return clusters;
}

size_t
UsualTrials(size_t k)
{
    return 2 + static_cast<size_t>(std::log(static_cast<double>(k)));
}

} // namespace ns3::sew
