// SPDX-License-Identifier: GPL-2.0-or-later

#include "sew-cluster-generator.h"

#include "ns3/sew-error.h"

#include <Eigen/Cholesky>
#include <Eigen/QR>
#include <numeric>

namespace ns3::sew
{

namespace
{
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// 95% of a normal distribution lies within this many deviations.
constexpr double Z95 = 1.959964;

/// Along some direction: the gap between two means, and the two deviations.
struct Projection
{
    double gap = 0;
    double first = 1;
    double second = 1;

    /// The separation index is (ratio - 1) / (ratio + 1).
    double GetRatio() const
    {
        return gap / (Z95 * (first + second));
    }
};

/// Iterates to the best direction. With a ratio to `reach`, it also finds the `growth` of the first
/// cluster's deviations that gives that ratio.
Projection
Project(const VectorXd& offset,
        const MatrixXd& a,
        const MatrixXd& b,
        double reach = 0,
        double* growth = nullptr)
{
    Projection best;
    double scale = 1;
    for (int iteration = 0; iteration < 100; ++iteration)
    {
        const VectorXd direction =
            (scale / best.first * a + b / best.second).llt().solve(offset).normalized();
        const double before = best.gap / (scale * best.first + best.second);
        best = {direction.dot(offset),
                std::sqrt(direction.dot(a * direction)),
                std::sqrt(direction.dot(b * direction))};
        const double after = best.gap / (scale * best.first + best.second);
        if (growth != nullptr)
        {
            *growth = scale = std::max(1.0, (best.gap / (Z95 * reach) - best.second) / best.first);
        }
        if (std::abs(after - before) <= 1e-8 * after)
        {
            break;
        }
    }
    return best;
}

MatrixXd
RandomNormal(Eigen::Index rows, Eigen::Index columns, RandomSequence& random)
{
    MatrixXd values(rows, columns);
    std::generate_n(values.data(), values.size(), [&random] { return random.Normal(); });
    return values;
}

/// One centre in each column.
MatrixXd
PlaceCentres(Eigen::Index k, Eigen::Index d, RandomSequence& random)
{
    if (k > d + 1)
    {
        return RandomNormal(d, k, random);
    }
    // The unit vectors, and one more point at the same distance from them all.
    MatrixXd centres = MatrixXd::Identity(d, k);
    if (k > d)
    {
        centres.col(d).setConstant((1 - std::sqrt(static_cast<double>(k))) /
                                   static_cast<double>(d));
    }
    return centres;
}
} // namespace

double
ClusterGenerator::GetSeparation(const Gaussian& a, const Gaussian& b)
{
    const auto d = static_cast<Eigen::Index>(a.mean.size());
    const double ratio = Project(Eigen::Map<const VectorXd>(b.mean.data(), d) -
                                     Eigen::Map<const VectorXd>(a.mean.data(), d),
                                 Eigen::Map<const MatrixXd>(a.covariance.data(), d, d),
                                 Eigen::Map<const MatrixXd>(b.covariance.data(), d, d))
                             .GetRatio();
    return (ratio - 1) / (ratio + 1);
}

ClusterGenerator::ClusterGenerator(size_t clusters,
                                   size_t features,
                                   double separation,
                                   uint64_t seed,
                                   const SettingNames& names)
    : m_random(seed)
{
    if (clusters < 2 || features < 1 || !(std::abs(separation) < 1))
    {
        Fail("generated data needs two clusters, a feature, and a ",
             names.Of("separation"),
             " between -1 and 1");
    }
    if (std::pow(static_cast<double>(clusters), 2) *
            std::pow(static_cast<double>(features + 4), 3) >
        2e10)
    {
        Fail(names.Of("clusters"),
             " and ",
             names.Of("features"),
             " are past the generator's limit: k^2 (d + 4)^3 up to 2e10");
    }
    const auto k = static_cast<Eigen::Index>(clusters);
    const auto d = static_cast<Eigen::Index>(features);
    std::vector<MatrixXd> covariances;
    while (covariances.size() < clusters)
    {
        const MatrixXd axes = RandomNormal(d, d, m_random).householderQr().householderQ();
        VectorXd variances(d);
        std::generate(variances.begin(), variances.end(), [this] {
            return 1 + 9 * m_random.Uniform();
        });
        covariances.emplace_back(axes * variances.asDiagonal() * axes.transpose());
    }
    MatrixXd centres = PlaceCentres(k, d, m_random);
    const double wanted = (1 + separation) / (1 - separation);
    double least = HUGE_VAL;
    for (Eigen::Index a = 0; a < k; ++a)
    {
        for (Eigen::Index b = 0; b < a; ++b)
        {
            least =
                std::min(least,
                         Project(centres.col(b) - centres.col(a), covariances[a], covariances[b])
                             .GetRatio());
        }
    }
    centres *= wanted / least;
    for (Eigen::Index a = 0; a < k; ++a)
    {
        double room = HUGE_VAL;
        for (Eigen::Index b = 0; b < k; ++b)
        {
            double growth = HUGE_VAL;
            if (b != a)
            {
                Project(centres.col(b) - centres.col(a),
                        covariances[a],
                        covariances[b],
                        wanted,
                        &growth);
            }
            room = std::min(room, growth);
        }
        covariances[a] *= room * room;
        const MatrixXd factor = covariances[a].llt().matrixU();
        m_clusters.push_back({{centres.col(a).begin(), centres.col(a).end()},
                              {covariances[a].data(), covariances[a].data() + d * d}});
        m_factors.emplace_back(factor.data(), factor.data() + d * d);
    }
}

size_t
ClusterGenerator::Draw(double* row)
{
    const size_t cluster = m_random.Below(m_clusters.size());
    const size_t d = m_clusters[0].mean.size();
    std::generate_n(row, d, [this] { return m_random.Normal(); });
    for (size_t i = d; i-- > 0;) // from the last, which needs all the draws before it
    {
        const double* factors = &m_factors[cluster][i * d];
        row[i] = std::inner_product(factors, factors + i + 1, row, m_clusters[cluster].mean[i]);
    }
    return cluster;
}

DataSet
ClusterGenerator::Store(uint64_t rows, const std::filesystem::path& scratch)
{
    Schema schema;
    schema.labelColumn = schema.features = m_clusters[0].mean.size();
    DataRequest request;
    request.scratch = scratch;
    const auto source = [&](double* row) {
        row[schema.features] = rows > 0 ? static_cast<double>(Draw(row)) : 0;
        return rows-- > 0;
    };
    return DataSet::Store("the generated data", schema, true, source, request);
}

} // namespace ns3::sew
