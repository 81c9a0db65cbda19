// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-fitter.h"

namespace ns3::sew
{

/// Lloyd's algorithm. An empty cluster starts again at a row that fitted badly.
class LloydFitter : public Fitter
{
  public:
    LloydFitter(LearningContext& context, size_t lanes, size_t maxClusters);

  private:
    void DoPrepare(const Clusters& clusters) override;
    double DoAdd(size_t lane, const Batch& batch, double* sums, Work& work) override;
    Eigen::MatrixXd Unpack(const double* moments) const override;
    double GetGain(double before, double after, double rows) const override;
    bool Repair(Clusters& clusters) override;
};

} // namespace ns3::sew
