// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-fitter.h"

#include <algorithm>
#include <utility>

namespace ns3::sew
{

Fitter::Fitter(LearningContext& context, size_t lanes, size_t maxClusters, size_t moments)
    : m_context(context),
      m_features(context.data.GetFeatures()),
      m_stride(1 + m_features + moments),
      m_lanes(lanes)
{
    for (Lane& lane : m_lanes)
    {
        lane.sums = {context.ledger, maxClusters * m_stride + 16}; // with a gap to the next lane
        lane.strays = {context.ledger, STRAYS * m_features};
    }
}

uint64_t
Fitter::GetLaneBytes(size_t maxClusters, size_t features, size_t moments)
{
    return sizeof(double) *
           (uint64_t{maxClusters} * (1 + features + moments) + 16 + 2 * STRAYS * features);
}

void
Fitter::Prepare(const Clusters& clusters)
{
    m_count = clusters.size();
    m_centres.clear();
    for (const Cluster& cluster : clusters)
    {
        m_centres.insert(m_centres.end(), cluster.mean.begin(), cluster.mean.end());
    }
    for (Lane& lane : m_lanes)
    {
        lane.used = false;
    }
    DoPrepare(clusters);
}

void
Fitter::Add(size_t lane,
            const TiledRows& rows,
            size_t first,
            size_t end,
            Work& work,
            uint32_t* labels,
            double* misfits)
{
    Lane& own = m_lanes[lane];
    if (!std::exchange(own.used, true))
    {
        std::fill_n(own.sums.Get(), m_count * m_stride, 0);
        own.loss = 0;
    }
    rows.Touch(m_context, first, end - first, false, work);
    std::array<double, KERNEL_ROWS> found; // NOLINT(*-member-init): the kernels fill it
    std::array<double, KERNEL_ROWS> apart; // NOLINT(*-member-init): the same
    for (size_t row = first; row < end; row += KERNEL_ROWS)
    {
        const size_t count = std::min(KERNEL_ROWS, end - row);
        const Batch batch{rows.GetTiles(row),
                          rows.GetWeights(row),
                          count,
                          found.data(),
                          apart.data()};
        own.loss += DoAdd(lane, batch, own.sums.Get(), work);
        if (misfits != nullptr)
        {
            std::copy_n(apart.begin(), count, misfits + (row - first));
        }
        if (labels != nullptr)
        {
            std::copy_n(found.begin(), count, labels + (row - first));
        }
    }
}

double
Fitter::Collect(Clusters& clusters)
{
    const auto d = static_cast<Eigen::Index>(m_features);
    double loss = 0;
    Eigen::VectorXd sums(m_stride);
    clusters.resize(m_count);
    for (size_t i = 0; i < m_count; ++i)
    {
        sums.setZero();
        for (const Lane& lane : m_lanes)
        {
            if (lane.used)
            {
                sums += Eigen::Map<const Eigen::VectorXd>(&lane.sums[i * m_stride], sums.size());
                loss += i == 0 ? lane.loss : 0;
            }
        }
        Cluster& cluster = clusters[i];
        cluster.weight = sums[0];
        const Eigen::VectorXd shift =
            sums.segment(1, d) / (cluster.weight > 0 ? cluster.weight : 1);
        cluster.mean = Eigen::Map<const Eigen::VectorXd>(&m_centres[i * m_features], d) + shift;
        cluster.scatter = Unpack(&sums[1 + d]);
        cluster.AddProducts(shift, -cluster.weight);
    }
    m_context.work.Count(Work::MULTIPLY_ADD, m_count, m_stride);
    return loss;
}

double
Fitter::Iterate(const TiledRows& rows, Clusters& clusters, size_t part, size_t parts)
{
    Prepare(clusters);
    const size_t tiles = TiledRows::RoundUp(rows.GetCount()) / TILE_ROWS;
    const size_t lanes = std::clamp<size_t>(rows.GetCount() / parts / 512, 1, m_lanes.size());
    m_context.ForLanes(lanes, [&](size_t lane, Work& work) {
        const size_t first = tiles * lane / lanes;
        const size_t end = tiles * (lane + 1) / lanes;
        const size_t run = parts == 1 ? end - first : 1;
        for (size_t tile = first; tile < end; tile += run)
        {
            if (tile % parts == part)
            {
                Add(lane,
                    rows,
                    tile * TILE_ROWS,
                    std::min(rows.GetCount(), (tile + run) * TILE_ROWS),
                    work);
            }
        }
    });
    const double loss = Collect(clusters);
    m_repaired = Repair(clusters);
    return loss;
}

double
Fitter::Converge(const TiledRows& rows,
                 Clusters& clusters,
                 size_t iterations,
                 double tolerance,
                 double goal)
{
    constexpr double HORIZON = 25; // iterations, at the last one's pace
    double loss = 0;
    for (size_t iteration = 0; iteration < iterations; ++iteration)
    {
        const double before = std::exchange(loss, Iterate(rows, clusters));
        if (improved)
        {
            improved(clusters);
        }
        m_context.EndStep();
        const bool hopeless = iteration >= 5 && loss - HORIZON * (before - loss) > goal;
        if (iteration > 0 && !m_repaired &&
            (hopeless || GetGain(before, loss, rows.GetTotalWeight()) <= tolerance))
        {
            break;
        }
    }
    return loss;
}

void
Fitter::NoteStray(Lane& lane, const double* row, double misfit) const
{
    for (size_t j = 0; j < m_features; ++j)
    {
        lane.strays[lane.mildest * m_features + j] = row[j * TILE_ROWS];
    }
    lane.misfits[lane.mildest] = misfit;
    lane.mildest =
        std::min_element(lane.misfits.begin(), lane.misfits.end()) - lane.misfits.begin();
}

std::vector<Eigen::VectorXd>
Fitter::TakeStrays()
{
    std::multimap<double, const double*, std::greater<>> worst;
    for (const Lane& lane : m_lanes)
    {
        for (size_t i = 0; i < STRAYS; ++i)
        {
            worst.emplace(lane.misfits[i], &lane.strays[i * m_features]);
        }
    }
    std::vector<Eigen::VectorXd> strays;
    for (auto stray = worst.begin(); stray != worst.lower_bound(0); ++stray)
    {
        strays.emplace_back(
            Eigen::Map<const Eigen::VectorXd>(stray->second,
                                              static_cast<Eigen::Index>(m_features)));
    }
    ForgetStrays();
    return strays;
}

void
Fitter::ForgetStrays()
{
    for (Lane& lane : m_lanes)
    {
        lane.misfits.fill(0);
    }
}

double
Fitter::GetWorstMisfit() const
{
    double worst = 0;
    for (const Lane& lane : m_lanes)
    {
        worst = std::max(worst, *std::max_element(lane.misfits.begin(), lane.misfits.end()));
    }
    return worst;
}

double
Fitter::Refine(RowLoader& loader, Clusters& clusters)
{
    // The old estimate fades as the rows that it came from are met again, and is gone at the end.
    const BlockOrder order(m_context.data.GetRows(), loader.GetBlockRows(), m_context.random);
    const uint64_t perLane =
        std::max<uint64_t>(1, std::min<uint64_t>(order.GetCount() / (32 * m_lanes.size()), 64));
    const uint64_t batch = perLane * m_lanes.size();
    ForgetStrays();
    const Clusters old = clusters;
    Clusters seen;
    double loss = 0;
    for (uint64_t done = 0; done < order.GetCount(); done += batch)
    {
        const uint64_t end = std::min(done + batch, order.GetCount());
        Prepare(clusters);
        m_context.ForLanes(m_lanes.size(), [&](size_t lane, Work& work) {
            for (uint64_t place = done + lane; place < end; place += m_lanes.size())
            {
                const auto [first, count] = order[place];
                Add(lane, loader.ReadBlock(lane, first, count, work), 0, count, work);
                ++work.seeks;
            }
        });
        loss += Collect(clusters);
        for (size_t i = 0; i < seen.size(); ++i)
        {
            clusters[i].Add(seen[i]);
        }
        seen = clusters;
        for (size_t i = 0; i < old.size(); ++i)
        {
            clusters[i].Add(old[i],
                            1 - static_cast<double>(end) / static_cast<double>(order.GetCount()));
        }
        if (improved)
        {
            improved(clusters);
        }
        m_context.progress += (1 - m_context.progress) * static_cast<double>(end - done) /
                              static_cast<double>(2 * order.GetCount() - done);
        m_context.EndStep();
    }
    return loss;
}

bool
Fitter::Repair(Clusters& /* clusters */)
{
    return false;
}

} // namespace ns3::sew
