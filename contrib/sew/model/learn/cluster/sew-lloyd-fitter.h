// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-fitter.h"

namespace ns3::sew
{

/// Lloyd's algorithm. It remembers the rows that fitted worst, to start new clusters from.
class LloydFitter : public Fitter
{
  public:
    struct Stray
    {
        double distance; ///< squared, to its centre
        Eigen::VectorXd row;
    };

    LloydFitter(LearningContext& context, size_t lanes, size_t maxClusters);

    static uint64_t GetLaneBytes(size_t maxClusters, size_t features);

    /// The worst rows since the last call, the worst first. An iteration forgets them.
    std::vector<Stray> TakeStrays();

  private:
    static constexpr size_t STRAYS = 8; ///< in each lane

    struct alignas(128) StrayList
    {
        Storage<double> rows;
        std::array<double, STRAYS> distances{};
        size_t best = 0; ///< the one to replace next
    };

    void DoPrepare(const Clusters& clusters) override;
    double DoAdd(size_t lane,
                 const double* tiles,
                 size_t count,
                 double* sums,
                 double* labels,
                 Work& work) override;
    Eigen::MatrixXd Unpack(const double* moments) const override;
    double GetGain(double before, double after, double rows) const override;
    bool Repair(Clusters& clusters) override;

    std::vector<StrayList> m_strays;
};

} // namespace ns3::sew
