// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-em-fitter.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <utility>

namespace ns3::sew
{

namespace
{
size_t
CountMoments(size_t features, bool full)
{
    return full ? features * (features + 1) / 2 : features;
}

size_t
CountScratch(size_t components, size_t features)
{
    return (components + features + 1) * KERNEL_ROWS;
}

Eigen::VectorXd
DiagonalOf(const Eigen::MatrixXd& scatter)
{
    return scatter.cols() == 1 ? Eigen::VectorXd(scatter) : Eigen::VectorXd(scatter.diagonal());
}
} // namespace

EmFitter::EmFitter(LearningContext& context, size_t lanes, size_t components, bool full)
    : Fitter(context, lanes, components, CountMoments(context.data.GetFeatures(), full)),
      m_full(full),
      m_moments(CountMoments(m_features, full)),
      m_scratch(lanes)
{
    for (Scratch& scratch : m_scratch)
    {
        scratch.values = {context.ledger, CountScratch(components, m_features)};
    }
}

uint64_t
EmFitter::GetLaneBytes(size_t components, size_t features, bool full)
{
    return Fitter::GetLaneBytes(components, features, CountMoments(features, full)) +
           sizeof(double) * CountScratch(components, features);
}

Clusters
EmFitter::Start(const TiledRows& rows, Clusters centres)
{
    // Equal, narrow components give each row wholly to its nearest centre.

    const double variance = std::max(1e-60,
                                     1e-6 * GetError(centres) /
                                         (rows.GetTotalWeight() * static_cast<double>(m_features)));
    const auto d = static_cast<Eigen::Index>(m_features);
    for (Cluster& centre : centres)
    {
        centre.weight = centre.weight > 0 ? 1 : 0;
        centre.scatter = variance * (m_full ? Eigen::MatrixXd(Eigen::MatrixXd::Identity(d, d))
                                            : Eigen::MatrixXd(Eigen::MatrixXd::Ones(d, 1)));
    }
    Eigen::VectorXd floor = std::exchange(m_floor, {});
    Iterate(rows, centres);
    m_floor = std::move(floor);
    if (m_floor.size() == 0)
    {
        SetFloor(centres);
    }
    return centres;
}

void
EmFitter::SetFloor(const Clusters& clusters)
{
    // A share of each column's variance within clusters, so that the data's units do not matter. It
    // is tiny, since a tight cluster may lie beside a wide one. A column without any takes its
    // whole variance, and a constant one the least of the others'.
    Cluster all = clusters[0];
    Eigen::VectorXd within = DiagonalOf(all.scatter);
    for (size_t i = 1; i < clusters.size(); ++i)
    {
        within += DiagonalOf(clusters[i].scatter);
        all.Add(clusters[i]);
    }
    const Eigen::ArrayXd total = DiagonalOf(all.scatter) / all.weight;
    const Eigen::ArrayXd noise = (1e-14 * all.mean.array()).square();
    Eigen::ArrayXd spread = within / all.weight;
    spread = (spread > noise.max(1e-24 * total)).select(spread, total);
    const double least = (spread > noise).select(spread, HUGE_VAL).minCoeff();
    m_floor = (1e-10 * (spread > noise).select(spread, std::isfinite(least) ? least : 1))
                  .max(1e-4 * noise)
                  .max(1e-60);
}

void
EmFitter::Broaden(Clusters& clusters) const
{
    Eigen::MatrixXd mean = 0 * clusters[0].scatter;
    for (const Cluster& cluster : clusters)
    {
        mean += cluster.scatter / TotalWeight(clusters);
    }
    const auto rows = static_cast<double>(m_full ? m_features + 2 : 3);
    for (Cluster& cluster : clusters)
    {
        if (cluster.weight < 4 * rows)
        {
            cluster.scatter =
                (cluster.scatter + rows * mean) * (cluster.weight / (cluster.weight + rows));
        }
    }
}

Eigen::MatrixXd
EmFitter::GetCovariance(const Cluster& cluster) const
{
    Eigen::MatrixXd covariance = cluster.scatter / (cluster.weight > 0 ? cluster.weight : 1);
    const Eigen::VectorXd floor =
        m_floor.size() > 0 ? m_floor : Eigen::VectorXd::Constant(covariance.rows(), 1e-300);
    if (covariance.cols() == 1)
    {
        return covariance.cwiseMax(0) + floor;
    }
    covariance.diagonal() = covariance.diagonal().cwiseMax(0) * (1 + 1e-10) + floor;
    // Rounding can outweigh the floor beside a far outlier.
    for (double ridge = 1e-9; covariance.llt().info() != Eigen::Success && ridge < 1e100;
         ridge *= 100)
    {
        covariance.diagonal() *= 1 + ridge;
    }
    return covariance;
}

double
EmFitter::GetDivergence(const Cluster& from, const Cluster& to) const
{
    const Eigen::MatrixXd a = GetCovariance(from);
    const Eigen::MatrixXd b = GetCovariance(to);
    const Eigen::VectorXd offset = from.mean - to.mean;
    m_context.work.Count(Work::MULTIPLY_ADD, m_moments, m_full ? 2 * m_features : 4);
    if (!m_full)
    {
        return ((a + offset.cwiseAbs2()).array() / b.array() - 1 + (b.array() / a.array()).log())
                   .sum() /
               2;
    }
    const auto factor = b.llt();
    const double logRatio =
        2 * (factor.matrixLLT().diagonal().array() / a.llt().matrixLLT().diagonal().array())
                .log()
                .sum();
    return (factor.solve(a).trace() + offset.dot(factor.solve(offset)) -
            static_cast<double>(m_features) + logRatio) /
           2;
}

double
EmFitter::CountUnsure() const
{
    double count = 0;
    for (const Scratch& scratch : m_scratch)
    {
        count += scratch.unsure;
    }
    return count;
}

void
EmFitter::DoPrepare(const Clusters& clusters)
{
    const auto d = static_cast<Eigen::Index>(m_features);
    const double total = TotalWeight(clusters);
    m_whitening.clear();
    m_constants.clear();
    for (const Cluster& cluster : clusters)
    {
        const Eigen::MatrixXd covariance = GetCovariance(cluster);
        const Eigen::MatrixXd whitening =
            m_full
                ? Eigen::MatrixXd(covariance.llt().matrixL().solve(Eigen::MatrixXd::Identity(d, d)))
                : Eigen::MatrixXd(covariance.cwiseSqrt().cwiseInverse());
        for (Eigen::Index i = 0; i < d; ++i)
        {
            for (Eigen::Index j = 0; j <= (m_full ? i : 0); ++j)
            {
                m_whitening.push_back(cluster.weight > 0 ? whitening(i, j) : 0);
            }
        }
        const double scale = DiagonalOf(whitening).array().log().sum() -
                             static_cast<double>(d) / 2 * std::log(2 * M_PI);
        m_constants.push_back(cluster.weight > 0 ? std::log(cluster.weight / total) + scale
                                                 : -1e305);
    }
    for (Scratch& scratch : m_scratch)
    {
        scratch.unsure = 0;
    }
    m_context.work.Count(Work::MULTIPLY_ADD, m_count, m_moments, m_full ? m_features : 1);
}

double
EmFitter::DoAdd(size_t lane, const Batch& batch, double* sums, Work& work)
{
    const size_t d = m_features;
    const auto [tiles, weights, count, labels, misfits] = batch;
    double* const shares = m_scratch[lane].values.Get();
    double* const scratch = shares + m_count * KERNEL_ROWS;
    for (size_t i = 0; i < m_count; ++i)
    {
        m_kernels.logDensity(tiles,
                             count,
                             d,
                             &m_centres[i * d],
                             &m_whitening[i * m_moments],
                             m_full,
                             m_constants[i],
                             scratch,
                             shares + i * KERNEL_ROWS);
    }
    double* const peaks = scratch;
    double* const totals = scratch + KERNEL_ROWS;
    m_kernels.normalise(shares, count, m_count, labels, peaks, totals);
    double loss = 0;
    double product = 1; // one logarithm serves many rows
    size_t unsure = 0;
    for (size_t row = 0; row < count; ++row)
    {
        if (weights != nullptr)
        {
            loss -= weights[row] * (peaks[row] + std::log(totals[row]));
        }
        else
        {
            product *= totals[row];
            loss -= peaks[row] + (product > 1e200 ? std::log(std::exchange(product, 1)) : 0);
        }
        unsure += totals[row] > 1 / 0.99 ? 1 : 0;
        misfits[row] = m_constants[static_cast<int>(labels[row])] - peaks[row];
        const bool heldOut = IsHeldOut(lane,
                                       tiles + row / TILE_ROWS * TILE_ROWS * d + row % TILE_ROWS,
                                       misfits[row]);
        for (size_t i = 0; (heldOut || weights != nullptr) && i < m_count; ++i)
        {
            shares[i * KERNEL_ROWS + row] *= heldOut ? 0 : weights[row];
        }
    }
    m_scratch[lane].unsure += static_cast<double>(unsure);
    for (size_t i = 0; i < m_count; ++i)
    {
        std::fill(shares + i * KERNEL_ROWS + count, shares + (i + 1) * KERNEL_ROWS, 0);
        m_kernels.addMoments(tiles,
                             count,
                             d,
                             &m_centres[i * d],
                             shares + i * KERNEL_ROWS,
                             m_full,
                             scratch,
                             sums + i * m_stride);
    }
    work.Count(Work::MULTIPLY_ADD, count, m_count, 2 * (m_moments + d));
    work.Count(Work::EXPONENTIAL, count, m_count + (weights != nullptr ? 1 : 0));
    return loss - std::log(product);
}

Eigen::MatrixXd
EmFitter::Unpack(const double* moments) const
{
    const auto d = static_cast<Eigen::Index>(m_features);
    if (!m_full)
    {
        return Eigen::Map<const Eigen::VectorXd>(moments, d);
    }
    Eigen::MatrixXd scatter(d, d);
    for (Eigen::Index i = 0; i < d; ++i)
    {
        for (Eigen::Index j = 0; j <= i; ++j)
        {
            scatter(i, j) = scatter(j, i) = *moments++;
        }
    }
    return scatter;
}

double
EmFitter::GetGain(double before, double after, double rows) const
{
    return std::abs(before - after) / rows;
}

} // namespace ns3::sew
