// SPDX-License-Identifier: GPL-2.0-or-later

#pragma once

#include "sew-fitter.h"

namespace ns3::sew
{

/**
 * A weighted sample in which rare rows are as well known as common ones. A stratum is the rows of
 * one cluster that fit it about equally badly. Small strata are kept whole, and the others share
 * the remaining room evenly.
 */
class StratifiedSample
{
  public:
    static uint64_t GetBytes(size_t clusters);

    /// It overwrites `rows`, which must have weights, and room for 8 rows of each cluster.
    StratifiedSample(LearningContext& context, TiledRows& rows, size_t capacity, size_t clusters);

    /// Draws it in one pass, which is also an iteration of the clusters over all rows. Returns
    /// their loss before it. `usual` is the mean misfit of an ordinary row.
    double Draw(Fitter& fitter, RowLoader& loader, Clusters& clusters, double usual);

  private:
    struct Stratum
    {
        uint64_t seen = 0;
        size_t kept = 0;
        double chance = 1; ///< that a row of it is in the sample
    };

    void Offer(const double* row, size_t stratum);

    /// Drops about a quarter of the rows of the largest strata.
    void Thin();

    LearningContext& m_context;
    TiledRows& m_rows; ///< until the end, a row's weight is its stratum
    size_t m_capacity;
    size_t m_count = 0;
    std::vector<Stratum> m_strata;
};

} // namespace ns3::sew
